// What textareas and rich editors have in common.

/** A field's plain text, and the offsets of its selection. */
export interface Snapshot {
  text: string;
  start: number;
  end: number;
}

export interface Caret {
  /** In the viewport, as high as the font. */
  box: DOMRect;
  style: CSSStyleDeclaration;
}

export interface Field {
  read(): Snapshot;
  caret(): Caret;
  /**
   * Selects so many characters before the caret, all on its line. Even for 0 the selection moves
   * and comes back: that ends Chromium's undo step, so that Undo leaves the typed text alone.
   */
  selectBack(length: number): void;
  /** How many more characters the field takes. */
  room(): number;
  close(): void;
}
