// What the parts of the extension tell each other.

/** As in LSP. Columns count UTF-16 units, as JavaScript does. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** `invoked` means that the writer asked for the list. */
export type Question = { kind: "ask"; id: number; position: Position; invoked: boolean };

/** From a page, on a port that lasts as long as one field's document is open. */
export type FieldMessage =
  | { kind: "open"; text: string }
  | { kind: "change"; range: Range; text: string; keys: number }
  | { kind: "accepted"; hint: unknown[] }
  | { kind: "sent" }
  | Question;

export interface Item {
  label: string;
  /** Replaces the `replaces` characters before the caret. */
  text: string;
  replaces: number;
  /** The arguments of `foreword.accepted`. */
  hint: unknown[];
}

export type Display = "ghost" | "list";

export interface Answer {
  id: number;
  display: Display;
  items: Item[];
}

export interface Status {
  enabled: boolean;
  learning: "on" | "paused" | "off" | "excluded";
  keysSaved: number;
  wordsLearned: number;
}

/** From the toolbar's popup. `site` is empty on a page that is no web site. */
export interface PopupRequest {
  site: string;
  enable?: boolean;
  pause?: boolean;
  display?: Display;
}

/** `status` is missing if the server cannot be reached, and `message` then says why. */
export interface PopupReply {
  status?: Status;
  display: Display;
  message: string;
}

/** The host name in a web address, or else "". */
export function siteOf(address = ""): string {
  return /^https?:/.test(address) ? new URL(address).hostname : "";
}
