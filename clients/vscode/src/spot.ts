import * as vscode from "vscode";
import { isCommitBox } from "./prose";

const LONGEST_WORD = 50;

/** A position in one version of a document. */
export class Spot {
  private readonly version: number;

  constructor(
    readonly document: vscode.TextDocument,
    readonly position: vscode.Position,
  ) {
    this.version = document.version;
  }

  get isCurrent(): boolean {
    return this.version === this.document.version;
  }

  /** In the Source Control box the cursor is unknown. */
  get hasCursor(): boolean {
    const editor = vscode.window.activeTextEditor;
    return editor?.document === this.document
      ? editor.selection.active.isEqual(this.position)
      : isCommitBox(this.document);
  }

  get offset(): number {
    return this.document.offsetAt(this.position);
  }

  /** The line, up to the position. */
  get before(): string {
    return this.document.getText(this.lineStart);
  }

  get lineStart(): vscode.Range {
    return this.document.lineAt(this.position.line).range.with({ end: this.position });
  }

  get followsLetter(): boolean {
    return /[\p{L}\p{M}]$/u.test(this.before.slice(-2));
  }

  get wordStart(): Spot {
    const letters = /[\p{L}\p{M}]*$/u.exec(this.before.slice(-LONGEST_WORD))?.[0] ?? "";
    return new Spot(this.document, this.position.translate(0, -letters.length));
  }

  equals(other: Spot | undefined): boolean {
    return (
      other?.document === this.document &&
      other.version === this.version &&
      other.position.isEqual(this.position)
    );
  }
}
