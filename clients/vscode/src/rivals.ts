/** Finds out whether another provider, such as Emmet, has something for the word being typed. */

import * as vscode from "vscode";
import { showsSnippets } from "./preferences";
import type { Spot } from "./spot";

/** An inquiry goes to every provider, Foreword too. This marks it, and counts as no character. */
const INQUIRY = "";

export function isInquiry({ triggerCharacter }: vscode.CompletionContext): boolean {
  return triggerCharacter === INQUIRY;
}

export async function hasRival({ document, position, before }: Spot): Promise<boolean> {
  try {
    const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
      "vscode.executeCompletionItemProvider",
      document.uri,
      position,
      INQUIRY,
    );
    return items.some(
      (item) =>
        (item.kind !== vscode.CompletionItemKind.Snippet || showsSnippets(document)) &&
        matches(item, before),
    );
  } catch {
    return false; // The document has closed.
  }
}

/** As the editor filters: the typed letters in order, the first of them at the start of a word. */
function matches({ range, filterText, label }: vscode.CompletionItem, line: string): boolean {
  const start = range && ("inserting" in range ? range.inserting : range).start.character;
  const typed = line.slice(start).trimStart().toLowerCase();
  const text = filterText ?? (typeof label === "string" ? label : label.label);
  const starts = [0, ...Array.from(text.matchAll(/(?<=\P{L}).|\p{Lu}/gu), ({ index }) => index)];
  return starts.some((index) => beginsAndContains(text.slice(index).toLowerCase(), typed));
}

function beginsAndContains(text: string, letters: string): boolean {
  let next = 0;
  return (
    text.startsWith(letters.charAt(0)) &&
    Array.from(letters).every((letter) => (next = text.indexOf(letter, next) + 1) > 0)
  );
}
