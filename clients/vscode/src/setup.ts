/** The commands that download something. */

import { window } from "vscode";
import type { Installation } from "./installation";
import { complain, inform, SET_UP } from "./messages";
import { showJob } from "./programs";
import type { Server } from "./server";
import { change, serverPath, serverSettings } from "./settings";

export const MODEL_SIZE = "270 MB";

export async function setUpServer(server: Server, installation: Installation): Promise<void> {
  if (serverPath()) throw new Error("Clear the setting foreword.serverPath first.");
  await showJob("Setting up Foreword's server", (job) => installation.install(job));
  await server.restart();
  window.setStatusBarMessage("Foreword's server is set up.", 10_000);
}

async function confirm(question: string, detail: string, yes: string): Promise<boolean> {
  return (await window.showInformationMessage(question, { modal: true, detail }, yes)) === yes;
}

export async function offerNeural(server: Server): Promise<void> {
  if (!(await server.status()).neuralAvailable) {
    const cause = "The neural model needs ONNX Runtime, which the server's Python does not have.";
    const remedy = "With uv or Python 3.13 installed, Set Up makes a copy of the server that does.";
    return serverPath() ? complain(cause) : complain(`${cause} ${remedy}`, SET_UP);
  }
  const detail = `This downloads SmolLM2-135M (${MODEL_SIZE}) from Hugging Face. Your text stays on this machine.`;
  if (await confirm("Install Foreword's neural model?", detail, "Install")) {
    await installNeural(server);
  }
}

export async function installNeural(server: Server): Promise<void> {
  await showJob("Installing Foreword's neural model", (job) =>
    server.runCommandLine(job, "neural", "install"),
  );
  // The running server takes up the model by itself, unless a setting has switched it off.
  if (!(await server.status()).neural) await change("neural.enabled", true);
  if ((await server.status()).neural) inform("Foreword's neural model is on.");
  else complain("Foreword's neural model is installed, but the server could not load it.");
}

export async function addLanguage(server: Server, installation: Installation): Promise<void> {
  if (!serverPath() && (await installation.lacksLanguages())) {
    const detail = "Foreword needs them for any language but English. They come from PyPI, once.";
    if (!(await confirm("Download the word lists (60 MB)?", detail, "Download"))) return;
    await showJob("Installing Foreword's word lists", (job) => installation.addLanguages(job));
  }
  const listing = await showJob("Listing Foreword's languages", (job) =>
    server.runCommandLine(job, "language", "list"),
  );
  const codes = (heading: string) =>
    listing.match(new RegExp(`^${heading}: (.*)`, "m"))?.[1]?.split(", ") ?? [];
  const names = new Intl.DisplayNames("en", { type: "language" });
  const choices = codes("Available")
    .filter((code) => code !== "en" && !codes("Added").includes(code))
    .map((code) => ({ label: names.of(code) ?? code, description: code }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const options = { placeHolder: "The language to add", matchOnDescription: true };
  const choice = await window.showQuickPick(choices, options);
  if (!choice) return;
  const output = await showJob(`Adding ${choice.label}`, (job) =>
    server.runCommandLine(job, "language", "add", choice.description),
  );
  const pinned = serverSettings().model && "Clear the setting foreword.model to use it.";
  inform(`Foreword has added ${choice.label}. ${pinned || output.split("\n").at(-1)}`);
}
