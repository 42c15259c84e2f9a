/** An edit to a prose document, and what kind of step in writing it was. */

import type * as vscode from "vscode";
import type { Spot } from "./spot";

/** A change as the editor reports it, and where its new text ends once the whole edit is made. */
export interface Change {
  start: number;
  removed: number;
  text: string;
  end: number;
}

function changesOf({ contentChanges }: vscode.TextDocumentChangeEvent): Change[] {
  let growth = 0;
  return contentChanges
    .toSorted((a, b) => a.rangeOffset - b.rangeOffset)
    .map(({ rangeOffset: start, rangeLength: removed, text }) => {
      const end = start + growth + text.length;
      growth += text.length - removed;
      return { start, removed, text, end };
    });
}

export class Edit {
  readonly document: vscode.TextDocument;
  readonly changes: Change[];
  readonly time = performance.now();
  kind: "character" | "deletion" | "take" | "repair" | "history" | "other";

  constructor(event: vscode.TextDocumentChangeEvent) {
    this.document = event.document;
    this.changes = changesOf(event);
    if (event.reason !== undefined) {
      this.kind = "history";
    } else if (this.changes.every(({ text }) => /^.\p{M}*$/u.test(text))) {
      this.kind = "character";
    } else if (this.changes.every(({ text, removed }) => !text && removed <= 2)) {
      this.kind = "deletion";
    } else {
      this.kind = "other";
    }
  }

  /** Whether the cursor is still where this edit left it. A repair is made behind the cursor. */
  endsAt({ document, offset }: Spot): boolean {
    return (
      document === this.document &&
      (this.kind === "repair" || this.changes.some(({ end }) => end === offset))
    );
  }
}
