/** The commands that redact, and what the server's code actions need from the editor. */

import * as vscode from "vscode";
import { CancellationToken, type Middleware } from "vscode-languageclient/node";
import type { Client } from "./client";
import { execute } from "./execute";
import { readyForPreview } from "./preview";
import { isWritable } from "./writable";

const POSTCODES = "foreword.redactPostcodes";
const PERSONAL = "foreword.redactPersonalData";

type Scope = "file" | "selections";

/**
 * A menu cannot give a command another title, so the context menu has its own for the file.
 * The palette's take the whole file: a forgotten selection must not leave anything behind.
 */
const COMMANDS: Record<string, [string, Scope]> = {
  "foreword.redact": [POSTCODES, "file"],
  "foreword.redactInFile": [POSTCODES, "file"],
  "foreword.redactInSelection": [POSTCODES, "selections"],
  "foreword.redactPersonal": [PERSONAL, "file"],
  "foreword.redactPersonalInFile": [PERSONAL, "file"],
  "foreword.redactPersonalInSelection": [PERSONAL, "selections"],
};

/** Returns the middleware for the server's code actions, commands and edits. */
export function startRedaction(
  context: vscode.ExtensionContext,
  client: () => Promise<Client | undefined> | undefined,
): Middleware {
  async function redact(command: string, scope: Scope): Promise<unknown> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      void vscode.window.showInformationMessage("Foreword: Open a text file first.");
      return;
    }
    if (!(await mayChange(editor))) {
      return;
    }
    const running = await client();
    const ranges = scope === "file" ? [] : selected(editor);
    if (scope === "selections" && ranges.length === 0) {
      refuse("no text is selected");
      return;
    }
    return running && execute(running, editor.document, command, ranges);
  }

  for (const [name, [command, scope]] of Object.entries(COMMANDS)) {
    context.subscriptions.push(vscode.commands.registerCommand(name, () => redact(command, scope)));
  }

  return {
    provideCodeActions: forEverySelection,
    // A key can be bound to the server's own commands too.
    async executeCommand(command, parameters, next): Promise<unknown> {
      if (command !== POSTCODES && command !== PERSONAL) {
        return next(command, parameters);
      }
      if (parameters.length === 0) {
        return redact(command, "file");
      }
      const editor = vscode.window.activeTextEditor;
      const isMeant = editor && editor.document.uri.toString() === parameters[0];
      return isMeant && !(await mayChange(editor)) ? undefined : next(command, parameters);
    },
    workspace: {
      async handleApplyEdit(params, next) {
        const edit = await readyForPreview(params.edit, context.extensionUri);
        return next({ ...params, edit }, CancellationToken.None);
      },
    },
  };
}

/** VS Code names only the primary selection when it asks for code actions. */
const forEverySelection: Middleware["provideCodeActions"] = async (
  document,
  range,
  context,
  token,
  next,
) => {
  const editor = vscode.window.activeTextEditor;
  const hasOthers =
    editor?.document === document && editor.selections[1] && editor.selection.isEqual(range);
  const ranges = hasOthers ? selected(editor) : [];
  if (ranges.length === 0) {
    return next(document, range, context, token);
  }
  // One question about the stretch that holds them all, as a column can be thousands of selections.
  const stretch = ranges.reduce((all, one) => all.union(one));
  const only = context.only ?? vscode.CodeActionKind.RefactorRewrite; // spares the other searches
  const [forAll, forPrimary] = await Promise.all([
    next(document, stretch, { ...context, only }, token),
    next(document, range, context, token),
  ]);
  const redactions = (forAll ?? []).filter(isRedaction);
  for (const { command } of redactions) {
    if (command.arguments?.[1]) {
      command.arguments = [command.arguments[0], ...ranges.map(plain)];
    }
  }
  return [...redactions, ...(forPrimary ?? []).filter((action) => !isRedaction(action))];
};

function isRedaction(
  action: vscode.Command | vscode.CodeAction,
): action is vscode.CodeAction & { command: vscode.Command } {
  const { command } = action;
  return typeof command === "object" && [POSTCODES, PERSONAL].includes(command.command);
}

/** A Range would reach the server as an array. */
function plain({ start, end }: vscode.Range) {
  return {
    start: { line: start.line, character: start.character },
    end: { line: end.line, character: end.character },
  };
}

function selected(editor: vscode.TextEditor): vscode.Range[] {
  return editor.selections.filter(({ isEmpty }) => !isEmpty);
}

async function mayChange(editor: vscode.TextEditor): Promise<boolean> {
  const may = await isWritable(editor);
  if (!may) {
    refuse("the editor is read-only");
  }
  return may;
}

function refuse(cause: string): void {
  void vscode.window.showWarningMessage(`Foreword: Nothing was redacted, because ${cause}.`);
}
