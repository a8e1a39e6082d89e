// One field's document on the server. Its site comes from the browser, never from the page.

import { type FieldMessage, type Question, type Status, siteOf } from "../messages";
import { server, uriOf } from "./server";
import { answer } from "./suggestions";

let lastId = 0;

export function serveField(port: chrome.runtime.Port): void {
  const tabSite = siteOf(port.sender?.tab?.url);
  if (!tabSite || server.hasJustFailed) {
    port.disconnect();
    return;
  }
  server.start();
  const document = stricterSite(tabSite, siteOf(port.sender?.origin)).then(
    (site) => new FieldDocument(uriOf(site, ++lastId), port),
  );
  // The page opens its field again at the next key.
  const drop = () => port.disconnect();
  server.onLost.add(drop);
  port.onMessage.addListener((message) => document.then((open) => open.receive(message), drop));
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Chromium logs an error that nobody has read.
    server.onLost.delete(drop);
    document.then((open) => open.close(), drop);
  });
}

/** A frame from another site is bound by the settings for both. */
async function stricterSite(tabSite: string, frameSite: string): Promise<string> {
  if (!frameSite || frameSite === tabSite) return tabSite;
  const status = (site: string) => server.execute<Status>("foreword.status", uriOf(site));
  const [tab, frame] = await Promise.all([status(tabSite), status(frameSite)]);
  return tab.enabled && (!frame.enabled || frame.learning === "excluded") ? frameSite : tabSite;
}

class FieldDocument {
  private version = 0;
  private isOpen = true;
  private isAsking = false;
  /** While the server is busy, only the latest question is kept. */
  private question?: Question;

  constructor(
    private readonly uri: string,
    private readonly port: chrome.runtime.Port,
  ) {}

  receive(message: FieldMessage): void {
    const { uri } = this;
    switch (message.kind) {
      case "open":
        server.notify("textDocument/didOpen", {
          textDocument: { uri, languageId: "plaintext", version: 0, text: message.text },
        });
        break;
      case "change":
        this.question = undefined;
        if (message.keys) server.notify("foreword/typed", { uri, keys: message.keys });
        server.notify("textDocument/didChange", {
          textDocument: { uri, version: ++this.version },
          contentChanges: [{ range: message.range, text: message.text }],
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

  close(): void {
    this.isOpen = false;
    server.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
  }

  private async ask(): Promise<void> {
    this.isAsking = true;
    while (this.question && this.isOpen) {
      const question = this.question;
      this.question = undefined;
      const reply = await answer(this.uri, question);
      if (this.isOpen && !server.hasJustFailed) this.port.postMessage(reply);
    }
    this.isAsking = false;
  }
}
