/** The extension's own copy of the server: a virtual environment made from the bundled wheel. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import type { ExtensionContext } from "vscode";
import { causeOf, complain, SET_UP } from "./messages";
import {
  findPrograms,
  findProgramsAndAliases,
  job,
  log,
  processOptions,
  type Run,
} from "./programs";

const PYTHON = "3.11";
const PREFIX = "server-";
const RECORD = "installed.json";

/** Written last, so that an interrupted install leaves the former copy in use. */
interface Installed {
  folder: string;
  wheelHash: string;
  neural: boolean;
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
      await job("Updating Foreword's server", (run) =>
        this.exclusively(async () => {
          // Another window may have done it while this one waited.
          if (await this.isOutdated()) await this.replace(run, false);
        }),
      ).catch((error) =>
        complain(`Foreword keeps its old server, as the update failed: ${causeOf(error)}`, SET_UP),
      );
    }
    const installed = await this.installed();
    return installed && executable(join(this.storage, installed.folder), "foreword");
  }

  /** Makes a fresh copy. One that had the neural extra keeps it. */
  install(run: Run, { neural = false } = {}): Promise<void> {
    return this.exclusively(() => this.replace(run, neural));
  }

  private async replace(run: Run, addNeural: boolean): Promise<void> {
    const former = await this.installed();
    const neural = addNeural || (former?.neural ?? false);
    const wheel = await this.wheel();
    const folder = await mkdtemp(join(this.storage, PREFIX));
    try {
      await makeEnvironment(run, folder, neural ? `${wheel}[neural]` : wheel);
      const installed = { folder: basename(folder), wheelHash: await hashOf(wheel), neural };
      await writeFile(join(folder, RECORD), JSON.stringify(installed satisfies Installed));
      await rename(join(folder, RECORD), join(this.storage, RECORD));
    } finally {
      // Other windows may still be running the former copy.
      await this.removeAllBut(former?.folder, (await this.installed())?.folder);
    }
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

async function makeEnvironment(run: Run, folder: string, requirement: string): Promise<void> {
  const python = executable(folder, "python");
  const [uv] = await findPrograms("uv");
  if (uv) {
    await run(uv, "venv", "--no-project", "--python", `>=${PYTHON}`, folder);
    await run(uv, "pip", "install", "--python", python, requirement);
  } else {
    await run(await findPython(), "-m", "venv", folder);
    await run(python, "-m", "pip", "install", "--disable-pip-version-check", requirement);
  }
}

/** Runs the program to check it: Windows' `python` may be only a link to the Store. */
async function findPython(): Promise<string> {
  const check = `import sys; print(sys.version_info >= (${PYTHON.replace(".", ", ")}))`;
  const options = { ...processOptions(), windowsHide: true };
  for (const python of ["python3", "python", "py"].flatMap(findProgramsAndAliases)) {
    const answer = await promisify(execFile)(python, ["-c", check], options).catch(() => undefined);
    if (answer?.stdout.trim().endsWith("True")) return python;
    log.info(`${python} is not Python ${PYTHON} or newer.`);
  }
  throw new Error(`Install uv, or Python ${PYTHON} or newer. Then restart VS Code and try again.`);
}

function executable(environment: string, name: string): string {
  return process.platform === "win32"
    ? join(environment, "Scripts", `${name}.exe`)
    : join(environment, "bin", name);
}

async function hashOf(file: string): Promise<string> {
  return createHash("sha256")
    .update(await readFile(file))
    .digest("hex");
}
