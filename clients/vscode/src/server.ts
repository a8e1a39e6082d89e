/** Finds, starts and stops the server, with one message when it is missing or dies. */

import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { setTimeout } from "node:timers/promises";
import { EventEmitter, type TextDocument } from "vscode";
import { Client } from "./client";
import type { Installation } from "./installation";
import { causeOf, complain, LOCATE, RESTART, SET_UP } from "./messages";
import { findPrograms, type Job, log } from "./programs";
import { serverUri } from "./prose";
import { serverPath } from "./settings";

const START_MS = 15_000;
const PATH_TYPED_MS = 3000;

export interface Status {
  enabled: boolean;
  learning: "on" | "paused" | "off" | "excluded";
  keysSaved: number;
  wordsLearned: number;
  smoothing: string;
  model: string;
  neural: boolean;
  neuralInstalled: boolean;
  neuralAvailable: boolean;
  profile: string;
}

const chosenPath = () => serverPath().replace(/^~(?=[\\/])/, homedir());

export class Server {
  private client?: Client;
  private restarts?: Promise<void>;
  private starting?: Promise<void>;
  private readonly changed = new EventEmitter<void>();
  /** Fires when the server starts, dies, or has a new status. */
  readonly onDidChange = this.changed.event;
  private readonly started = new EventEmitter<void>();
  readonly onDidStart = this.started.event;

  constructor(private readonly installation: Installation) {}

  /** Losing the focus commits whatever an input method was composing. */
  focusMoved(): void {
    this.client?.composition.end();
  }

  private async program(): Promise<string | undefined> {
    return (
      chosenPath() || (await this.installation.program()) || (await findPrograms("foreword"))[0]
    );
  }

  /** Long jobs are the same program in a process of their own. Gives what it prints. */
  async runCommandLine(job: Job, ...args: string[]): Promise<string> {
    const program = await this.program();
    if (!program) throw new Error("Run “Foreword: Set Up the Server” first.");
    return job.runShowingStages(program, ...args);
  }

  /** Starts the server only once: after a failure, the user decides when to try again. */
  async ensureStarted(): Promise<void> {
    await (this.restarts ?? this.restart());
  }

  /** Restarts take turns, so that there are never two servers. */
  restart(): Promise<void> {
    this.restarts = Promise.resolve(this.restarts)
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error) => complain(`Foreword could not start: ${causeOf(error)}`, RESTART));
    return this.restarts;
  }

  /** Follows a new `serverPath`. One that names no file may be half-typed, and has to stand first. */
  async restartIfMoved(): Promise<void> {
    const path = chosenPath();
    const found = await stat(path).catch(() => undefined);
    if (path && !found?.isFile()) await setTimeout(PATH_TYPED_MS);
    if (!this.restarts || path !== chosenPath()) return;
    await this.restarts;
    if ((await this.program()) !== this.client?.program) await this.restart();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // The library cannot stop a client that is still starting, and its commands would clash.
    if (client) await Promise.race([this.starting, setTimeout(START_MS)]);
    await client?.dispose().catch((error) => log.warn(causeOf(error)));
  }

  async execute<T>(command: string, ...args: unknown[]): Promise<T> {
    await this.ensureStarted();
    if (!this.client) {
      throw new Error("The server is not running. Run “Foreword: Restart the Server”.");
    }
    const params = { command: `foreword.${command}`, arguments: args };
    return this.client.sendRequest("workspace/executeCommand", params);
  }

  sendSettings(): void {
    this.client?.sendSettings();
  }

  saved(document: TextDocument): void {
    this.client?.reportSaveAs(document);
  }

  status(document?: TextDocument): Promise<Status> {
    return document ? this.execute("status", serverUri(document.uri)) : this.execute("status");
  }

  private async start(): Promise<void> {
    const program = await this.program();
    if (!program) {
      const offer = "Set it up now? That needs Python or uv, and downloads its libraries.";
      complain(`Foreword's server is not installed. ${offer}`, SET_UP, LOCATE);
      return;
    }
    let started = false;
    const fail = () => {
      if (this.client !== client) return;
      this.client = undefined;
      this.changed.fire();
      if (started) complain("Foreword's server has stopped. Restart it to go on.", RESTART);
      // Without the path in it, VS Code shows this message once, however often the setting changes.
      else if (serverPath())
        complain("Foreword could not start the program in foreword.serverPath.", LOCATE);
      else complain(`Foreword could not start ${program}.`, SET_UP);
    };
    const client = new Client(program, fail);
    client.onNotification("foreword/status", () => this.changed.fire());
    this.client = client;
    // Not awaited: a program that never answers must not hold up the next restart.
    this.starting = client.start().then(() => {
      started = true;
      this.started.fire();
      this.changed.fire();
    }, fail);
  }
}
