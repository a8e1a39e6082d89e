// Builds foreword.vsix: the bundled extension, the server's wheel and the licences.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import which from "which";

const REPOSITORY = "../..";

function buildWheel() {
  const [program, ...args] = which.sync("uv", { nothrow: true })
    ? ["uv", "build", "--wheel", "--no-create-gitignore", "--out-dir"]
    : [process.platform === "win32" ? "py" : "python3", "-m", "pip", "wheel", "--no-deps", "-w"];
  execFileSync(program, [...args, "dist", REPOSITORY], { stdio: "inherit" });
}

/** Our licence, then that of each package in the bundle, as those licences ask. */
function licences(bundledFiles) {
  const packages = bundledFiles.flatMap((file) => file.match(/.*node_modules\/[^/]+/) ?? []);
  return [REPOSITORY, ...new Set(packages)].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${join(folder, name)}\n\n${readFileSync(join(folder, name), "utf8")}`),
  );
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
writeFileSync("dist/LICENSES.txt", licences(Object.keys(metafile.inputs)).join("\n\n"));
buildWheel();
await createVSIX({
  packagePath: "foreword.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
