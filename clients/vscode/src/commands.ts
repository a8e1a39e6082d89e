/** The palette's commands. The client library registers the server's own commands. */

import {
  commands,
  type Disposable,
  type TextEditor,
  ViewColumn,
  type WebviewPanel,
  window,
} from "vscode";
import { learnEarlierWriting } from "./history";
import type { Installation } from "./installation";
import { inform, reportingFaults } from "./messages";
import { proseEditor } from "./prose";
import type { Server } from "./server";
import { change, showsPopup } from "./settings";
import { addLanguage, offerNeural, setUpServer } from "./setup";
import { showStatus } from "./status";
import { takeWord } from "./typing/ghost";

const WORD = /[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*/u;

let explanation: WebviewPanel | undefined;

export function registerCommands(server: Server, installation: Installation): Disposable[] {
  const handlers: Record<string, () => Promise<unknown>> = {
    showStatus: () => showStatus(server),
    toggleSuggestions: async () => change("enabled", !(await server.status()).enabled),
    toggleDisplay: () => change("display", showsPopup() ? "ghostText" : "popup"),
    toggleLearning: () => toggleLearning(server),
    addOwnWord: () => addOwnWord(server),
    removeOwnWord: () => removeOwnWord(server),
    forgetWord: () => forgetWord(server),
    allowWord: () => allowWord(server),
    learnThisFile: () => learnThisFile(server),
    learnEarlierWriting: () => learnEarlierWriting(server),
    explainSuggestions: () => explainSuggestions(server),
    installNeural: () => offerNeural(server),
    addLanguage: () => addLanguage(server, installation),
    setUpServer: () => setUpServer(server, installation),
    restartServer: () => server.restart(),
    takeWord,
  };
  return Object.entries(handlers).map(([name, handler]) =>
    commands.registerCommand(`foreword.${name}`, () => reportingFaults(handler)),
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

async function addOwnWord(server: Server): Promise<void> {
  const word = await askForWord("The word to offer, with exactly these capitals");
  if (!word) return;
  await server.execute("addWord", word);
  inform("Foreword has added the word, for all your editors.");
}

async function removeOwnWord(server: Server): Promise<void> {
  const word = await askForWord("The word to remove from those that you have added");
  if (!word) return;
  await server.execute("removeWord", word);
  inform("The word is off your list in config.toml.");
}

async function forgetWord(server: Server): Promise<void> {
  const word = await askForWord("The word to remove from your profile, and never to offer again");
  if (!word) return;
  const wasKnown = await server.execute<boolean>("forget", word);
  inform(
    wasKnown
      ? "Foreword has forgotten the word."
      : "Foreword did not know that word, and will not learn it.",
  );
}

async function allowWord(server: Server): Promise<void> {
  const word = await askForWord("The forgotten word to learn and offer again");
  if (!word) return;
  await server.execute("allow", word);
  inform("Foreword may offer the word again.");
}

async function learnThisFile(server: Server): Promise<void> {
  const words = await server.execute<number>("learnFile", requireEditor().document.uri.toString());
  inform(
    words > 0
      ? `Foreword has learned ${words.toLocaleString()} words from this file.`
      : "Foreword found nothing new to learn in this file.",
  );
}

async function explainSuggestions(server: Server): Promise<void> {
  const { document, selection } = requireEditor();
  const { line, character } = selection.active;
  const page = await server.execute<string>("explain", `${document.uri}`, { line, character });
  if (explanation) explanation.reveal(explanation.viewColumn, true);
  else {
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    explanation = window.createWebviewPanel("foreword.explanation", "Suggestions", beside);
    explanation.onDidDispose(() => {
      explanation = undefined;
    });
  }
  explanation.webview.html = page;
}
