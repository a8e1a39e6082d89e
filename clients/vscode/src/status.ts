/** The status bar item, and the menu that a click on it opens. */

import {
  commands,
  Disposable,
  type QuickPickItem,
  QuickPickItemKind,
  StatusBarAlignment,
  window,
} from "vscode";
import { proseEditor } from "./prose";
import type { Server, Status } from "./server";
import { showsPopup } from "./settings";
import { MODEL_SIZE } from "./setup";

const LEARNING = {
  on: "learning",
  paused: "paused",
  off: "not learning",
  excluded: "not learning here",
};

const count = (number: number, noun: string) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

function summary(status?: Status): string {
  if (!status) return "Foreword: not running";
  if (!status.enabled) return "Foreword: off";
  return `Foreword: ${LEARNING[status.learning]}, ${count(status.keysSaved, "key")} saved`;
}

const currentStatus = (server: Server) =>
  server.status(proseEditor()?.document).catch(() => undefined);

export function statusBar(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  item.name = "Foreword";
  item.command = "foreword.showStatus";
  item.text = "Foreword: starting";
  const refresh = async () => {
    if (!proseEditor()) return item.hide();
    item.show();
    item.text = summary(await currentStatus(server));
  };
  refresh();
  return Disposable.from(
    item,
    server.onDidChange(refresh),
    window.onDidChangeActiveTextEditor(refresh),
  );
}

interface Entry extends QuickPickItem {
  command?: [string, ...unknown[]];
}

const action = (label: string, name: string): Entry => ({ label, command: [`foreword.${name}`] });
const fact = (label: string, description: string): Entry => ({ label, description });

function neuralState({ neural, neuralInstalled, neuralAvailable }: Status): string {
  if (neural) return "on";
  if (!neuralAvailable) return "not available with this Python";
  return neuralInstalled ? "installed, but off" : "not installed";
}

function menu(status?: Status): Entry[] {
  if (!status) {
    return [action("Restart the server", "restartServer"), action("Set it up", "setUpServer")];
  }
  return [
    action(status.enabled ? "Switch off" : "Switch on", "toggleSuggestions"),
    action(status.learning === "paused" ? "Resume learning" : "Pause learning", "toggleLearning"),
    action(showsPopup() ? "Use ghost text" : "Use the popup", "toggleDisplay"),
    action("Add a word", "addOwnWord"),
    action("Forget a word", "forgetWord"),
    action("Learn my earlier writing", "learnEarlierWriting"),
    action("Add a language", "addLanguage"),
    ...(status.neuralAvailable && !status.neuralInstalled
      ? [action(`Install the larger model (${MODEL_SIZE})`, "installNeural")]
      : []),
    { label: "Settings", command: ["workbench.action.openSettings", "@id:foreword.*"] },
    { label: "", kind: QuickPickItemKind.Separator },
    fact("Learned", count(status.wordsLearned, "word")),
    fact("Model", `${status.model}, ${status.smoothing}`),
    fact("Neural model", neuralState(status)),
    fact("Profile", status.profile),
  ];
}

export async function showStatus(server: Server): Promise<void> {
  const status = await currentStatus(server);
  const choice = await window.showQuickPick(menu(status), { title: summary(status) });
  if (choice?.command) await commands.executeCommand(...choice.command);
}
