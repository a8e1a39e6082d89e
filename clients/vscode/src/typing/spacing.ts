/**
 * With `autoSpace`, takes back the space after an accepted word when a space, mark or Enter follows.
 *
 * The server offers this as formatting on type. VS Code has that switched off by default, and
 * drops the result if another key comes first.
 */

import {
  Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  WorkspaceEdit,
  workspace,
} from "vscode";
import { offerNext } from "./offers";

const ATTEMPTS = 10;

export class Spacing {
  /** The space in which the last edit ended, and whether that edit was an accept. */
  private space?: { document: TextDocument; offset: number; accepted: boolean };

  /** `keys` gives those that take the space back. */
  constructor(private readonly keys: () => string[]) {}

  noteAccept(): void {
    if (this.space) this.space.accepted = true;
  }

  noteEdit({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
    const [change] = contentChanges;
    const space = this.space;
    this.space = undefined;
    if (!change || reason || contentChanges.length > 1) return;
    const { text, rangeOffset } = change;
    if (text.endsWith(" ")) {
      this.space = { document, offset: rangeOffset + text.length - 1, accepted: false };
    }
    // Enter may bring indentation with it.
    const key = /^\r?\n/.test(text) ? "\n" : text;
    const follows = space?.document === document && rangeOffset === space.offset + 1;
    if (follows && space.accepted && this.keys().includes(key)) {
      removeSpace(document, space.offset, text);
    }
  }
}

/** VS Code refuses an edit that a further key has overtaken, so this may take several tries. */
async function removeSpace(document: TextDocument, offset: number, typed: string): Promise<void> {
  const at = (length: number) =>
    new Range(document.positionAt(offset), document.positionAt(offset + length));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (document.getText(at(1 + typed.length)) !== ` ${typed}`) return;
    const edit = new WorkspaceEdit();
    edit.delete(document.uri, at(1));
    if (await workspace.applyEdit(edit)) return typed === " " ? offerNext() : undefined;
  }
}
