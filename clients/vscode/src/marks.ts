/** Which typed characters belong right behind the word before them. */

const CLOSING = /^[.,;:!?)\]}”’»…]/;
const SYMMETRIC = /^["'*_]/;
const WORD_AHEAD = /^[^\s.,;:!?)\]}”’»…/]*[\p{L}\p{N}\p{Sc}\p{So}]/u;

/** Whether `typed` starts with a closing mark. `before` gives the text that leads up to it. */
export function isClosing(typed: string, before: () => string): boolean {
  return CLOSING.test(typed) || (SYMMETRIC.test(typed) && isOpen(typed.charAt(0), before()));
}

/** Whether a word comes next in `rest`, perhaps behind an opening mark. */
export function startsWord(rest: string): boolean {
  return WORD_AHEAD.test(rest);
}

/** An apostrophe, a bullet and the underscore in a_b neither open nor close. */
function isOpen(mark: string, text: string): boolean {
  const paragraph = text.split(/\n\s*\n/).at(-1) ?? "";
  let depth = 0;
  for (const { 0: run, index } of paragraph.matchAll(new RegExp(`[${mark}]+`, "g"))) {
    const left = paragraph[index - 1] ?? " ";
    const right = paragraph[index + run.length] ?? " ";
    if (/[\s([{<>—–“‘«"'*_-]/.test(left) && /[^\s,;:!?)]/.test(right)) {
      depth += run.length;
    } else if (/\S/.test(left) && !/[\p{L}\p{N}]/u.test(right)) {
      depth = Math.max(0, depth - run.length);
    }
  }
  return depth > 0;
}
