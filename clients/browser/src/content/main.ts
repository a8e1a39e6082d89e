// Runs in every frame. Until the writer enters a field of prose, it only has two listeners.

import { focusedProse } from "./prose";
import { Writing } from "./writing";

let writing: Writing | undefined;

/** Keeps one document open: that of the field which the writer last entered. */
function follow(): Writing | undefined {
  if (writing?.isOpen && !writing.element.isConnected) writing.close();
  const element = focusedProse();
  if (!element) {
    writing?.interrupt();
    return undefined;
  }
  if (writing?.isOpen && writing.element === element) writing.sync();
  if (!writing?.isOpen || writing.element !== element) {
    writing?.close();
    // After the extension is reloaded or removed, its old scripts live on without an id.
    writing = chrome.runtime?.id ? new Writing(element) : undefined;
  }
  return writing;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.isTrusted) follow()?.onKeyDown(event);
}

/** Starts the server before the first key. */
function onFocusIn(event: FocusEvent): void {
  if (event.isTrusted && navigator.userActivation.isActive) follow();
}

function listen(): void {
  // Capturing on the window, from the start, puts these before all of the page's listeners.
  window.addEventListener("keydown", onKeyDown, true);
  window.addEventListener("focusin", onFocusIn, true);
}

listen();
// Editors fill their frames with document.open(), which erases all listeners.
new MutationObserver(() => {
  writing?.close();
  listen();
}).observe(document, { childList: true });
