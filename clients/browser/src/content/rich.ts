// A contenteditable element, read as plain text with an empty line between blocks.

import type { Caret, Field, Snapshot } from "./field";

const BLOCK = /^(P|DIV|H[1-6]|UL|OL|LI|D[LTD]|BLOCKQUOTE|PRE|HR|TABLE|T[RDH]|SECTION|FIGURE)$/;

export function selectionIn(element: HTMLElement): AbstractRange | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return undefined;
  const root = element.getRootNode();
  const range =
    root instanceof ShadowRoot
      ? selection.getComposedRanges({ shadowRoots: [root] })[0]
      : selection.getRangeAt(0);
  const isInside =
    range && element.contains(range.startContainer) && element.contains(range.endContainer);
  return isInside ? range : undefined;
}

export class RichEditor implements Field {
  /** Each node's text, so that a key does not read a long mail again. */
  private texts = new WeakMap<Node, string>();
  private readonly observer: MutationObserver;

  /** `onChange` is needed because some editors change their text without an input event. */
  constructor(
    private readonly element: HTMLElement,
    onChange: () => void,
  ) {
    this.observer = new MutationObserver((records) => {
      this.invalidate(records);
      onChange();
    });
    this.observer.observe(element, { subtree: true, childList: true, characterData: true });
  }

  read(): Snapshot {
    this.invalidate(this.observer.takeRecords());
    const text = this.textOf(this.element);
    const range = selectionIn(this.element);
    if (!range) return { text, start: text.length, end: text.length };
    const end = this.offsetOf(range.endContainer, range.endOffset);
    const start = range.collapsed ? end : this.offsetOf(range.startContainer, range.startOffset);
    return { text, start, end };
  }

  caret(): Caret {
    const selected = selectionIn(this.element);
    const node = selected?.endContainer ?? this.element;
    const parent = node instanceof Element ? node : (node.parentElement ?? this.element);
    const range = document.createRange();
    range.setStart(node, selected?.endOffset ?? 0);
    // A range in an empty paragraph has no box.
    const { x, y, height } = range.getClientRects()[0] ?? parent.getBoundingClientRect();
    const style = getComputedStyle(parent);
    const tallest = 1.5 * Number.parseFloat(style.fontSize);
    return { box: new DOMRect(x, y, 0, Math.min(height, tallest)), style };
  }

  selectBack(length: number): void {
    const selection = getSelection();
    selection?.modify("extend", "backward", "character");
    selection?.collapseToEnd();
    const caret = this.read().end;
    // One step may cover several characters, as with a combining accent.
    for (let step = 0; step < length && this.read().start > caret - length; step++) {
      selection?.modify("extend", "backward", "character");
    }
    // Editors keep a selection of their own, and the browser would tell them too late.
    document.dispatchEvent(new Event("selectionchange"));
  }

  room(): number {
    return Infinity;
  }

  close(): void {
    this.observer.disconnect();
  }

  private invalidate(records: MutationRecord[]): void {
    for (const { type, target } of records) {
      // A node that comes back may have changed while it was away.
      if (type === "childList") this.texts = new WeakMap();
      for (let node: Node | null = target; node; node = node.parentNode) this.texts.delete(node);
    }
  }

  private textOf(node: Node): string {
    let text = this.texts.get(node);
    if (text === undefined) {
      text = this.readNode(node);
      this.texts.set(node, text);
    }
    return text;
  }

  private readNode(node: Node): string {
    if (node instanceof Text) return plain(node.data);
    if (!(node instanceof HTMLElement) || node.matches("style, script")) return "";
    if (node.contentEditable === "false") return " "; // A placeholder, or a mention's chip.
    // A last <br> only keeps its line from collapsing.
    if (node.nodeName === "BR") return node.nextSibling ? "\n" : "";
    return this.textBefore(node, null);
  }

  /** The text of the parent's children up to `end`, or of all of them. */
  private textBefore(parent: Node, end: Node | null): string {
    let text = "";
    for (let child = parent.firstChild; child && child !== end; child = child.nextSibling) {
      const next = child.nextSibling;
      text += this.textOf(child);
      if (next && (BLOCK.test(child.nodeName) || BLOCK.test(next.nodeName))) text += "\n\n";
    }
    return text;
  }

  private offsetOf(container: Node, offset: number): number {
    let length =
      container instanceof Text
        ? plain(container.data.slice(0, offset)).length
        : this.textBefore(container, container.childNodes[offset] ?? null).length;
    for (let node = container; node !== this.element && node.parentNode; node = node.parentNode) {
      length += this.textBefore(node.parentNode, node).length;
    }
    return Math.min(length, this.textOf(this.element).length);
  }
}

/** Editors swap spaces for no-break spaces as one types, and fill empty lines with invisibles. */
function plain(text: string): string {
  return text.replace(/[\u00a0\r]/g, " ").replace(/[\u200b\ufeff]/g, "");
}
