/** Makes virtual environments and installs into them, with uv if it is there, else with Python. */

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { wasCancelled } from "./messages";
import { findPrograms, findProgramsAndAliases, type Job, log, processOptions } from "./programs";

// Minor versions of Python 3. The newest with ONNX Runtime follows the markers in pyproject.toml.
const OLDEST = 11;
const NEWEST_WITH_ONNX = process.platform === "darwin" && process.arch === "x64" ? 13 : 14;

export function executable(environment: string, name: string): string {
  return process.platform === "win32"
    ? join(environment, "Scripts", `${name}.exe`)
    : join(environment, "bin", name);
}

/** Prefers a Python that can run the neural model. */
export async function makeEnvironment(job: Job, folder: string): Promise<void> {
  job.report("Preparing Python");
  const [uv] = await findPrograms("uv");
  const python = await findPython();
  if (uv && !python?.hasOnnx && (await makeWithUvsPython(job, uv, folder))) return;
  if (!python) {
    const remedy = uv ? "Check your connection, or install" : "Install uv, or";
    throw new Error(`${remedy} Python 3.${OLDEST} or newer. Then restart VS Code and try again.`);
  }
  const making = uv
    ? job.run(uv, "venv", "--no-project", "--python", python.path, folder)
    : job.run(python.path, "-m", "venv", folder);
  const advice = "On Debian and Ubuntu, install the package python3-venv.";
  await making.catch(failWith(`${python.path} could not make a virtual environment. ${advice}`));
}

/** Keeps uv from searching the PATH, where it would follow links into the workspace. */
function makeWithUvsPython(job: Job, uv: string, folder: string): Promise<boolean> {
  const versions = `>=3.${OLDEST},<3.${NEWEST_WITH_ONNX + 1}`;
  const choice = ["--python-preference", "only-managed", "--python", versions];
  return job.run(uv, "venv", "--no-project", ...choice, folder).then(
    () => true,
    (error) => (wasCancelled(error) ? Promise.reject(error) : false),
  );
}

export async function installInto(job: Job, folder: string, requirement: string): Promise<void> {
  job.report("Downloading and installing libraries");
  const python = executable(folder, "python");
  // uv would replace the server that pip has installed, even while it runs.
  const [uv] = existsSync(executable(folder, "pip")) ? [] : await findPrograms("uv");
  const installing = uv
    ? job.run(uv, "pip", "install", "--python", python, requirement)
    : job.run(python, "-m", "pip", "install", "--disable-pip-version-check", requirement);
  const advice = "Check your connection and disk space. The log has the details.";
  await installing.catch(failWith(`The server's libraries could not be installed. ${advice}`));
}

/** The installer's own lines mean little to a writer, and stay in the log. */
const failWith = (message: string) => (error: unknown) => {
  throw wasCancelled(error) ? error : new Error(message);
};

async function findPython(): Promise<{ path: string; hasOnnx: boolean } | undefined> {
  const names = ["python3", "python", "py"];
  for (let minor = NEWEST_WITH_ONNX; minor >= OLDEST; minor--) names.push(`python3.${minor}`);
  let tooNew: string | undefined;
  for (const python of names.flatMap(findProgramsAndAliases)) {
    const minor = await minorVersion(python);
    if (minor > NEWEST_WITH_ONNX) tooNew ??= python;
    else if (minor >= OLDEST) return { path: python, hasOnnx: true };
    else log.info(`${python} is not Python 3.${OLDEST} or newer.`);
  }
  return tooNew ? { path: tooNew, hasOnnx: false } : undefined;
}

/** Runs the program to check it: Windows' `python` may be only a link to the Store. */
async function minorVersion(python: string): Promise<number> {
  const options = { ...processOptions(), windowsHide: true };
  const answer = await promisify(execFile)(python, ["--version"], options).catch(() => undefined);
  return Number(answer?.stdout.match(/^Python 3\.(\d+)/m)?.[1] ?? 0);
}
