/** Which documents Foreword serves. The server never sees the text of any other. */

import { posix } from "node:path";
import { type TextDocument, type TextEditor, window, workspace } from "vscode";

export const LANGUAGES = ["markdown", "plaintext", "latex", "restructuredtext", "git-commit"];
const SCHEMES = ["file", "untitled"];

// VS Code also calls a file plain text when it merely knows no language for it, such as a.toml.
const PLAIN_TEXT_SUFFIXES = ["", ".txt", ".text", ".eml"];

export const SELECTOR = LANGUAGES.flatMap((language) =>
  SCHEMES.map((scheme) => ({ language, scheme })),
);

export function isProse({ languageId, uri }: TextDocument): boolean {
  if (!LANGUAGES.includes(languageId) || !SCHEMES.includes(uri.scheme)) return false;
  const suffix = posix.extname(uri.path).toLowerCase();
  return languageId !== "plaintext" || PLAIN_TEXT_SUFFIXES.includes(suffix);
}

export function proseEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && isProse(editor.document) ? editor : undefined;
}

/** The open prose that has this document's text, white space aside: the source of a Save As. */
export function proseWithTextOf(saved: TextDocument): TextDocument[] {
  const content = (document: TextDocument) => document.getText().replace(/\s+/g, "");
  const text = content(saved);
  return workspace.textDocuments.filter((each) => isProse(each) && text && content(each) === text);
}
