// LSP with `foreword serve`, through the native messaging host. It starts on first use.

const HOST = "foreword";
const RETRY_MS = 5000;

interface Message {
  id?: number;
  method?: string;
  params?: { message?: string };
  result?: unknown;
  error?: { message: string };
}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Server {
  /** The server's last message for the user, or the reason why it is not running. */
  message = "";
  /** Called when the server has gone, and with it all open documents. */
  readonly onLost = new Set<() => void>();
  private port?: chrome.runtime.Port;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;
  private lostAt = 0;

  /** So that a broken install is not started again at every key. */
  get hasJustFailed(): boolean {
    return !this.port && Date.now() - this.lostAt < RETRY_MS;
  }

  start(): void {
    if (this.port) return;
    this.message = "";
    this.port = chrome.runtime.connectNative(HOST);
    this.port.onMessage.addListener((message) => this.receive(message));
    this.port.onDisconnect.addListener((port: chrome.runtime.Port & { error?: Error }) =>
      this.lose((port.error ?? chrome.runtime.lastError)?.message ?? "The server has stopped."),
    );
    // Words from other open documents would carry one site's text to another.
    const initializationOptions = { projectWords: false };
    this.request("initialize", { processId: null, capabilities: {}, initializationOptions }).then(
      () => chrome.action.setBadgeText({ text: "" }),
      () => chrome.action.setBadgeText({ text: "!" }),
    );
    // The server reads in order, so nothing needs to wait for that reply.
    this.notify("initialized", {});
  }

  notify(method: string, params: object): void {
    this.port?.postMessage({ jsonrpc: "2.0", method, params });
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (!this.port) throw new Error(this.message);
      const id = ++this.lastId;
      this.waiting.set(id, { resolve, reject });
      this.port.postMessage({ jsonrpc: "2.0", id, method, params });
    });
  }

  execute<Result>(command: string, ...values: unknown[]): Promise<Result> {
    return this.request("workspace/executeCommand", { command, arguments: values });
  }

  private receive({ id = 0, method, params, result, error }: Message): void {
    if (method === "window/showMessage") this.message = params?.message ?? "";
    if (method) return;
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    if (error) waiting?.reject(new Error(error.message));
    else waiting?.resolve(result);
  }

  private lose(reason: string): void {
    this.port = undefined;
    this.message = reason;
    this.lostAt = Date.now();
    for (const { reject } of this.waiting.values()) reject(new Error(reason));
    this.waiting.clear();
    for (const listener of this.onLost) listener();
    this.onLost.clear();
  }
}

export const server = new Server();

export function uriOf(site: string, id = 0): string {
  return `foreword-site://${site}/${id}`;
}
