/** The two commands that download something. */

import { window } from "vscode";
import type { Installation } from "./installation";
import { causeOf } from "./messages";
import { job } from "./programs";
import type { Server } from "./server";
import { change, serverPath } from "./settings";

export async function setUpServer(server: Server, installation: Installation): Promise<void> {
  if (serverPath()) throw new Error("Clear the setting foreword.serverPath first.");
  await job("Setting up Foreword's server", (run) => installation.install(run));
  await server.restart();
  window.showInformationMessage("Foreword is ready. Start typing, and accept a word with Tab.");
}

export async function installNeural(server: Server, installation: Installation): Promise<void> {
  const detail =
    "This downloads SmolLM2-135M (270 MB) from Hugging Face, and the Python packages that run " +
    "it. Your text stays on this machine.";
  const question = "Install Foreword's neural model?";
  if (!(await window.showInformationMessage(question, { modal: true, detail }, "Install"))) return;

  await job("Installing Foreword's neural model", async (run) => {
    const installModel = async () => {
      const program = await server.program();
      if (!program) throw new Error("Run “Foreword: Set Up the Server” first.");
      await run(program, "neural", "install");
    };
    await installModel().catch(async (error) => {
      // The user's own Python environment is not ours to change, so the extra goes into a copy.
      if (serverPath() || !causeOf(error).includes("[neural]")) throw error;
      await installation.install(run, { neural: true });
      await installModel();
    });
  });
  await server.restart();
  await change("neural.enabled", true);
  window.showInformationMessage("Foreword's neural model is on.");
}
