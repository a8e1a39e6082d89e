// The stretch of a field that the writer has just typed, with nothing of the page's in it.

import type { Edit } from "./edit";

/** The profile predicts from the two words before the present one. */
const TWO_WORDS = /\S\s+\S+\s/;
const CONTEXT_LENGTH = 200;

export class TypedStretch {
  private start = 0;
  private end = 0;

  apply({ start, end, text }: Edit, isWriters: boolean): void {
    const growth = text.length - (end - start);
    const touches = start <= this.end && end >= this.start;
    if (isWriters) {
      this.start = touches ? Math.min(this.start, start) : start;
      this.end = (touches ? Math.max(this.end, end) : end) + growth;
    } else if (start < this.end) {
      this.start = this.end = start + text.length;
    }
  }

  /**
   * Whether the writer typed what a suggestion at the caret would be predicted from. Otherwise a
   * page could write "my address is", wait for a key or two, and see how the writer goes on.
   */
  holdsContext(text: string, caret: number): boolean {
    const start = this.start <= caret && caret <= this.end ? this.start : caret;
    const lead = text.slice(0, start);
    const gap = lead.slice(lead.trimEnd().length);
    const typed = text.slice(Math.max(start, caret - CONTEXT_LENGTH), caret);
    return gap === lead || (gap + typed).includes("\n\n") || TWO_WORDS.test(typed);
  }
}

/** Whether `inserted` is what a key asked for. Editors curl quotes, and break lines their way. */
export function isSameText(inserted: string, expected: string): boolean {
  const simple = (text: string) =>
    text
      .replace(/\s+/g, " ")
      .replace(/[‘’‚]/g, "'")
      .replace(/[“”„«»]/g, '"');
  return simple(inserted) === simple(expected);
}
