/**
 * Tells the server while an input method is composing, so that it learns nothing half-made.
 *
 * VS Code has no event for this, and taking over its `compositionStart` command would break the
 * Vim emulators that do the same. But each step of a composition replaces exactly what the step
 * before wrote, which plain typing never does. The first step looks like a key: that one is safe
 * because the server leaves the word at the cursor alone.
 */

import { commands, type TextDocument, type TextDocumentChangeEvent } from "vscode";
import { serverUri } from "../prose";

export class Composition {
  private written?: { document: TextDocument; offset: number; length: number };
  private composingIn?: TextDocument;

  constructor(private readonly tell: (state: { uri: string; active: boolean }) => void) {}

  /** Sends an edit, and tells the server before it if the edit is part of a composition. */
  around(event: TextDocumentChangeEvent, send: () => Promise<void>): Promise<void> {
    const { document, contentChanges } = event;
    // With several cursors, the last change is the earliest, which the others do not move.
    const change = contentChanges.at(-1);
    const continues =
      !event.reason &&
      this.written?.document === document &&
      this.written.offset === change?.rangeOffset &&
      this.written.length === change.rangeLength &&
      change.text !== "";
    if (continues && !this.composingIn) {
      this.composingIn = document;
      this.tell({ uri: serverUri(document.uri), active: true });
    } else if (continues) {
      // VS Code leaves the last list up, and a word from it would garble the composition. One
      // replacement is no proof yet: accepting a word after a single letter looks the same.
      commands.executeCommand("hideSuggestWidget");
    }
    const sent = send();
    if (!continues) this.end();
    this.written = change?.text
      ? { document, offset: change.rangeOffset, length: change.text.length }
      : undefined;
    return sent;
  }

  /** No edit shows that a composition is over. Call this on events that only follow one. */
  end(): void {
    if (this.composingIn) this.tell({ uri: serverUri(this.composingIn.uri), active: false });
    this.composingIn = undefined;
  }
}
