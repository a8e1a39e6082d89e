/** Finds, starts and stops the server, with one message when it is missing or dies. */

import { homedir } from "node:os";
import { setTimeout } from "node:timers/promises";
import { EventEmitter, type TextDocument } from "vscode";
import { Client } from "./client";
import type { Installation } from "./installation";
import { causeOf, complain, LOCATE, RESTART, SET_UP } from "./messages";
import { findPrograms, log } from "./programs";
import { serverPath } from "./settings";

const START_MS = 15_000;

export interface Status {
  enabled: boolean;
  learning: "on" | "paused" | "off" | "excluded";
  keysSaved: number;
  wordsLearned: number;
  smoothing: string;
  model: string;
  neural: boolean;
  profile: string;
}

export class Server {
  private client?: Client;
  private restarts?: Promise<void>;
  private starting?: Promise<void>;
  private readonly changed = new EventEmitter<void>();
  /** Fires when the server starts, dies, or has a new status. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly installation: Installation) {}

  /** Losing the focus commits whatever an input method was composing. */
  focusMoved(): void {
    this.client?.composition.end();
  }

  async program(): Promise<string | undefined> {
    const chosen = serverPath().replace(/^~(?=[\\/])/, homedir());
    return chosen || (await this.installation.program()) || (await findPrograms("foreword"))[0];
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

  /** Follows a new `serverPath`, or a new copy that another window has set up. */
  async restartIfMoved(): Promise<void> {
    if (!this.restarts) return;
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
    return document ? this.execute("status", document.uri.toString()) : this.execute("status");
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
      else complain(`Foreword could not start ${program}.`, serverPath() ? LOCATE : SET_UP);
    };
    const client = new Client(program, fail);
    client.onNotification("foreword/status", () => this.changed.fire());
    this.client = client;
    // Not awaited: a program that never answers must not hold up the next restart.
    this.starting = client.start().then(() => {
      started = true;
      this.changed.fire();
    }, fail);
  }
}
