// Bundles the scripts into the Python package, so that installing Foreword needs no Node.js.
// With --check it writes nothing, and fails if a committed bundle is out of date.

import { readFileSync } from "node:fs";
import { build } from "esbuild";

const checking = process.argv.includes("--check");
const { outputFiles = [] } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: {
    background: "src/background/main.ts",
    content: "src/content/main.ts",
    popup: "src/popup.ts",
  },
  outdir: "../../server/foreword_server/browser/extension",
  banner: { js: "// Built from clients/browser by `npm run build`. Do not edit." },
  bundle: true,
  write: !checking,
});
for (const { path, text } of outputFiles) {
  if (readFileSync(path, "utf8").replaceAll("\r\n", "\n") !== text) {
    console.error(`${path} is out of date. Run \`npm run build\` in clients/browser.`);
    process.exitCode = 1;
  }
}
