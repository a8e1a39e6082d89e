/**
 * Tells the key bindings in package.json, through the context key `foreword.list`, what is showing.
 *
 * VS Code leaves the last list up until the next one comes, and Tab would put its word over the
 * letters typed since. So Tab only closes a "stale" list. Up leaves a "fresh" list for the line
 * above, until Down has made it "browsed". A list with no word of ours is left alone: "none".
 */

import {
  type CompletionContext,
  type CompletionItem,
  type CompletionList,
  CompletionTriggerKind,
  commands,
  type ProviderResult,
  type TextDocumentChangeEvent,
} from "vscode";

type Reply = CompletionItem[] | CompletionList;

/** Marks that close our list. One may open another extension's, for which we are not asked. */
const ENDS_WORD = /[!-&(-,./:-@[-`{-~]/;

const SOON_AFTER_EDIT_MS = 300;

let editedAt = 0;
let turn = 0;
let offering = false;

function setState(state: "none" | "stale" | "fresh"): void {
  offering = state !== "none";
  commands.executeCommand("setContext", "foreword.list", state);
}

export function outdateList({ contentChanges }: TextDocumentChangeEvent): void {
  turn++;
  editedAt = Date.now();
  if (offering)
    setState(contentChanges.some(({ text }) => ENDS_WORD.test(text)) ? "none" : "stale");
}

/** VS Code labels its own request after a letter as it does Ctrl+Space, which gets a fuller list. */
export function trueContext(context: CompletionContext): CompletionContext {
  const unasked = Date.now() - editedAt < SOON_AFTER_EDIT_MS;
  editedAt = 0;
  return unasked && context.triggerKind === CompletionTriggerKind.Invoke
    ? { ...context, triggerKind: CompletionTriggerKind.TriggerForIncompleteCompletions }
    : context;
}

export async function trackList(request: ProviderResult<Reply>) {
  const thisTurn = ++turn;
  const reply = await request;
  const items = Array.isArray(reply) ? reply : reply?.items;
  if (thisTurn === turn) setState(items?.length ? "fresh" : "none");
  return reply;
}
