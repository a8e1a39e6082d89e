// Draws ghost text or a list on a canvas above the page.
//
// A page can search text and measure boxes, even in a closed shadow root. So there is no text,
// only pixels, and the canvas's size and place depend on the caret alone, never on the suggestion.

import type { Caret } from "./field";
import { Layer } from "./layer";

const WIDTH = 640;
const MOST_ROWS = 8;
const ROW = 24;
const PADDING = 8;
const GAP = 4;
const LIST_FONT = "14px system-ui";
const GHOST = "#858585"; // Legible on light and on dark.
const SMALLEST_GHOST = 9;
const LIGHT = { back: "#ffffff", edge: "#b4b9c2", text: "#1f2328", chosen: "#d8e6fd" };
const DARK = { back: "#2b2d31", edge: "#5c6068", text: "#e8eaed", chosen: "#2f4f86" };

export class Overlay {
  /** How many rows of a list there is room for. */
  rows = 0;
  private readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private readonly layer = new Layer(this.canvas);
  private area = new DOMRect();
  private isAbove = false;
  private listBox?: DOMRect;

  constructor() {
    this.canvas.popover = "manual"; // In the top layer, so above dialogs too.
    this.canvas.style.cssText = "inset: auto; margin: 0; border: 0; padding: 0; background: none";
  }

  /** False if the page has removed or hidden the canvas. */
  get isVisible(): boolean {
    return this.canvas.checkVisibility();
  }

  /** Moves the canvas to the caret, and clears it. */
  place({ box, style }: Caret): void {
    const { canvas } = this;
    const [above, below] = [box.top, innerHeight - box.bottom];
    const listHeight = MOST_ROWS * ROW + 2 * GAP;
    this.isAbove = below < listHeight && above > below;
    const room = (this.isAbove ? above : below) - 2 * GAP;
    this.rows = Math.max(1, Math.min(MOST_ROWS, Math.floor(room / ROW)));
    const width = Math.min(WIDTH, document.documentElement.clientWidth);
    const x = Math.max(
      0,
      Math.min(box.x - WIDTH / 4, document.documentElement.clientWidth - width),
    );
    const y = box.top - (this.isAbove ? listHeight : GAP);
    // Whole device pixels keep the letters sharp.
    const scale = devicePixelRatio;
    const snap = (length: number) => Math.round(length * scale) / scale;
    const area = new DOMRect(snap(x), snap(y), snap(width), snap(box.height + listHeight + GAP));
    this.area = area;
    canvas.width = Math.round(area.width * scale);
    canvas.height = Math.round(area.height * scale);
    Object.assign(canvas.style, {
      left: `${area.x}px`,
      top: `${area.y}px`,
      width: `${area.width}px`,
      height: `${area.height}px`,
      color: `lab(from ${style.color} l 0 0)`, // To read the text's lightness from.
    });
    this.pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
    this.pen.direction = "ltr";
    this.listBox = undefined;
    this.layer.attach();
    canvas.togglePopover(true);
  }

  /** Draws nothing, and returns false, if the text would pass `right`. */
  drawGhost(text: string, { box, style }: Caret, right: number): boolean {
    const { pen } = this;
    const size = Math.max(SMALLEST_GHOST, Number.parseFloat(style.fontSize));
    pen.font = `${style.fontStyle} ${style.fontWeight} ${size}px ${safeFamily(style.fontFamily)}`;
    const {
      width,
      fontBoundingBoxAscent: up,
      fontBoundingBoxDescent: down,
    } = pen.measureText(text);
    if (box.x + width > Math.min(right, this.area.right)) return false;
    pen.fillStyle = GHOST;
    pen.fillText(text, box.x, Math.round(box.top + (box.height * up) / (up + down)));
    return true;
  }

  drawList(labels: string[], chosen: number, { box }: Caret): void {
    const { pen, area } = this;
    const lightness = Number.parseFloat(getComputedStyle(this.canvas).color.slice("lab(".length));
    const colours = lightness > 50 ? DARK : LIGHT;
    pen.font = LIST_FONT;
    const rows = labels.map((label) => this.shortened(label, area.width - 2 * (PADDING + GAP)));
    const width = Math.max(...rows.map((row) => pen.measureText(row).width)) + 2 * PADDING;
    const height = rows.length * ROW;
    const x = Math.round(Math.max(area.x + 1, Math.min(box.x, area.right - width - GAP)));
    const y = Math.round(this.isAbove ? box.top - GAP - height : box.bottom + GAP);
    this.listBox = new DOMRect(x, y, Math.ceil(width), height);
    pen.fillStyle = colours.edge;
    pen.fillRect(x - 1, y - 1, this.listBox.width + 2, height + 2);
    pen.textBaseline = "middle";
    for (const [index, row] of rows.entries()) {
      pen.fillStyle = index === chosen ? colours.chosen : colours.back;
      pen.fillRect(x, y + index * ROW, this.listBox.width, ROW);
      pen.fillStyle = colours.text;
      pen.fillText(row, x + PADDING, y + (index + 0.5) * ROW + 1);
    }
  }

  /** The row at a point of the viewport. The canvas itself takes no clicks. */
  rowAt(x: number, y: number): number | undefined {
    const box = this.listBox;
    const isInside = box && x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    return isInside ? Math.floor((y - box.top) / ROW) : undefined;
  }

  clear(): void {
    this.pen.reset();
    this.listBox = undefined;
  }

  remove(): void {
    this.layer.remove();
  }

  private shortened(label: string, width: number): string {
    let row = label.replace(/\s*\n\s*/g, " ↵ ").slice(0, WIDTH / 4);
    while (row.length > 1 && this.pen.measureText(row).width > width) row = `${row.slice(0, -2)}…`;
    return row;
  }
}

/** A page with a font file for each letter would see which ones load. Generic names are safe. */
function safeFamily(families: string): string {
  if (!document.fonts.size) return families;
  return /(?<=^|, )(serif|monospace|system-ui)(?=,|$)/.exec(families)?.[0] ?? "sans-serif";
}
