// The writer at work in one field: tells the server what changed and who did it, and takes keys.

import type { Answer, FieldMessage, Item } from "../messages";
import { editBetween, positionAt, sharedStart } from "./edit";
import type { Field, Snapshot } from "./field";
import { RichEditor } from "./rich";
import { Suggestion } from "./suggestion";
import { Textarea } from "./textarea";
import { isSameText, TypedStretch } from "./typed";

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
/** These take back the space that the `autoSpace` setting adds. */
const CLOSING_KEYS = [...",.;:!?)]}”…", "Enter"];

export class Writing {
  private readonly port = chrome.runtime.connect();
  private readonly listeners = new AbortController();
  private readonly typed = new TypedStretch();
  private readonly field: Field;
  private readonly suggestion: Suggestion;
  private snapshot: Snapshot;
  /** What the last real key should insert. Any other change is the page's. */
  private expected?: { text: string; accepted?: Item };
  /** Only an answer with this id is shown. */
  private questionId = 0;
  private isComposing = false;
  private isAfterAutoSpace = false;

  constructor(readonly element: HTMLElement) {
    this.field =
      element instanceof HTMLTextAreaElement
        ? new Textarea(element)
        : new RichEditor(element, () => this.sync());
    this.suggestion = new Suggestion(element, this.field);
    this.snapshot = this.field.read();
    this.send({ kind: "open", text: this.snapshot.text });
    this.port.onMessage.addListener((answer: Answer) => {
      this.sync();
      if (answer.id === this.questionId) this.suggestion.show(answer);
    });
    this.port.onDisconnect.addListener(() => this.close());
    this.listen();
  }

  get isOpen(): boolean {
    return !this.listeners.signal.aborted;
  }

  /** The server then learns all that was typed, the last word too. */
  private closeAsSent(): void {
    this.send({ kind: "sent" });
    this.close();
  }

  close(): void {
    this.interrupt();
    this.listeners.abort();
    this.port.disconnect();
    this.suggestion.close();
    this.field.close();
  }

  /** The writer has turned to something else. */
  interrupt(): void {
    this.expected = undefined;
    this.isAfterAutoSpace = false;
    this.hide();
  }

  /** Reports any change since the last call, and asks for a suggestion if the writer made it. */
  sync(): void {
    if (this.isComposing || !this.isOpen) return;
    const [old, now] = [this.snapshot, this.field.read()];
    this.snapshot = now;
    if (now.text === old.text && now.start === old.start && now.end === old.end) return;
    this.hide();
    this.isAfterAutoSpace = false;
    if (now.text === old.text) return;
    const edit = editBetween(old, now);
    const cause = this.expected && isSameText(edit.text, this.expected.text) && this.expected;
    this.expected = undefined;
    if (!cause && !now.text.trim() && old.text.trim()) {
      this.closeAsSent(); // The page has emptied the field, as a chat does when it sends.
      return;
    }
    const range = { start: positionAt(old.text, edit.start), end: positionAt(old.text, edit.end) };
    const keys = cause && !cause.accepted ? [...edit.text].length : 0;
    this.send({ kind: "change", range, text: edit.text, keys });
    this.typed.apply(edit, Boolean(cause));
    if (!cause) return;
    if (cause.accepted) {
      this.send({ kind: "accepted", hint: cause.accepted.hint });
      this.isAfterAutoSpace = cause.text.endsWith(" ");
    }
    this.ask(false);
  }

  onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || MODIFIERS.includes(event.key)) return;
    if (this.takes(event)) {
      swallow(event);
      return;
    }
    const { key } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (this.isAfterAutoSpace && !isShortcut && CLOSING_KEYS.includes(key)) this.selectBack(1);
    this.interrupt();
    // Any other key may delete, as Backspace, Cut and Undo do, but not insert.
    const isCharacter = [...key].length === 1 && !isShortcut;
    this.expected = { text: key === "Enter" ? "\n" : isCharacter ? key : "" };
  }

  /** Acts on a key that is meant for Foreword. */
  private takes({ key, ctrlKey, altKey, metaKey, shiftKey, repeat }: KeyboardEvent): boolean {
    if (altKey || metaKey || shiftKey) return false;
    if (ctrlKey) return key === " " && this.ask(true);
    if (key === " " && this.isAfterAutoSpace) {
      this.isAfterAutoSpace = false;
      return true;
    }
    const item = this.suggestion.chosen;
    if (!item) return false;
    switch (key) {
      case "Tab":
        if (!repeat) this.accept(item); // A held Tab would pour out the profile.
        return true;
      case "Escape":
        this.hide();
        return true;
      case "ArrowDown":
        return this.suggestion.move(1);
      case "ArrowUp":
        return this.suggestion.move(-1);
      default:
        return false;
    }
  }

  private listen(): void {
    const options = { capture: true, signal: this.listeners.signal };
    const on = <Name extends keyof DocumentEventMap | keyof WindowEventMap>(
      name: Name,
      listener: (event: (DocumentEventMap & WindowEventMap)[Name]) => void,
    ) =>
      window.addEventListener(
        name,
        (event) => event.isTrusted && listener(event as never),
        options,
      );

    on("beforeinput", ({ inputType, data }) => {
      // After a dead key or Compose, the key's name is not its text.
      const isCharacter = inputType === "insertText" && data && [...data].length === 1;
      if (isCharacter && this.expected && !this.expected.accepted) this.expected.text = data;
    });
    on("compositionstart", () => {
      this.interrupt();
      this.isComposing = this.element.matches(":focus");
    });
    on("compositionupdate", ({ data }) => {
      if (this.isComposing) this.expected = { text: data };
    });
    // Chromium does not mark this event as trusted. A fake one only ends the silence early.
    window.addEventListener("compositionend", () => this.endComposition(), options);
    let isOnList = false;
    on("mousedown", (event) => {
      this.sync();
      const item = event.button === 0 && this.suggestion.itemAt(event.clientX, event.clientY);
      isOnList = Boolean(item);
      if (!item) return this.interrupt();
      swallow(event);
      this.accept(item);
    });
    on("click", (event) => {
      if (isOnList) swallow(event); // It would go to whatever lies under the list.
      isOnList = false;
    });
    for (const name of ["input", "keyup", "selectionchange"] as const) on(name, () => this.sync());
    for (const name of ["scroll", "resize"] as const) on(name, () => this.suggestion.draw());
    on("submit", ({ target }) => {
      if (target === this.element.closest("form")) this.closeAsSent();
    });
    on("pagehide", () => this.close());
    on("focusout", () => this.interrupt());
  }

  private endComposition(): void {
    this.isComposing = false;
    this.sync();
  }

  private ask(invoked: boolean): boolean {
    const { text, start, end } = this.snapshot;
    // An expanded field is showing the page's own list, as for mentions, and that needs Tab.
    if (start !== end || this.element.ariaExpanded === "true") return false;
    if (!this.typed.holdsContext(text, end)) return false;
    this.hide();
    this.send({ kind: "ask", id: this.questionId, position: positionAt(text, end), invoked });
    return true;
  }

  private accept(item: Item): void {
    const { text, end } = this.snapshot;
    const kept = sharedStart(text.slice(end - item.replaces, end), item.text, item.replaces);
    const inserted = item.text.slice(kept);
    this.hide();
    this.selectBack(item.replaces - kept);
    this.expected = { text: inserted, accepted: item };
    // Deprecated, but nothing else keeps both the undo history and the editors' own state.
    if (inserted || kept < item.replaces) document.execCommand("insertText", false, inserted);
    this.sync();
  }

  private selectBack(length: number): void {
    this.field.selectBack(length);
    this.sync();
  }

  private hide(): void {
    this.questionId++;
    this.suggestion.hide();
  }

  private send(message: FieldMessage): void {
    this.port.postMessage(message);
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
