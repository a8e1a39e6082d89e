// Finds the edit between two snapshots of a field.

import type { Position } from "../messages";
import type { Snapshot } from "./field";

/** `text` replaces the old text from `start` to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edit covers both selections, since "a" to "aa" does not say which letter is new. */
export function editBetween(old: Snapshot, now: Snapshot): Edit {
  let head = sharedStart(old.text, now.text, Math.min(old.start, now.start));
  const afterCaret = Math.min(old.text.length - old.end, now.text.length - now.end);
  let tail = sharedEnd(old.text, now.text, afterCaret);
  if (splitsPair(old.text, head)) head--;
  if (splitsPair(old.text, old.text.length - tail)) tail--;
  const text = now.text.slice(head, now.text.length - tail);
  return { start: head, end: old.text.length - tail, text };
}

export function sharedStart(a: string, b: string, most: number): number {
  if (a.slice(0, most) === b.slice(0, most)) return most;
  let length = 0;
  while (a[length] === b[length]) length++;
  return length;
}

function sharedEnd(a: string, b: string, most: number): number {
  if (a.slice(a.length - most) === b.slice(b.length - most)) return most;
  let length = 0;
  while (a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

/** Whether the offset is between the two UTF-16 units of one character. */
function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}

export function positionAt(text: string, offset: number): Position {
  let line = 0;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, character: offset - lineStart };
}
