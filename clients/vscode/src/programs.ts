/** Finds and runs other programs, but never one that a workspace could have planted. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, sep } from "node:path";
import { createInterface } from "node:readline";
import { ProgressLocation, window, workspace } from "vscode";
import which from "which";

export const log = window.createOutputChannel("Foreword", { log: true });

function isOutsideWorkspace(path: string): boolean {
  if (!isAbsolute(path) || !existsSync(path)) return false;
  const real = (name: string) => join(realpathSync.native(name), sep);
  const folders = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  return !folders.filter(existsSync).some((folder) => real(path).startsWith(real(folder)));
}

function safePath(): string {
  return (process.env.PATH ?? "").split(delimiter).filter(isOutsideWorkspace).join(delimiter);
}

/** Every program of that name on the PATH, in its order. */
export async function findPrograms(name: string): Promise<string[]> {
  const found = await which(name, { all: true, nothrow: true, path: safePath() });
  return (found ?? []).filter(isOutsideWorkspace);
}

/**
 * The same, with Windows' execution aliases, such as those of a Python from the Store. They cannot
 * be followed as links, so only running one tells whether a program stands behind it.
 */
export function findProgramsAndAliases(name: string): string[] {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = safePath().split(delimiter).filter(Boolean);
  return folders
    .map((folder) => join(folder, file))
    .filter((path) => isAlias(path) || isOutsideWorkspace(path));
}

/** An entry that exists but resolves to no file, so it cannot point into the workspace. */
function isAlias(path: string): boolean {
  try {
    realpathSync.native(path);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}

/** Python imports from the working folder, and uv searches the PATH: neither gets the workspace. */
export function processOptions() {
  return { cwd: homedir(), env: { ...process.env, PATH: safePath() } };
}

export type Run = (program: string, ...args: string[]) => Promise<void>;

/** Shows a long job, with a Cancel button and the last line that its programs have printed. */
export async function job<T>(title: string, steps: (run: Run) => Promise<T>): Promise<T> {
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const report = (message: string) => progress.report({ message });
    return steps((program, ...args) => runProgram(program, args, abort.signal, report));
  });
}

async function runProgram(
  program: string,
  args: string[],
  signal: AbortSignal,
  report: (line: string) => void,
): Promise<void> {
  log.info(`Running ${program} ${args.join(" ")}`);
  const child = spawn(program, args, { ...processOptions(), signal, windowsHide: true });
  child.stdin.end();
  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      log.info(line);
      report(line);
      if (line.trim()) lines.push(line.trim());
    });
  }
  const [status] = await once(child, "close");
  if (status !== 0) {
    const cause = lines.findLast((line) => /^error\b/i.test(line)) ?? lines.at(-1);
    throw new Error(cause ?? `${program} failed.`);
  }
}
