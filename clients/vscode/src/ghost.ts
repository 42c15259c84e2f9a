/** Ghost text. */

import * as vscode from "vscode";
import type { Edit } from "./edit";
import type { List } from "./list";
import type { Predictions, Suggestion } from "./predictions";
import { showsGhostText } from "./preferences";
import { isCommitBox } from "./prose";
import type { Spot } from "./spot";

export const GHOST_TAKEN = "foreword.ghostTaken";

/** The editor goes on showing one answer while later ones are on their way. */
const REMEMBERED = 8;

/** The active editor, if it shows `document`. Otherwise the document stands for its view. */
function viewOf(document: vscode.TextDocument): vscode.TextEditor | vscode.TextDocument {
  const editor = vscode.window.activeTextEditor;
  return editor?.document === document ? editor : document;
}

export class Ghost {
  private recent: Suggestion[] = [];
  private readonly awake = new WeakSet<vscode.TextEditor | vscode.TextDocument>();

  constructor(
    private readonly predictions: Predictions,
    private readonly list: List,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** A new editor does not ask for ghost text in its first seconds, unless it is told to. */
  wake({ document, kind }: Edit): void {
    const view = viewOf(document);
    const isTyped = kind === "character" && (view !== document || isCommitBox(document));
    if (isTyped && !this.awake.has(view) && showsGhostText(document)) {
      void vscode.commands.executeCommand("editor.action.inlineSuggest.trigger", {
        explicit: false,
      });
    }
  }

  async provide(
    spot: Spot,
    context: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineCompletionItem[]> {
    this.awake.add(viewOf(spot.document));
    if (context.selectedCompletionInfo) {
      this.list.seen(spot);
      this.report(spot, "open list");
      return []; // Tab would take the list's row, not the ghost text.
    }
    const isAsked = context.triggerKind === vscode.InlineCompletionTriggerKind.Invoke;
    const { ghost, words } = isAsked
      ? { ghost: await this.predictions.ghost(spot), words: [] }
      : await this.predictions.offer(spot);
    if (!isAsked) {
      // The editor cancels this request when it loses the focus.
      await this.list.offer(spot, () => !token.isCancellationRequested);
    }
    this.report(spot, ghost ? "ghost text" : words.length > 0 ? "words" : "nothing");
    if (!ghost) {
      return [];
    }
    this.recent = [ghost, ...this.recent.slice(0, REMEMBERED - 1)];
    const command = { command: GHOST_TAKEN, title: "" };
    return [new vscode.InlineCompletionItem(ghost.text, ghost.range, command)];
  }

  /** Whether the text before `spot` is whole words of a ghost text that ends in a space. */
  owesSpace({ document, position }: Spot): boolean {
    return this.recent.some(
      ({ text, range: { start } }) =>
        text.endsWith(" ") &&
        start.line === position.line &&
        start.isBefore(position) &&
        text.startsWith(`${document.getText(new vscode.Range(start, position))} `),
    );
  }

  private report({ position: { line, character } }: Spot, answer: string): void {
    this.log.debug(`Answer at ${String(line + 1)}:${String(character + 1)}: ${answer}`);
  }
}
