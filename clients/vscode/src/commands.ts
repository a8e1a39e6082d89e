/** The palette's commands. The client library registers the server's own commands. */

import { commands, type Disposable, type TextEditor, ViewColumn, window } from "vscode";
import type { Installation } from "./installation";
import { causeOf, complain, wasCancelled } from "./messages";
import { proseEditor } from "./prose";
import type { Server } from "./server";
import { change, showsGhostText } from "./settings";
import { installNeural, setUpServer } from "./setup";
import { showStatus } from "./status";

const WORD = /[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*/u;

export function registerCommands(server: Server, installation: Installation): Disposable[] {
  const handlers: Record<string, () => Promise<unknown>> = {
    showStatus: () => showStatus(server),
    toggleSuggestions: async () => change("enabled", !(await server.status()).enabled),
    toggleDisplay: () => change("display", showsGhostText() ? "popup" : "ghostText"),
    toggleLearning: () => toggleLearning(server),
    forgetWord: () => forgetWord(server),
    allowWord: () => allowWord(server),
    learnThisFile: () => learnThisFile(server),
    explainSuggestions: () => explainSuggestions(server),
    installNeural: () => installNeural(server, installation),
    setUpServer: () => setUpServer(server, installation),
    restartServer: () => server.restart(),
  };
  return Object.entries(handlers).map(([name, handler]) =>
    commands.registerCommand(`foreword.${name}`, () =>
      handler().catch((error) => wasCancelled(error) || complain(`Foreword: ${causeOf(error)}`)),
    ),
  );
}

function requireEditor(): TextEditor {
  const editor = proseEditor();
  if (!editor) throw new Error("Put the cursor in a prose file first.");
  return editor;
}

async function toggleLearning(server: Server): Promise<void> {
  const { learning } = await server.status();
  await server.execute(learning === "paused" ? "resume" : "pause");
}

/** Asks for a word. The default is the selection, or else the word at the cursor. */
async function askForWord(prompt: string): Promise<string | undefined> {
  const editor = proseEditor();
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active, WORD)
    : editor?.selection;
  const value = range && editor?.document.getText(range);
  return (await window.showInputBox({ prompt, value }))?.trim();
}

async function forgetWord(server: Server): Promise<void> {
  const word = await askForWord("The word to remove from your profile, and never to offer again");
  if (!word) return;
  await server.execute("forget", word);
  window.showInformationMessage("Foreword has forgotten the word.");
}

async function allowWord(server: Server): Promise<void> {
  const word = await askForWord("The forgotten word to learn and offer again");
  if (!word) return;
  await server.execute("allow", word);
  window.showInformationMessage("Foreword may offer the word again.");
}

async function learnThisFile(server: Server): Promise<void> {
  const words = await server.execute<number>("learnFile", requireEditor().document.uri.toString());
  window.showInformationMessage(
    words > 0
      ? `Foreword has learned ${words.toLocaleString()} words from this file.`
      : "Foreword found nothing new to learn in this file.",
  );
}

async function explainSuggestions(server: Server): Promise<void> {
  const { document, selection } = requireEditor();
  const { line, character } = selection.active;
  const page = await server.execute<string>("explain", `${document.uri}`, { line, character });
  const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
  window.createWebviewPanel("foreword.explanation", "Suggestions", beside).webview.html = page;
}
