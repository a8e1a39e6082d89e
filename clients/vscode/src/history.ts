/** Learns the writer's earlier writing, with `foreword profile learn`. */

import { window } from "vscode";
import { causeOf, inform } from "./messages";
import { showJob } from "./programs";
import type { Server } from "./server";
import { serverSettings } from "./settings";

// One dialog cannot offer both files and folders on Windows or Linux.
const SOURCES = [
  { label: "Files", detail: "Documents, saved mail or a mailbox (mbox)", isFolder: false },
  { label: "A folder", detail: "Its documents and mail, or your commit messages", isFolder: true },
];

/** The settings that limit learning. The command line would see only those of config.toml. */
const LIMITS = ["learning.exclude", "personal.maxEntries"];

export async function learnEarlierWriting(server: Server): Promise<void> {
  const placeHolder = "Where is your earlier writing? Sent mail teaches the most.";
  const source = await window.showQuickPick(SOURCES, { placeHolder });
  if (!source) return;
  const chosen = await window.showOpenDialog({
    title: "Learn My Earlier Writing",
    openLabel: "Learn",
    canSelectFiles: !source.isFolder,
    canSelectFolders: source.isFolder,
    canSelectMany: true,
  });
  if (!chosen) return;

  const paths = chosen.map(({ fsPath }) => fsPath);
  const learn = (...options: string[]) =>
    showJob("Learning your earlier writing", (job) =>
      server.runCommandLine(job, "profile", "learn", ...limits(), ...options, ...paths),
    );
  const summary = await learn().catch(async (error) => {
    if (!causeOf(error).includes("--from")) throw error;
    const addresses = await askForAddresses();
    return addresses && learn(...addresses.map((address) => `--from=${address}`));
  });
  if (summary) inform(`Foreword: ${summary}`);
}

function limits(): string[] {
  return Object.entries(serverSettings())
    .filter(([key]) => LIMITS.includes(key))
    .map(([key, value]) => `--set=${key}=${JSON.stringify(value)}`);
}

async function askForAddresses(): Promise<string[] | undefined> {
  const answer = await window.showInputBox({
    prompt: "Several people wrote these messages. Give your address, to learn only yours.",
    placeHolder: "you@example.org, you@work.example",
    ignoreFocusOut: true,
    validateInput: (text) => (text.includes("@") ? undefined : "An address has an @ in it."),
  });
  return answer?.split(/[\s,]+/).filter((address) => address.includes("@"));
}
