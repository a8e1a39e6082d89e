/** Takes ghost text a word at a time. VS Code's own command counts a space as a word. */

import { commands, workspace } from "vscode";

let presses = Promise.resolve();

/** Presses take turns, so that two quick ones take two words. */
export function takeWord(): Promise<void> {
  presses = presses.then(takeUpToWordEnd, takeUpToWordEnd);
  return presses;
}

async function takeUpToWordEnd(): Promise<void> {
  let taken: string;
  do taken = await takePiece();
  while (/^\s+$/.test(taken));
}

async function takePiece(): Promise<string> {
  let taken = "";
  const listener = workspace.onDidChangeTextDocument(({ contentChanges }) => {
    taken += contentChanges[0]?.text ?? "";
  });
  try {
    await commands.executeCommand("editor.action.inlineSuggest.acceptNextWord");
  } finally {
    listener.dispose();
  }
  return taken;
}
