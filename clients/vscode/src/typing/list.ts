/**
 * Tells the key bindings (see scripts/manifest.py) what is showing, through context keys.
 *
 * `foreword.list` is "none" for a list with no word of ours, whose keys stay as they are. VS Code
 * leaves the last list up until the next one comes, and Tab would put its word over the letters
 * typed since: that list is "stale". A "fresh" one becomes "browsed" once Down has entered it.
 */

import {
  type CompletionItem,
  type CompletionList,
  commands,
  type ProviderResult,
  type TextDocumentChangeEvent,
} from "vscode";

export type Reply = CompletionItem[] | CompletionList | null | undefined;

export const itemsOf = (reply: Reply) => (Array.isArray(reply) ? reply : reply?.items) ?? [];

/** Marks that close our list. One may open another extension's, for which we are not asked. */
const ENDS_WORD = /[!-&(-,./:-@[-`{-~]/;

/** No typing matches this, so any mark closes a list of next words. */
const NO_PREFIX = "\0";

const CHORD = process.platform === "darwin" ? "⌃" : "Alt+";
const CHORDS = 9;

let turn = 0;
let offering = false;

export function setContext(name: string, value: unknown): void {
  commands.executeCommand("setContext", `foreword.${name}`, value);
}

function setState(state: "none" | "stale" | "fresh"): void {
  offering = state !== "none";
  setContext("list", state);
}

export const forgetList = () => setState("none");

export function outdateList({ contentChanges }: TextDocumentChangeEvent): void {
  turn++;
  if (!offering) return;
  const isClosed = contentChanges.some(({ text }) => ENDS_WORD.test(text));
  setState(isClosed ? "none" : "stale");
}

export async function trackList(request: ProviderResult<Reply>) {
  const thisTurn = ++turn;
  const reply = await request;
  const items = itemsOf(reply);
  items.forEach(adapt);
  if (items.length > 0) {
    setContext("items", items.length);
    if (thisTurn === turn) setState("fresh");
    else if (!offering) setState("stale");
  } else {
    // After the reply has closed the old list: until then, Enter must not accept from it.
    setTimeout(() => thisTurn === turn && setState("none"));
  }
  return reply;
}

function adapt(item: CompletionItem, index: number): void {
  item.keepWhitespace = true;
  item.filterText ||= NO_PREFIX;
  if (typeof item.label !== "string" && index < CHORDS) {
    item.label.description += ` · ${CHORD}${index + 1}`;
  }
}
