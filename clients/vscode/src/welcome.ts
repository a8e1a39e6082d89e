/** Two offers, each made only once. The status menu keeps them both at hand. */

import { commands, type Disposable, type Memento, window } from "vscode";
import { reportingFaults } from "./messages";
import type { Server } from "./server";
import { installNeural, MODEL_SIZE } from "./setup";

export function welcome(server: Server, made: Memento): Disposable {
  const offerOnce = async (name: string, message: string, yes: string, act: () => unknown) => {
    if (made.get(name)) return;
    made.update(name, true);
    if ((await window.showInformationMessage(message, yes, "Not Now")) === yes) await act();
  };
  return server.onDidStart(() =>
    reportingFaults(async () => {
      const status = await server.status().catch(() => undefined);
      if (!status?.enabled) return;
      const learning = offerOnce(
        "offeredLearning",
        "Foreword is ready: Tab takes a suggestion. It can also learn your phrasing from sent mail or documents.",
        "Learn My Earlier Writing",
        () => commands.executeCommand("foreword.learnEarlierWriting"),
      );
      if (status.neuralAvailable && !status.neuralInstalled) {
        await offerOnce(
          "offeredNeural",
          `Foreword suggests better with a larger model, a ${MODEL_SIZE} download from Hugging Face. Your text stays on this machine.`,
          "Install the Model",
          () => installNeural(server),
        );
      }
      await learning;
    }),
  );
}
