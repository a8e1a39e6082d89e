/** How the extension tells the user of a fault. */

import { commands, window } from "vscode";
import { log } from "./programs";

export const SET_UP = { title: "Set Up", command: "foreword.setUpServer" };
export const RESTART = { title: "Restart", command: "foreword.restartServer" };
export const LOCATE = {
  title: "Give Its Path",
  command: "workbench.action.openSettings",
  argument: "foreword.serverPath",
};
const SHOW_LOG = { title: "Show Log" };

interface Remedy {
  title: string;
  command?: string;
  argument?: string;
}

/** Shown as an error, because a warning fades away with its buttons. Nothing waits for it. */
export function complain(message: string, ...remedies: Remedy[]): void {
  log.error(message);
  window.showErrorMessage(message, ...remedies, SHOW_LOG).then((choice?: Remedy) => {
    if (choice?.command) commands.executeCommand(choice.command, choice.argument);
    else if (choice) log.show();
  });
}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

export const wasCancelled = (error: unknown) =>
  error instanceof Error && error.name === "AbortError";
