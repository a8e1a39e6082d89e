/** How the extension tells the user of a result or a fault. */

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
  window.showErrorMessage(asText(message), ...remedies, SHOW_LOG).then((choice?: Remedy) => {
    if (choice?.command) commands.executeCommand(choice.command, choice.argument);
    else if (choice) log.show();
  });
}

/** Nothing waits for it. */
export function inform(message: string): void {
  window.showInformationMessage(asText(message));
}

/** VS Code would make a link of `[a](command:b)` in a file's name. */
const asText = (message: string) => message.replaceAll("](", "] (");

export function reportingFaults(work: () => Promise<unknown>): Promise<unknown> {
  return work().catch((error) => wasCancelled(error) || complain(`Foreword: ${causeOf(error)}`));
}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

export const wasCancelled = (error: unknown) =>
  error instanceof Error && error.name === "AbortError";
