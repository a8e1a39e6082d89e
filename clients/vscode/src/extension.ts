import { type ExtensionContext, type TextDocument, window, workspace } from "vscode";
import { registerCommands } from "./commands";
import { Installation } from "./installation";
import { isCommitBox, isProse, LANGUAGES } from "./prose";
import { Server } from "./server";
import { statusBar } from "./status";
import { setContext } from "./typing/list";
import { setAwaiting } from "./typing/offers";
import { welcome } from "./welcome";

let stop: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const installation = new Installation(context);
  const server = new Server(installation);
  // A window of code needs no server, though it has plain-text boxes and an empty commit message.
  const startFor = (document: TextDocument) =>
    isProse(document) && (!isCommitBox(document) || document.getText()) && server.ensureStarted();
  context.subscriptions.push(
    statusBar(server),
    welcome(server, context.globalState),
    ...registerCommands(server, installation),
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeTextDocument(
      ({ document }) => isCommitBox(document) && startFor(document),
    ),
    // The move that an accept makes has no kind.
    window.onDidChangeTextEditorSelection(({ kind }) => kind && setAwaiting(false)),
    workspace.onDidSaveTextDocument((document) => server.saved(document)),
    window.onDidChangeActiveTextEditor(() => server.focusMoved()),
    window.onDidChangeWindowState(({ focused }) => focused || server.focusMoved()),
    workspace.onDidGrantWorkspaceTrust(() => server.sendSettings()),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("foreword.serverPath")) server.restartIfMoved();
    }),
  );
  setContext("languages", LANGUAGES);
  workspace.textDocuments.forEach(startFor);
  stop = () => server.stop();
}

/** VS Code waits for this, so the server can store what it has just learned. */
export async function deactivate(): Promise<void> {
  await stop?.();
}
