// Which fields hold prose. No <input> does: they hold passwords, names, numbers and searches.

import { selectionIn } from "./rich";

const NOT_PROSE_AROUND =
  "code, pre, kbd, search, [role=search], [role=searchbox], [role=code], [aria-hidden=true]";
const NOT_PROSE_FIELD = [
  "[readonly]",
  "[role=combobox]",
  "[enterkeyhint=search i]",
  "[inputmode]:not([inputmode=text i])",
  "[autocomplete*=password i]",
  "[autocomplete*=cc- i]",
  "[autocomplete*=one-time-code i]",
].join();
/** The nearest element that has one of these decides. */
const OPT_OUTS = ["spellcheck", "writingsuggestions"];
/** Terminals and remote desktops take their keys through a tiny or invisible field. */
const SMALLEST_FIELD = 8;

/** The focused textarea or rich editor, if the caret is in prose. */
export function focusedProse(): HTMLElement | undefined {
  const field = focusedElement();
  if (!(field instanceof HTMLElement) || field instanceof HTMLInputElement) return undefined;
  const isTextarea = field instanceof HTMLTextAreaElement;
  if (!(isTextarea || field.isContentEditable) || field.matches(NOT_PROSE_FIELD)) return undefined;
  const around = ancestors((!isTextarea && selectionIn(field)?.endContainer) || field);
  const optsOut = (name: string) =>
    around.find((element) => element.hasAttribute(name))?.matches(`[${name}=false i]`);
  const isProse =
    !around.some((element) => element.matches(NOT_PROSE_AROUND)) &&
    !OPT_OUTS.some(optsOut) &&
    isLegible(field, around[0] ?? field);
  return isProse ? field : undefined;
}

function isLegible(field: Element, atCaret: Element): boolean {
  const { width, height, right, bottom } = field.getBoundingClientRect();
  return (
    Math.min(width, height) >= SMALLEST_FIELD &&
    Math.min(right + scrollX, bottom + scrollY) > 0 &&
    field.checkVisibility({ opacityProperty: true }) &&
    !/disc|circle|square/.test(getComputedStyle(atCaret).getPropertyValue("-webkit-text-security"))
  );
}

function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element instanceof HTMLElement && !element.matches("input, textarea")) {
    const inner = shadowRootOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element;
}

/** Closed roots too. Firefox has a property for this, and Chromium a function. */
function shadowRootOf(element: HTMLElement & { openOrClosedShadowRoot?: ShadowRoot | null }) {
  return chrome.dom ? chrome.dom.openOrClosedShadowRoot(element) : element.openOrClosedShadowRoot;
}

/** From the node itself outwards, across shadow roots. */
function ancestors(start: Node): Element[] {
  const found = [];
  for (let node: Node | null = start; node; ) {
    if (node instanceof Element) found.push(node);
    node = node instanceof ShadowRoot ? node.host : node.parentNode;
  }
  return found;
}
