/** One connection to one server process. */

import { type TextDocument, Uri } from "vscode";
import {
  CloseAction,
  DocumentOnTypeFormattingRequest,
  type DynamicFeature,
  ErrorAction,
  ExecuteCommandRequest,
  type InitializeParams,
  LanguageClient,
  type Middleware,
  type StaticFeature,
} from "vscode-languageclient/node";
import { log, processOptions } from "./programs";
import { isCommitBox, isProse, proseEditor, proseWithTextOf, SELECTOR, serverUri } from "./prose";
import { SECTION, serverSettings } from "./settings";
import { acceptedBy } from "./typing/chain";
import { Composition } from "./typing/composition";
import { forgetList } from "./typing/list";
import {
  noteEdit,
  offerNext,
  provideCompletionItem,
  provideInlineCompletionItems,
} from "./typing/offers";
import { Spacing } from "./typing/spacing";

const ACCEPTED = "foreword.accepted";

export class Client extends LanguageClient {
  readonly composition = new Composition((state) => this.tell("foreword/composing", state));
  readonly spacing = new Spacing(() => {
    const keys = this.initializeResult?.capabilities.documentOnTypeFormattingProvider;
    return keys ? [keys.firstTriggerCharacter, ...(keys.moreTriggerCharacter ?? [])] : [];
  });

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
        uriConverters: { code2Protocol: serverUri, protocol2Code: (uri) => Uri.parse(uri) },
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
    this.onDidChangeState(forgetList);
  }

  sendSettings(): void {
    this.tell("workspace/didChangeConfiguration", { settings: { [SECTION]: serverSettings() } });
  }

  /** The server does not see a file such as `.env`, so it must be told of a Save As to one. */
  reportSaveAs(saved: TextDocument): void {
    if (isProse(saved)) return;
    for (const { uri } of proseWithTextOf(saved)) {
      this.tell("foreword/savedAs", { uri: serverUri(uri), newUri: saved.uri.toString() });
    }
  }

  /** Call it after the accept's edit has been sent, so that the server gets the two in order. */
  accepted(hint: unknown[] | undefined, { isListOpening = false } = {}): void {
    this.composition.end();
    const params = { command: ACCEPTED, arguments: hint };
    this.sendRequest(ExecuteCommandRequest.type, params).catch((error) => log.warn(error));
    this.spacing.noteAccept();
    offerNext({ isListOpening });
  }

  private tell(method: string, params: object): void {
    if (this.isRunning()) this.sendNotification(method, params).catch((error) => log.warn(error));
  }

  /** Logs only: the library would show several messages for one fault, and none with a remedy. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** `Spacing` does the server's formatting on type, which would displace other formatters. */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    const method = "registrationType" in feature && feature.registrationType.method;
    if (method !== DocumentOnTypeFormattingRequest.method) super.registerFeature(feature);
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
        const sent = client().composition.around(event, () => next(event));
        const isWritten = document === proseEditor()?.document || isCommitBox(document);
        if (isWritten && event.contentChanges.length > 0) {
          noteEdit(event);
          client().spacing.noteEdit(event);
          const command = acceptedBy(event);
          if (command) client().accepted(command.arguments, { isListOpening: true });
        }
        return sent;
      }),
    // VS Code asks for no list during a composition, and accepts nothing.
    provideCompletionItem: (...request) => {
      client().composition.end();
      return provideCompletionItem(...request);
    },
    provideInlineCompletionItems,
    executeCommand: (command, args, next) =>
      command === ACCEPTED ? client().accepted(args) : next(command, args),
    workspace: {
      configuration: ({ items }) =>
        items.map(({ section }) => (section === SECTION ? serverSettings() : null)),
      didChangeConfiguration: async () => client().sendSettings(),
    },
  };
}
