/** The list's rows. */

import * as vscode from "vscode";
import type { Suggestion } from "./predictions";
import type { Spot } from "./spot";

export const WORD_TAKEN = "foreword.wordTaken";

/**
 * A row matches the typed letters and no more, so the editor itself drops it at the next key.
 * Otherwise it would stay until the next answer came, and Tab could take it in the meantime.
 */
export function rowsFor(words: Suggestion[], spot: Spot, asked: boolean): vscode.CompletionItem[] {
  return words.map(({ label, text, range }, rank) => {
    const description = rank === 0 && !asked ? "Tab" : undefined;
    const row = new vscode.CompletionItem({ label, description }, vscode.CompletionItemKind.Text);
    row.range = range;
    row.insertText = text;
    row.filterText = spot.document.getText(range);
    row.sortText = rank.toString();
    row.preselect = rank === 0;
    row.command = { command: WORD_TAKEN, title: "" };
    return row;
  });
}

/**
 * The editor lists the document's own words when no provider has a row. One that matches
 * nothing keeps those out, and is never shown. On a blank line every row matches.
 */
export function hiddenRow({ before, lineStart }: Spot): vscode.CompletionItem[] {
  const row = new vscode.CompletionItem("Foreword");
  row.range = lineStart;
  row.filterText = "";
  return before.trim() ? [row] : [];
}
