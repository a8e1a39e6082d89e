/** Finds and runs other programs, but never one that a workspace could have planted. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, sep } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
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
  const env = { ...process.env, PATH: safePath(), FOREWORD_CLIENT: "vscode" };
  return { cwd: homedir(), env };
}

export interface Job {
  report(stage: string): void;
  /** Runs a program, and gives its standard output. */
  run(program: string, ...args: string[]): Promise<string>;
  /** The same for Foreword's command line, whose stages are fit to be shown. */
  runShowingStages(program: string, ...args: string[]): Promise<string>;
}

/** "Reading" or "Reading 40%", but no warning and no other library's progress bar. */
const STAGE = /^\p{Lu}[^:|]*$/u;

/** Shows a long job, with its stage and a Cancel button. */
export async function showJob<T>(title: string, steps: (job: Job) => Promise<T>): Promise<T> {
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const report = (message: string) => progress.report({ message });
    return steps({
      report,
      run: (program, ...args) => runProgram(program, args, abort.signal),
      runShowingStages: (program, ...args) =>
        runProgram(program, args, abort.signal, (line) => STAGE.test(line) && report(line)),
    });
  });
}

async function runProgram(
  program: string,
  args: string[],
  signal: AbortSignal,
  onErrorLine?: (line: string) => void,
): Promise<string> {
  log.info(`Running ${program} ${args.join(" ")}`);
  const child = spawn(program, args, { ...processOptions(), signal, windowsHide: true });
  child.stdin.end();
  const collect = (input: Readable, onLine?: (line: string) => void) => {
    const lines: string[] = [];
    createInterface({ input }).on("line", (line) => {
      log.info(line);
      onLine?.(line);
      if (line.trim()) lines.push(line.trim());
    });
    return lines;
  };
  const output = collect(child.stdout);
  const errors = collect(child.stderr, onErrorLine);
  const [status] = await once(child, "close");
  if (status === 0) return output.join("\n");
  // The output counts too: a run may learn most files, and fail on one.
  const cause = errors.slice(errors.findLastIndex((line) => line.startsWith("Error: ")));
  const message = [...output, ...cause].join("\n").replace(/^Error: /m, "");
  throw new Error(message || `${program} failed.`);
}
