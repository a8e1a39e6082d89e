// The suggestion that is showing: ghost text, or a list with a chosen row.

import type { Answer, Item } from "../messages";
import type { Field } from "./field";
import { Overlay } from "./overlay";

export class Suggestion {
  private readonly overlay = new Overlay();
  private answer?: Answer;
  /** Those of the answer's items that are drawn. */
  private items: Item[] = [];
  private row = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly field: Field,
  ) {}

  /** What Tab would accept. */
  get chosen(): Item | undefined {
    return this.items.length && this.overlay.isVisible ? this.items[this.row] : undefined;
  }

  /** An empty answer goes the same way as any other, so that the page cannot tell them apart. */
  show(answer: Answer): void {
    this.answer = answer;
    this.row = 0;
    this.draw();
  }

  hide(): void {
    if (this.answer) this.overlay.clear();
    this.answer = undefined;
    this.items = [];
  }

  /** Chooses another row. False if there is none in that direction. */
  move(step: number): boolean {
    if (!this.items[this.row + step]) return false;
    this.row += step;
    this.draw();
    return true;
  }

  itemAt(x: number, y: number): Item | undefined {
    return this.chosen && this.items[this.overlay.rowAt(x, y) ?? -1];
  }

  draw(): void {
    const { answer, field, overlay } = this;
    if (!answer) return;
    const caret = field.caret();
    overlay.place(caret);
    const { top, right, bottom } = this.element.getBoundingClientRect();
    const { box } = caret;
    const isInView =
      box.bottom > Math.max(0, top) &&
      box.top < Math.min(innerHeight, bottom) &&
      box.x >= 0 &&
      box.x < innerWidth;
    const fitting = answer.items.filter((item) => item.text.length - item.replaces <= field.room());
    this.items = isInView ? fitting.slice(0, overlay.rows) : [];
    const [first] = this.items;
    if (!first) return;
    // Ghost text cannot push the page's text aside. Where it has no room, it is a list of one row.
    const { text, end } = field.read();
    const isAtLineEnd = /^[ \t]*(\n|$)/.test(text.slice(end, end + 80));
    const isGhost = answer.display === "ghost" && isAtLineEnd && caret.style.direction === "ltr";
    if (isGhost && overlay.drawGhost(first.text.slice(first.replaces), caret, right)) return;
    const labels = this.items.map((item) => item.label);
    overlay.drawList(labels, this.row, caret);
  }

  close(): void {
    this.overlay.remove();
  }
}
