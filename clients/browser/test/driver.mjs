// Drives a real browser for the Python tests: node driver.mjs chromium|firefox PROGRAM [EXTENSION]
// Each line of stdin is a JSON array of an action and its arguments, and gets one line in reply.

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
import puppeteer from "puppeteer-core";

const [name, executablePath, extension] = process.argv.slice(2);

// No browser may reach the network. other.test is a second site, on the same local server.
const OPTIONS = {
  chromium: {
    userDataDir: join(process.env.XDG_CONFIG_HOME, "chromium"),
    pipe: true,
    enableExtensions: true,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--host-resolver-rules=MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    browser: "firefox",
    extraPrefsFirefox: { "network.dns.disabled": true, "layout.spellcheckDefault": 0 },
  },
};

const files = new Map();
const server = createServer((request, response) => {
  const type = request.url.endsWith(".js") ? "text/javascript" : "text/html";
  response.writeHead(200, { "content-type": `${type}; charset=utf-8` });
  response.end(files.get(request.url) ?? "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${server.address().port}`;

const browser = await puppeteer.launch({
  ...OPTIONS[name],
  executablePath,
  defaultViewport: { width: 640, height: 320 },
  timeout: 120_000,
});
const extensionId = extension && (await browser.installExtension(extension));
const tab = await browser.newPage();
let page = tab;

const actions = {
  serve: (path, content) => void files.set(path, content),

  async open(html) {
    if (html.includes("/editors.js") && !files.has("/editors.js")) {
      const entryPoints = [join(import.meta.dirname, "editors.mjs")];
      const built = buildSync({ entryPoints, bundle: true, minify: true, write: false });
      files.set("/editors.js", built.outputFiles[0].text);
    }
    const path = `/${files.size}`;
    files.set(path, html);
    await page.goto(address + path);
  },

  evaluate: (source) => page.evaluate(source),
  click: (x, y) => page.mouse.click(x, y),
  type: (text) => page.keyboard.type(text),
  screenshot: () => page.screenshot({ encoding: "base64", captureBeyondViewport: false }),
  viewport: (viewport) => page.setViewport(viewport),

  async press(...keys) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  },

  // The rest need Chromium.
  async devtools(method, parameters) {
    return (await page.createCDPSession()).send(method, parameters);
  },

  async openPrivateWindow() {
    page = await (await browser.createBrowserContext()).newPage();
  },

  async openPopup() {
    const ours = (file) => (target) => target.url() === `chrome-extension://${extensionId}/${file}`;
    const worker = await (await browser.waitForTarget(ours("background.js"))).worker();
    await worker.evaluate("chrome.action.openPopup()");
    page = await (await browser.waitForTarget(ours("popup.html"))).asPage();
  },

  async backToTab() {
    if (page !== tab) await page.close();
    page = tab;
    await tab.bringToFront();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [action, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ result: (await actions[action](...values)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
}
await browser.close();
server.closeAllConnections();
server.close();
