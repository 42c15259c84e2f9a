/**
 * Takes back the space that a taken word brought.
 *
 * Keys go to the editor untouched, and the text is repaired afterwards. Intercepting them would
 * depend on the keyboard layout, or on the `type` command that Vim extensions need. The editor
 * refuses an edit if a key has overtaken it, and the repair is then worked out afresh.
 */

import * as vscode from "vscode";
import type { Change, Edit } from "./edit";
import { Gaps, type Keystroke, type Repair } from "./gaps";
import type { Keys } from "./keys";
import { isClosing, startsWord } from "./marks";

/** Milliseconds without an edit before a repair, so that other extensions can finish theirs. */
const LULL = 30;
/** A quotation mark may be a dead key that awaits its letter, and an edit would cut that short. */
const DEAD_KEY_LULL = 800;
/** Characters searched for an open quotation mark, and for a following word. */
const BEHIND = 2000;
const AHEAD = 8;

interface Step {
  edit?: Edit;
  apply: () => void;
}

export class Spaces {
  private readonly gaps = new Gaps();
  private lull = LULL;
  private timer?: NodeJS.Timeout;
  private repairing?: Promise<void>;
  /** What happened while a repair was on its way. Only its outcome tells which edit it was. */
  private held?: Step[];

  constructor(
    readonly document: vscode.TextDocument,
    private readonly keys: Keys,
    private readonly onRepair: () => void,
  ) {}

  get awaitsRepair(): boolean {
    return this.gaps.repairs.length > 0;
  }

  /** After a word or ghost text was taken. */
  adopt({ changes }: Edit): void {
    const ends = changes.filter(({ text }) => text.endsWith(" ")).map(({ end }) => end);
    this.step(() => {
      for (const end of ends) {
        this.gaps.addSpace(end - 1, " ");
      }
    });
  }

  /** After one word of ghost text was taken: the editor stops short of the space. */
  supply({ changes }: Edit): void {
    this.step(() => {
      for (const { end } of changes) {
        this.gaps.addSpace(end, "");
      }
    });
  }

  /** After Tab took ghost text that had been typed out, all but its space: it meant a tab. */
  restoreTab({ changes }: Edit): void {
    const repairs = changes.map(({ end }) => {
      return { offset: end - 1, has: " ", wants: this.tabAt(this.document.positionAt(end - 1)) };
    });
    this.step(() => {
      for (const repair of repairs) {
        this.gaps.addRepair(repair);
      }
    });
  }

  edited(edit: Edit): void {
    const keys = edit.changes.map((change) => this.describe(change));
    const mayBeDeadKey = keys.some(({ text, removed }) => /^["']$/.test(text) && removed === 0);
    this.lull = mayBeDeadKey ? DEAD_KEY_LULL : LULL;
    this.step(() => {
      if (edit.kind === "history") {
        this.gaps.clear();
      } else {
        this.gaps.edited(keys);
      }
    }, edit);
  }

  moved(selections: readonly vscode.Selection[]): void {
    const cursors = selections
      .filter(({ isEmpty }) => isEmpty)
      .map(({ active }) => this.document.offsetAt(active));
    this.step(() => {
      this.gaps.moved(cursors);
    });
  }

  /** Makes the repairs that are due now, without waiting for a lull. */
  async flush(): Promise<void> {
    while (this.repairing || this.awaitsRepair) {
      this.repairing ??= this.keys
        .duringRepair(this.document, () => this.repair())
        .finally(() => (this.repairing = undefined));
      await this.repairing;
    }
  }

  private step(apply: () => void, edit?: Edit): void {
    if (this.held) {
      this.held.push({ apply, edit });
      return;
    }
    apply();
    clearTimeout(this.timer);
    if (this.awaitsRepair) {
      this.timer = setTimeout(() => void this.flush(), this.lull);
    }
  }

  private async repair(): Promise<void> {
    const { repairs } = this.gaps;
    if (repairs.length === 0) {
      return;
    }
    const held: Step[] = (this.held = []);
    const isMade = await this.write(repairs).catch(() => false);
    this.held = undefined;
    const first = held.find(({ edit }) => edit);
    for (const step of held) {
      if (isMade && step === first) {
        this.gaps.repaired();
      } else {
        step.apply();
      }
    }
    if (!first?.edit) {
      this.gaps.clear(); // Nothing overtook it, so the document is closed or read-only.
    } else if (isMade) {
      first.edit.kind = "repair";
      this.onRepair();
    }
  }

  private async write(repairs: Repair[]): Promise<boolean> {
    const { document, editor } = this;
    const edits = repairs.map(({ offset, has, wants }) =>
      vscode.TextEdit.replace(this.range(offset, offset + has.length), wants),
    );
    if (!editor) {
      // The Source Control box is no text editor.
      const edit = new vscode.WorkspaceEdit();
      edit.set(document.uri, edits);
      return vscode.workspace.applyEdit(edit);
    }
    return editor.edit(
      (builder) => {
        for (const { range, newText } of edits) {
          // Unlike a replacement, an insertion leaves the cursor behind the new text.
          if (!range.isEmpty) {
            builder.delete(range);
          }
          if (newText) {
            builder.insert(range.end, newText);
          }
        }
      },
      { undoStopBefore: false, undoStopAfter: false },
    );
  }

  private get editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find((one) => one?.document === this.document);
  }

  private range(start: number, end: number): vscode.Range {
    return new vscode.Range(this.document.positionAt(start), this.document.positionAt(end));
  }

  private describe(change: Change): Keystroke {
    const { text, end } = change;
    const read = (from: number, to: number) => this.document.getText(this.range(from, to));
    const start = end - text.length;
    return {
      ...change,
      isClosing: isClosing(text, () => read(start - BEHIND, start)),
      isBeforeWord: startsWord(read(end, end + AHEAD)),
    };
  }

  private tabAt({ line, character }: vscode.Position): string {
    const { insertSpaces, indentSize } = this.editor?.options ?? {};
    if (!insertSpaces || typeof indentSize !== "number") {
      return "\t";
    }
    const cell = this.document.lineAt(line).text.slice(0, character).split("\t").at(-1) ?? "";
    return " ".repeat(indentSize - (cell.length % indentSize));
  }
}
