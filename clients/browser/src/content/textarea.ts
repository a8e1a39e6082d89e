// A <textarea>. Browsers do not say where its caret is, so a hidden copy is laid out and measured.

import type { Caret, Field, Snapshot } from "./field";
import { Layer } from "./layer";

const LAYOUT = `direction font-family font-feature-settings font-kerning font-size font-stretch
  font-style font-variant font-variation-settings font-weight letter-spacing line-height
  overflow-wrap padding-left padding-right padding-top tab-size text-align text-indent
  text-rendering text-transform white-space word-break word-spacing`.split(/\s+/);

export class Textarea implements Field {
  private readonly copy = document.createElement("div");
  /** Apart from the caret's line, so that a key lays out only that line again. */
  private readonly earlierLines = document.createElement("div");
  private readonly line = document.createTextNode("");
  private readonly marker = document.createElement("span");
  private readonly layer = new Layer(this.copy);
  private earlierText = "";

  constructor(private readonly element: HTMLTextAreaElement) {
    this.copy.style.cssText = "position: fixed; top: 0; visibility: hidden; box-sizing: border-box";
    this.marker.textContent = "\u2060"; // It has no width, and is no place to break the line.
    this.copy.append(this.earlierLines, this.line, this.marker);
  }

  read(): Snapshot {
    const { value, selectionStart, selectionEnd } = this.element;
    return { text: value, start: selectionStart, end: selectionEnd };
  }

  caret(): Caret {
    const { element, copy } = this;
    const style = getComputedStyle(element);
    for (const name of LAYOUT) copy.style.setProperty(name, style.getPropertyValue(name));
    copy.style.width = `${element.clientWidth}px`;
    const before = element.value.slice(0, element.selectionEnd);
    const earlier = before.slice(0, before.lastIndexOf("\n") + 1);
    if (earlier !== this.earlierText) this.earlierLines.textContent = this.earlierText = earlier;
    this.line.data = before.slice(earlier.length);
    this.layer.attach();
    const field = element.getBoundingClientRect();
    const origin = copy.getBoundingClientRect();
    const mark = this.marker.getBoundingClientRect();
    const x = field.x + element.clientLeft - element.scrollLeft + mark.x - origin.x;
    const y = field.y + element.clientTop - element.scrollTop + mark.y - origin.y;
    return { box: new DOMRect(x, y, 0, mark.height), style };
  }

  selectBack(length: number): void {
    const caret = this.element.selectionEnd;
    this.element.setSelectionRange(Math.max(0, caret - 1), caret);
    this.element.setSelectionRange(caret - length, caret);
  }

  room(): number {
    const { maxLength, textLength } = this.element;
    return maxLength < 0 ? Infinity : maxLength - textLength;
  }

  close(): void {
    this.layer.remove();
  }
}
