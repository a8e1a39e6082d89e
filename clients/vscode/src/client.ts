/** One connection to one server process. */

import type { TextDocument } from "vscode";
import {
  CloseAction,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  type Middleware,
} from "vscode-languageclient/node";
import { Composition } from "./composition";
import { outdateList, trackList, trueContext } from "./list";
import { log, processOptions } from "./programs";
import { isProse, proseEditor, proseWithTextOf, SELECTOR } from "./prose";
import { SECTION, serverSettings, showsGhostText } from "./settings";

export class Client extends LanguageClient {
  readonly composition = new Composition((state) => this.tell("foreword/composing", state));

  constructor(
    readonly program: string,
    onClosed: () => void,
  ) {
    super(
      "foreword",
      "Foreword",
      { command: program, args: ["serve"], options: processOptions() },
      {
        documentSelector: SELECTOR,
        outputChannel: log,
        synchronize: { configurationSection: SECTION },
        middleware: middleware(() => this),
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            onClosed();
            return { action: CloseAction.DoNotRestart };
          },
        },
      },
    );
  }

  sendSettings(): void {
    this.tell("workspace/didChangeConfiguration", { settings: { [SECTION]: serverSettings() } });
  }

  /** The server does not see a file such as `.env`, so it must be told of a Save As to one. */
  reportSaveAs(saved: TextDocument): void {
    if (isProse(saved)) return;
    for (const { uri } of proseWithTextOf(saved)) {
      this.tell("foreword/savedAs", { uri: uri.toString(), newUri: saved.uri.toString() });
    }
  }

  private tell(method: string, params: object): void {
    if (this.isRunning()) this.sendNotification(method, params).catch((error) => log.warn(error));
  }

  /** Logs only: the library would show several messages for one fault, and none with a remedy. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { forewordStatus: true };
  }
}

function middleware(client: () => Client): Middleware {
  const ifProse = async (document: TextDocument, next: (document: TextDocument) => unknown) => {
    if (isProse(document)) await next(document);
  };
  return {
    didOpen: ifProse,
    didSave: ifProse,
    didClose: ifProse,
    didChange: (event, next) =>
      ifProse(event.document, (document) => {
        if (document === proseEditor()?.document) outdateList(event);
        return client().composition.around(event, () => next(event));
      }),
    // VS Code asks for no list during a composition, and accepts nothing.
    provideCompletionItem: (document, position, context, token, next) => {
      client().composition.end();
      const wanted = isProse(document) && !showsGhostText();
      return trackList(wanted ? next(document, position, trueContext(context), token) : null);
    },
    executeCommand: (command, args, next) => {
      client().composition.end();
      return next(command, args);
    },
    provideInlineCompletionItems: (document, position, context, token, next) =>
      isProse(document) && showsGhostText() ? next(document, position, context, token) : null,
    workspace: {
      configuration: ({ items }) =>
        items.map(({ section }) => (section === SECTION ? serverSettings() : null)),
      didChangeConfiguration: async () => client().sendSettings(),
    },
  };
}
