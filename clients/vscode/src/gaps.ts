/**
 * Follows the spaces that taken words brought through later edits, and works out which of them
 * to remove or add. It knows offsets and strings, and nothing of the editor.
 */

import type { Change } from "./edit";

export interface Keystroke extends Change {
  isClosing: boolean;
  isBeforeWord: boolean;
}

/** A place where the document `has` one text and should have another. */
export interface Repair {
  offset: number;
  has: string;
  wants: string;
}

interface Gap extends Repair {
  /**
   * The length of what was typed behind the gap, while that can still decide it: 0 before the
   * first key. A dead key or an input method replaces its first character with the real one.
   */
  typed?: number;
}

export class Gaps {
  private gaps: Gap[] = [];

  get repairs(): Repair[] {
    return this.gaps.filter(({ has, wants }) => has !== wants);
  }

  /** A space that the next key may take back. It is in the document if `has` is. */
  addSpace(offset: number, has: " " | ""): void {
    this.gaps.push({ offset, has, wants: " ", typed: 0 });
  }

  addRepair(repair: Repair): void {
    this.gaps.push(repair);
  }

  clear(): void {
    this.gaps = [];
  }

  /** The repairs are now in the document. */
  repaired(): void {
    let growth = 0;
    for (const gap of this.gaps.sort((a, b) => a.offset - b.offset)) {
      gap.offset += growth;
      growth += gap.wants.length - gap.has.length;
      gap.has = gap.wants;
    }
  }

  /** Once the cursor has left a space, it is like any other. */
  moved(cursors: number[]): void {
    for (const gap of this.gaps) {
      if (!cursors.includes(endOf(gap) + (gap.typed ?? 0))) {
        gap.typed = undefined;
      }
    }
  }

  edited(keys: Keystroke[]): void {
    this.gaps = this.gaps
      .flatMap((gap) => follow(gap, keys))
      .filter(({ has, wants, typed }) => has !== wants || typed !== undefined);
  }
}

function endOf({ offset, has }: Gap): number {
  return offset + has.length;
}

/** What becomes of one gap in one edit. */
function follow(gap: Gap, keys: Keystroke[]): Gap[] {
  const end = endOf(gap);
  let offset = gap.offset;
  for (const { start, removed, text } of keys.filter(({ start }) => start < end)) {
    if (start + removed > gap.offset) {
      return [];
    }
    offset += text.length - removed;
  }
  const key = keys.find(
    ({ start, removed, text }) => start === end && text && [0, removed].includes(gap.typed ?? -1),
  );
  if (key) {
    return decide({ ...gap, offset }, key);
  }
  // A space that is still to be added is not worth it once the writer does something else.
  return gap.typed === 0 ? [] : [{ ...gap, offset, typed: undefined }];
}

function decide(gap: Gap, { text, end, isClosing, isBeforeWord }: Keystroke): Gap[] {
  const wants = isClosing || /^[ \r\n]/.test(text) ? "" : " ";
  const decided = { ...gap, wants, typed: text.length };
  if (isClosing && /^(["'*_])\1$/.test(text)) {
    // The editor paired the mark only because a space stood before it.
    return [decided, { offset: end - 1, has: text.charAt(1), wants: "" }];
  }
  if (isClosing && isBeforeWord) {
    return [decided, { offset: end, has: "", wants: " ", typed: 0 }];
  }
  return [decided];
}
