// Asks the server for ghost text or a list, whichever the writer has chosen.

import type { Answer, Display, Item, Position, Question, Range } from "../messages";
import { server } from "./server";

const LIST_INVOKED = 1;
const LIST_AUTOMATIC = 3;
const GHOST_AUTOMATIC = 2;

interface GhostItem {
  insertText: string;
  range: Range;
  command: { arguments: unknown[] };
}

interface ListItem {
  label: string;
  textEdit: { range: Range; newText: string };
  /** Removes the space before a closing mark. */
  additionalTextEdits?: { range: Range }[];
  command: { arguments: unknown[] };
}

export let chosenDisplay: Promise<Display> = chrome.storage.local
  .get("display")
  .then(({ display }) => (display === "list" ? "list" : "ghost"));

export function chooseDisplay(display: Display): Promise<void> {
  chosenDisplay = Promise.resolve(display);
  return chrome.storage.local.set({ display });
}

export async function answer(uri: string, { id, position, invoked }: Question): Promise<Answer> {
  const display = invoked ? "list" : await chosenDisplay;
  const items = display === "list" ? list(uri, position, invoked) : ghostText(uri, position);
  return { id, display, items: await items.catch(() => []) };
}

async function ghostText(uri: string, position: Position): Promise<Item[]> {
  const items = await server.request<GhostItem[]>("textDocument/inlineCompletion", {
    textDocument: { uri },
    position,
    context: { triggerKind: GHOST_AUTOMATIC },
  });
  return items.map(({ insertText, range, command }) => ({
    label: insertText.trim(),
    text: insertText,
    replaces: position.character - range.start.character,
    hint: command.arguments,
  }));
}

async function list(uri: string, position: Position, invoked: boolean): Promise<Item[]> {
  const { items } = await server.request<{ items: ListItem[] }>("textDocument/completion", {
    textDocument: { uri },
    position,
    context: { triggerKind: invoked ? LIST_INVOKED : LIST_AUTOMATIC },
  });
  return items.map(({ label, textEdit, additionalTextEdits, command }) => ({
    label,
    text: textEdit.newText,
    replaces: position.character - (additionalTextEdits?.[0] ?? textEdit).range.start.character,
    hint: command.arguments,
  }));
}
