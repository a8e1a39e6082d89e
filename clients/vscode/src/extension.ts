import { commands, type ExtensionContext, window, workspace } from "vscode";
import { registerCommands } from "./commands";
import { Installation } from "./installation";
import { isProse, LANGUAGES } from "./prose";
import { Server } from "./server";
import { statusBar } from "./status";

// The neural model is switched on just after a copy of the server has been set up for it.
const MOVE_THE_SERVER = ["foreword.serverPath", "foreword.neural.enabled"];

let stop: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const installation = new Installation(context);
  const server = new Server(installation);
  context.subscriptions.push(
    statusBar(server),
    ...registerCommands(server, installation),
    workspace.onDidOpenTextDocument((document) => isProse(document) && server.ensureStarted()),
    workspace.onDidSaveTextDocument((document) => server.saved(document)),
    window.onDidChangeActiveTextEditor(() => server.focusMoved()),
    window.onDidChangeWindowState(({ focused }) => focused || server.focusMoved()),
    workspace.onDidGrantWorkspaceTrust(() => server.sendSettings()),
    workspace.onDidChangeConfiguration((event) => {
      if (MOVE_THE_SERVER.some((key) => event.affectsConfiguration(key))) server.restartIfMoved();
    }),
  );
  commands.executeCommand("setContext", "foreword.languages", LANGUAGES);
  // VS Code activates us for its own plain-text boxes too. A window of code needs no server.
  if (workspace.textDocuments.some(isProse)) server.ensureStarted();
  stop = () => server.stop();
}

/** VS Code waits for this, so the server can store what it has just learned. */
export async function deactivate(): Promise<void> {
  await stop?.();
}
