/**
 * Tells the key bindings in package.json, through the context key `foreword.list`, what is showing.
 *
 * VS Code leaves the last list up until the next one comes, and Tab would put its word over the
 * letters typed since. So Tab only closes a "stale" list. Up leaves a "fresh" list for the line
 * above, until Down has made it "browsed". A list with no word of ours is left alone: "none".
 */

import { type CompletionItem, type CompletionList, commands, type ProviderResult } from "vscode";

type Reply = CompletionItem[] | CompletionList;

/** After an edit VS Code asks for the next list at once, unless an input method is composing. */
const NEXT_REQUEST_MS = 150;

let latestRequest = 0;
let offering = false;
let closeTimer: NodeJS.Timeout | undefined;

function setState(state: "none" | "stale" | "fresh"): void {
  offering = state !== "none";
  commands.executeCommand("setContext", "foreword.list", state);
}

export function outdateList(): void {
  if (!offering) return;
  setState("stale");
  clearTimeout(closeTimer);
  closeTimer = setTimeout(() => {
    commands.executeCommand("hideSuggestWidget");
    setState("none");
  }, NEXT_REQUEST_MS);
}

export async function trackList(request: () => ProviderResult<Reply>) {
  clearTimeout(closeTimer);
  const number = ++latestRequest;
  let reply: Reply | null | undefined;
  try {
    reply = await request();
    return reply;
  } finally {
    const items = Array.isArray(reply) ? reply : reply?.items;
    if (number === latestRequest) setState(items?.length ? "fresh" : "none");
  }
}
