/** Decides when the server is asked for a list or for ghost text, and asks again after an accept. */

import {
  type CancellationToken,
  type CompletionContext,
  CompletionTriggerKind,
  commands,
  type Position,
  type TextDocument,
  type TextDocumentChangeEvent,
  window,
} from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { isCommitBox, isHtml, isProse } from "../prose";
import { showsGhostText, showsPopup } from "../settings";
import { chain, OPEN_LIST } from "./chain";
import { itemsOf, outdateList, type Reply, setContext, trackList } from "./list";

const SOON_MS = 300;
/** How long a key that was typed just as a reply left may take to arrive here. */
const CROSSING_MS = 150;

/** When something last happened that makes VS Code ask for a list by itself. */
let promptedAt = 0;
let edits = 0;
let requests = 0;
let endsInLetter = false;
let awaiting = false;

/** While the words that follow an accept are on their way, Tab must not insert a tab. */
export function setAwaiting(value: boolean): void {
  if (awaiting !== value) setContext("awaiting", value);
  awaiting = value;
}

export function noteEdit(event: TextDocumentChangeEvent): void {
  edits++;
  promptedAt = Date.now();
  setAwaiting(false);
  outdateList(event);
  endsInLetter = !event.reason && /^\p{L}$/u.test(event.contentChanges[0]?.text ?? "");
  // The Source Control box opens no list on a letter, whatever the settings say.
  if (endsInLetter && isCommitBox(event.document) && showsPopup()) openList();
}

/** Waits for no reply first: opening the list takes the focus, which may have moved on by then. */
export function offerNext({ isListOpening = false } = {}): void {
  setAwaiting(true);
  if (showsPopup() && !isListOpening) openList();
  if (showsGhostText()) {
    commands.executeCommand("editor.action.inlineSuggest.trigger", { explicit: false });
  }
}

function openList(): void {
  promptedAt = Date.now();
  commands.executeCommand(OPEN_LIST, { auto: true });
}

export const provideCompletionItem: NonNullable<Middleware["provideCompletionItem"]> = (
  document,
  position,
  given,
  token,
  next,
) => {
  const context = trueContext(given);
  const asked = context.triggerKind === CompletionTriggerKind.Invoke;
  const wanted = isServed(document, position) && (asked || showsPopup());
  const request = trackList(wanted ? next(document, position, context, token) : null);
  if (!(wanted && showsPopup())) return endingTheWait(request);
  askAgainIfOvertaken(request, token);
  return endingTheWait(request).then((reply) => {
    chain(itemsOf(reply));
    return reply;
  });
};

/** After an empty reply, VS Code does not ask about the letters that were typed while it waited. */
async function askAgainIfOvertaken(request: Promise<Reply>, token: CancellationToken) {
  const editsBefore = edits;
  const thisRequest = ++requests;
  const isEmpty = itemsOf(await request.catch(() => null)).length === 0;
  if (!isEmpty || token.isCancellationRequested) return;
  setTimeout(() => {
    if (thisRequest === requests && edits !== editsBefore && endsInLetter) openList();
  }, CROSSING_MS);
}

export const provideInlineCompletionItems: NonNullable<
  Middleware["provideInlineCompletionItems"]
> = async (document, position, context, token, next) => {
  if (!showsGhostText()) return null;
  const wanted = isServed(document, position);
  const request = Promise.resolve(wanted ? next(document, position, context, token) : null);
  return showsPopup() ? request : endingTheWait(request);
};

function endingTheWait<T>(request: Promise<T>): Promise<T> {
  const editsBefore = edits;
  // The timer lets the reply reach the editor first.
  return request.finally(() => setTimeout(() => edits === editsBefore && setAwaiting(false)));
}

/** VS Code labels its own request after a letter as it does Ctrl+Space, which gets a fuller list. */
function trueContext(context: CompletionContext): CompletionContext {
  const unasked = Date.now() - promptedAt < SOON_MS;
  promptedAt = 0;
  return unasked && context.triggerKind === CompletionTriggerKind.Invoke
    ? { ...context, triggerKind: CompletionTriggerKind.TriggerForIncompleteCompletions }
    : context;
}

function isServed(document: TextDocument, position: Position): boolean {
  const editor = window.activeTextEditor;
  // A word that fits one of several cursors would garble the text at the others.
  const hasOneCursor = editor?.document !== document || editor.selections.length === 1;
  return isProse(document) && hasOneCursor && !mayBeTag(document, position);
}

/** In HTML, what begins a line or follows a tag is left to Emmet and to tag completion. */
function mayBeTag(document: TextDocument, position: Position): boolean {
  if (!isHtml(document)) return false;
  const line = document.lineAt(position).text.slice(0, position.character);
  return !line
    .slice(line.lastIndexOf(">") + 1)
    .trimStart()
    .includes(" ");
}
