/** The extension's own copy of the server: a virtual environment made from the bundled wheel. */

import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { lock } from "proper-lockfile";
import type { ExtensionContext } from "vscode";
import { causeOf, complain, SET_UP } from "./messages";
import { type Job, log, showJob } from "./programs";
import { executable, installInto, makeEnvironment } from "./python";

const PREFIX = "server-";
const RECORD = "installed.json";

/** Written last, so that an interrupted install leaves the former copy in use. */
interface Installed {
  folder: string;
  wheelHash: string;
  languages?: boolean;
}

export class Installation {
  private readonly storage: string;
  private readonly dist: string;

  constructor(context: ExtensionContext) {
    this.storage = context.globalStorageUri.fsPath;
    this.dist = context.asAbsolutePath("dist");
  }

  /** The copy's program, if there is a copy. One made from another wheel is upgraded first. */
  async program(): Promise<string | undefined> {
    if (await this.isOutdated()) {
      await showJob("Updating Foreword's server", (job) =>
        this.exclusively(async () => {
          // Another window may have done it while this one waited.
          if (await this.isOutdated()) await this.replace(job);
        }),
      ).catch((error) =>
        complain(`Foreword keeps its old server, as the update failed: ${causeOf(error)}`, SET_UP),
      );
    }
    const installed = await this.installed();
    return installed && executable(join(this.storage, installed.folder), "foreword");
  }

  /** Makes a fresh copy. One that had the word lists of other languages keeps them. */
  install(job: Job): Promise<void> {
    return this.exclusively(() => this.replace(job));
  }

  /** True if there is a copy, and it has no word lists of other languages. */
  async lacksLanguages(): Promise<boolean> {
    const installed = await this.installed();
    return installed !== undefined && !installed.languages;
  }

  /** Adds to the copy in use, so that no server has to restart. */
  addLanguages(job: Job): Promise<void> {
    return this.exclusively(async () => {
      const installed = await this.installed();
      if (installed) await this.fill(job, { ...installed, languages: true });
    });
  }

  private async replace(job: Job): Promise<void> {
    const former = await this.installed();
    const wheelHash = await hashOf(await this.wheel());
    const folder = await mkdtemp(join(this.storage, PREFIX));
    try {
      await makeEnvironment(job, folder);
      await this.fill(job, { folder: basename(folder), wheelHash, languages: former?.languages });
    } finally {
      // Other windows may still be running the former copy.
      await this.removeAllBut(former?.folder, (await this.installed())?.folder);
    }
  }

  private async fill(job: Job, wanted: Installed): Promise<void> {
    const folder = join(this.storage, wanted.folder);
    await installInto(job, folder, (await this.wheel()) + (wanted.languages ? "[languages]" : ""));
    await writeFile(join(folder, RECORD), JSON.stringify(wanted));
    await rename(join(folder, RECORD), join(this.storage, RECORD));
  }

  private async removeAllBut(...kept: (string | undefined)[]): Promise<void> {
    for (const name of await readdir(this.storage)) {
      if (!name.startsWith(PREFIX) || kept.includes(name)) continue;
      // Windows cannot remove a copy that is still running. The next install tries again.
      await rm(join(this.storage, name), { recursive: true }).catch((error) => log.warn(error));
    }
  }

  private async exclusively(work: () => Promise<void>): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const release = await lock(this.storage, {
      retries: { forever: true, maxTimeout: 1000 },
      // The default throws from a timer, as when the machine has slept through an install.
      onCompromised: (error) => log.warn(error.message),
    });
    await work().finally(release);
  }

  private async isOutdated(): Promise<boolean> {
    const installed = await this.installed();
    return installed !== undefined && installed.wheelHash !== (await hashOf(await this.wheel()));
  }

  private installed(): Promise<Installed | undefined> {
    return readFile(join(this.storage, RECORD), "utf8")
      .then(JSON.parse)
      .catch(() => undefined);
  }

  private async wheel(): Promise<string> {
    const name = (await readdir(this.dist)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error(`There is no wheel in ${this.dist}. Install the extension again.`);
    return join(this.dist, name);
  }
}

async function hashOf(file: string): Promise<string> {
  return createHash("sha256")
    .update(await readFile(file))
    .digest("hex");
}
