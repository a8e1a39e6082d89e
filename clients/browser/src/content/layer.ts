// Holds an element of ours beside the page's <body>, where the page's scripts cannot reach it.

export class Layer {
  // A built-in element: a page could define a custom one, and so get at its shadow root.
  private readonly host = document.createElement("div");

  constructor(content: HTMLElement) {
    const wrapper = document.createElement("div");
    wrapper.style.cssText = "all: initial; display: contents; pointer-events: none";
    wrapper.inert = true; // It cannot be found, selected, focused or hit.
    wrapper.append(content);
    this.host.style.cssText = "display: contents !important";
    this.host.attachShadow({ mode: "closed" }).append(wrapper);
  }

  attach(): void {
    const root = document.documentElement;
    if (this.host.parentNode !== root) root.append(this.host);
  }

  remove(): void {
    this.host.remove();
  }
}
