/**
 * Lets VS Code itself open the list that follows an accept.
 *
 * A list that an extension opens takes the focus, which may have gone to the Command Palette by
 * then. As an item's command, the same request runs at once and leaves the focus alone. But an item
 * has only one command, so the accept must then be recognised by its edit.
 */

import { type Command, type CompletionItem, Range, type TextDocumentChangeEvent } from "vscode";

export const OPEN_LIST = "editor.action.triggerSuggest";

let offered: { range: Range; text: string; command?: Command }[] = [];

export function chain(items: CompletionItem[]): void {
  offered = [];
  for (const item of items) {
    const { range, insertText: text, command, additionalTextEdits } = item;
    if (!(range instanceof Range) || typeof text !== "string") continue;
    // One character could as well be a key, and another edit would move this one.
    if ([...text].length === 1 || additionalTextEdits?.length) continue;
    offered.push({ range, text, command });
    item.command = { title: "", command: OPEN_LIST };
  }
}

/** The server's own command for the item that an edit has written, if it wrote one. */
export function acceptedBy({ contentChanges: [change], reason }: TextDocumentChangeEvent) {
  const items = offered;
  offered = [];
  if (!change || reason) return undefined;
  const written = change.text.replaceAll("\r\n", "\n");
  return items.find(({ range, text }) => text === written && range.isEqual(change.range))?.command;
}
