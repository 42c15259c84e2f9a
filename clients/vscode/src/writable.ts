/** Whether an editor is read-only. No API tells, and a workspace edit would change it anyway. */

import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";

const KIND = vscode.CodeActionKind.Empty.append("foreword.writable");
/** Milliseconds. The provider is called before the command returns, but that is not promised. */
const WAIT_FOR_QUESTION = 500;
/** The action runs once every extension has answered, or never if the cursor moves first. */
const WAIT_FOR_ACTION = 2000;

/**
 * VS Code asks for code actions only in an editor that can be edited, whatever makes the others
 * read-only. So this has it run an action that does nothing, and sees whether it asks.
 */
export async function isWritable({ document }: vscode.TextEditor): Promise<boolean> {
  await focus(document);
  const askedAbout = new Set<vscode.TextDocument>();
  let finish: () => void;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const provider = vscode.languages.registerCodeActionsProvider(
    { scheme: document.uri.scheme, language: document.languageId },
    {
      provideCodeActions(subject, _range, { only }) {
        if (only?.value !== KIND.value) {
          return [];
        }
        askedAbout.add(subject);
        return [new vscode.CodeAction("Foreword", KIND)];
      },
      resolveCodeAction(action) {
        finish();
        return action;
      },
    },
    { providedCodeActionKinds: [KIND] },
  );
  try {
    const request = { kind: KIND.value, apply: "first" };
    await vscode.commands.executeCommand("editor.action.codeAction", request);
    // If the provider went before its action ran, the editor would say that there is none.
    await Promise.race([finished, delay(askedAbout.size ? WAIT_FOR_ACTION : WAIT_FOR_QUESTION)]);
    return askedAbout.has(document);
  } finally {
    provider.dispose();
  }
}

/** The question goes to the focused text box, which may be another, such as the commit box. */
async function focus(document: vscode.TextDocument): Promise<void> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputText && input.uri.toString() === document.uri.toString()) {
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  }
}
