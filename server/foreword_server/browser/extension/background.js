// Built from clients/browser by `npm run build`. Do not edit.
"use strict";
(() => {
  // src/messages.ts
  function siteOf(address = "") {
    return /^https?:/.test(address) ? new URL(address).hostname : "";
  }

  // src/background/server.ts
  var HOST = "foreword";
  var RETRY_MS = 5e3;
  var Server = class {
    /** The server's last message for the user, or the reason why it is not running. */
    message = "";
    /** Called when the server has gone, and with it all open documents. */
    onLost = /* @__PURE__ */ new Set();
    port;
    waiting = /* @__PURE__ */ new Map();
    lastId = 0;
    lostAt = 0;
    /** So that a broken install is not started again at every key. */
    get hasJustFailed() {
      return !this.port && Date.now() - this.lostAt < RETRY_MS;
    }
    start() {
      if (this.port) return;
      this.message = "";
      this.port = chrome.runtime.connectNative(HOST);
      this.port.onMessage.addListener((message) => this.receive(message));
      this.port.onDisconnect.addListener(
        (port) => this.lose((port.error ?? chrome.runtime.lastError)?.message ?? "The server has stopped.")
      );
      const initializationOptions = { projectWords: false };
      this.request("initialize", { processId: null, capabilities: {}, initializationOptions }).then(
        () => chrome.action.setBadgeText({ text: "" }),
        () => chrome.action.setBadgeText({ text: "!" })
      );
      this.notify("initialized", {});
    }
    notify(method, params) {
      this.port?.postMessage({ jsonrpc: "2.0", method, params });
    }
    request(method, params) {
      return new Promise((resolve, reject) => {
        if (!this.port) throw new Error(this.message);
        const id = ++this.lastId;
        this.waiting.set(id, { resolve, reject });
        this.port.postMessage({ jsonrpc: "2.0", id, method, params });
      });
    }
    execute(command, ...values) {
      return this.request("workspace/executeCommand", { command, arguments: values });
    }
    receive({ id = 0, method, params, result, error }) {
      if (method === "window/showMessage") this.message = params?.message ?? "";
      if (method) return;
      const waiting = this.waiting.get(id);
      this.waiting.delete(id);
      if (error) waiting?.reject(new Error(error.message));
      else waiting?.resolve(result);
    }
    lose(reason) {
      this.port = void 0;
      this.message = reason;
      this.lostAt = Date.now();
      for (const { reject } of this.waiting.values()) reject(new Error(reason));
      this.waiting.clear();
      for (const listener of this.onLost) listener();
      this.onLost.clear();
    }
  };
  var server = new Server();
  function uriOf(site, id = 0) {
    return `foreword-site://${site}/${id}`;
  }

  // src/background/suggestions.ts
  var LIST_INVOKED = 1;
  var LIST_AUTOMATIC = 3;
  var GHOST_AUTOMATIC = 2;
  var chosenDisplay = chrome.storage.local.get("display").then(({ display }) => display === "list" ? "list" : "ghost");
  function chooseDisplay(display) {
    chosenDisplay = Promise.resolve(display);
    return chrome.storage.local.set({ display });
  }
  async function answer(uri, { id, position, invoked }) {
    const display = invoked ? "list" : await chosenDisplay;
    const items = display === "list" ? list(uri, position, invoked) : ghostText(uri, position);
    return { id, display, items: await items.catch(() => []) };
  }
  async function ghostText(uri, position) {
    const items = await server.request("textDocument/inlineCompletion", {
      textDocument: { uri },
      position,
      context: { triggerKind: GHOST_AUTOMATIC }
    });
    return items.map(({ insertText, range, command }) => ({
      label: insertText.trim(),
      text: insertText,
      replaces: position.character - range.start.character,
      hint: command.arguments
    }));
  }
  async function list(uri, position, invoked) {
    const { items } = await server.request("textDocument/completion", {
      textDocument: { uri },
      position,
      context: { triggerKind: invoked ? LIST_INVOKED : LIST_AUTOMATIC }
    });
    return items.map(({ label, textEdit, additionalTextEdits, command }) => ({
      label,
      text: textEdit.newText,
      replaces: position.character - (additionalTextEdits?.[0] ?? textEdit).range.start.character,
      hint: command.arguments
    }));
  }

  // src/background/document.ts
  var lastId = 0;
  function serveField(port) {
    const tabSite = siteOf(port.sender?.tab?.url);
    if (!tabSite || server.hasJustFailed) {
      port.disconnect();
      return;
    }
    server.start();
    const document = stricterSite(tabSite, siteOf(port.sender?.origin)).then(
      (site) => new FieldDocument(uriOf(site, ++lastId), port)
    );
    const drop = () => port.disconnect();
    server.onLost.add(drop);
    port.onMessage.addListener((message) => document.then((open) => open.receive(message), drop));
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      server.onLost.delete(drop);
      document.then((open) => open.close(), drop);
    });
  }
  async function stricterSite(tabSite, frameSite) {
    if (!frameSite || frameSite === tabSite) return tabSite;
    const status = (site) => server.execute("foreword.status", uriOf(site));
    const [tab, frame] = await Promise.all([status(tabSite), status(frameSite)]);
    return tab.enabled && (!frame.enabled || frame.learning === "excluded") ? frameSite : tabSite;
  }
  var FieldDocument = class {
    constructor(uri, port) {
      this.uri = uri;
      this.port = port;
    }
    uri;
    port;
    version = 0;
    isOpen = true;
    isAsking = false;
    /** While the server is busy, only the latest question is kept. */
    question;
    receive(message) {
      const { uri } = this;
      switch (message.kind) {
        case "open":
          server.notify("textDocument/didOpen", {
            textDocument: { uri, languageId: "plaintext", version: 0, text: message.text }
          });
          break;
        case "change":
          this.question = void 0;
          if (message.keys) server.notify("foreword/typed", { uri, keys: message.keys });
          server.notify("textDocument/didChange", {
            textDocument: { uri, version: ++this.version },
            contentChanges: [{ range: message.range, text: message.text }]
          });
          break;
        case "accepted":
          server.execute("foreword.accepted", ...message.hint).catch(console.warn);
          break;
        case "sent":
          server.notify("foreword/sent", { uri });
          break;
        case "ask":
          this.question = message;
          if (!this.isAsking) void this.ask();
      }
    }
    close() {
      this.isOpen = false;
      server.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
    }
    async ask() {
      this.isAsking = true;
      while (this.question && this.isOpen) {
        const question = this.question;
        this.question = void 0;
        const reply = await answer(this.uri, question);
        if (this.isOpen && !server.hasJustFailed) this.port.postMessage(reply);
      }
      this.isAsking = false;
    }
  };

  // src/background/main.ts
  chrome.runtime.onConnect.addListener(serveField);
  chrome.runtime.onMessage.addListener((request, sender, reply) => {
    if (sender.url !== chrome.runtime.getURL("popup.html")) return false;
    servePopup(request).then(reply);
    return true;
  });
  async function servePopup({ site, enable, pause, display }) {
    const uri = site ? uriOf(site) : null;
    let refusal = "";
    server.start();
    try {
      if (display) await chooseDisplay(display);
      if (enable !== void 0) await server.execute("foreword.enableIn", uri, enable);
      if (pause !== void 0) await server.execute(pause ? "foreword.pause" : "foreword.resume");
    } catch (error) {
      refusal = error.message;
    }
    const status = await server.execute("foreword.status", uri).catch(() => void 0);
    return { status, display: await chosenDisplay, message: refusal || server.message };
  }
})();
