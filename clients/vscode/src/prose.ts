/** Which documents Foreword serves. The server never sees the text of any other. */

import { posix } from "node:path";
import { type TextDocument, type TextEditor, Uri, window, workspace } from "vscode";
import markups from "../../../engine/foreword/data/markups.json";

const SOURCE_CONTROL = "vscode-scm";
const SUFFIXES = Object.values(markups).flatMap(({ suffixes }) => suffixes);

export const LANGUAGES = Object.values(markups).flatMap(({ languageIds }) => languageIds);

export const SELECTOR = [
  ...LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
  { language: "markdown", scheme: "vscode-notebook-cell" },
  { language: "scminput", scheme: SOURCE_CONTROL },
];

export function isProse({ languageId, uri }: TextDocument): boolean {
  if (!SELECTOR.some(({ language, scheme }) => language === languageId && scheme === uri.scheme)) {
    return false;
  }
  // VS Code also calls a file plain text when it merely knows no language for it, such as a.toml.
  const suffix = posix.extname(uri.path).toLowerCase();
  return languageId !== "plaintext" || !suffix || SUFFIXES.includes(suffix);
}

export const isCommitBox = ({ uri }: TextDocument) => uri.scheme === SOURCE_CONTROL;

export const isHtml = ({ languageId }: TextDocument) =>
  markups.html.languageIds.includes(languageId);

/** The Source Control box is placed in its repository, so that `learning.exclude` covers it. */
export function serverUri(uri: Uri): string {
  const root = uri.scheme === SOURCE_CONTROL && new URLSearchParams(uri.query).get("rootUri");
  const path = root && posix.join(Uri.parse(root).path, uri.path);
  return (path ? uri.with({ path, query: "" }) : uri).toString();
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
