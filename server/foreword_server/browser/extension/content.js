// Built from clients/browser by `npm run build`. Do not edit.
"use strict";
(() => {
  // src/content/rich.ts
  var BLOCK = /^(P|DIV|H[1-6]|UL|OL|LI|D[LTD]|BLOCKQUOTE|PRE|HR|TABLE|T[RDH]|SECTION|FIGURE)$/;
  function selectionIn(element) {
    const selection = getSelection();
    if (!selection?.rangeCount) return void 0;
    const root = element.getRootNode();
    const range = root instanceof ShadowRoot ? selection.getComposedRanges({ shadowRoots: [root] })[0] : selection.getRangeAt(0);
    const isInside = range && element.contains(range.startContainer) && element.contains(range.endContainer);
    return isInside ? range : void 0;
  }
  var RichEditor = class {
    /** `onChange` is needed because some editors change their text without an input event. */
    constructor(element, onChange) {
      this.element = element;
      this.observer = new MutationObserver((records) => {
        this.invalidate(records);
        onChange();
      });
      this.observer.observe(element, { subtree: true, childList: true, characterData: true });
    }
    element;
    /** Each node's text, so that a key does not read a long mail again. */
    texts = /* @__PURE__ */ new WeakMap();
    observer;
    read() {
      this.invalidate(this.observer.takeRecords());
      const text = this.textOf(this.element);
      const range = selectionIn(this.element);
      if (!range) return { text, start: text.length, end: text.length };
      const end = this.offsetOf(range.endContainer, range.endOffset);
      const start = range.collapsed ? end : this.offsetOf(range.startContainer, range.startOffset);
      return { text, start, end };
    }
    caret() {
      const selected = selectionIn(this.element);
      const node = selected?.endContainer ?? this.element;
      const parent = node instanceof Element ? node : node.parentElement ?? this.element;
      const range = document.createRange();
      range.setStart(node, selected?.endOffset ?? 0);
      const { x, y, height } = range.getClientRects()[0] ?? parent.getBoundingClientRect();
      const style = getComputedStyle(parent);
      const tallest = 1.5 * Number.parseFloat(style.fontSize);
      return { box: new DOMRect(x, y, 0, Math.min(height, tallest)), style };
    }
    selectBack(length) {
      const selection = getSelection();
      selection?.modify("extend", "backward", "character");
      selection?.collapseToEnd();
      const caret = this.read().end;
      for (let step = 0; step < length && this.read().start > caret - length; step++) {
        selection?.modify("extend", "backward", "character");
      }
      document.dispatchEvent(new Event("selectionchange"));
    }
    room() {
      return Infinity;
    }
    close() {
      this.observer.disconnect();
    }
    invalidate(records) {
      for (const { type, target } of records) {
        if (type === "childList") this.texts = /* @__PURE__ */ new WeakMap();
        for (let node = target; node; node = node.parentNode) this.texts.delete(node);
      }
    }
    textOf(node) {
      let text = this.texts.get(node);
      if (text === void 0) {
        text = this.readNode(node);
        this.texts.set(node, text);
      }
      return text;
    }
    readNode(node) {
      if (node instanceof Text) return plain(node.data);
      if (!(node instanceof HTMLElement) || node.matches("style, script")) return "";
      if (node.contentEditable === "false") return " ";
      if (node.nodeName === "BR") return node.nextSibling ? "\n" : "";
      return this.textBefore(node, null);
    }
    /** The text of the parent's children up to `end`, or of all of them. */
    textBefore(parent, end) {
      let text = "";
      for (let child = parent.firstChild; child && child !== end; child = child.nextSibling) {
        const next = child.nextSibling;
        text += this.textOf(child);
        if (next && (BLOCK.test(child.nodeName) || BLOCK.test(next.nodeName))) text += "\n\n";
      }
      return text;
    }
    offsetOf(container, offset) {
      let length = container instanceof Text ? plain(container.data.slice(0, offset)).length : this.textBefore(container, container.childNodes[offset] ?? null).length;
      for (let node = container; node !== this.element && node.parentNode; node = node.parentNode) {
        length += this.textBefore(node.parentNode, node).length;
      }
      return Math.min(length, this.textOf(this.element).length);
    }
  };
  function plain(text) {
    return text.replace(/[\u00a0\r]/g, " ").replace(/[\u200b\ufeff]/g, "");
  }

  // src/content/prose.ts
  var NOT_PROSE_AROUND = "code, pre, kbd, search, [role=search], [role=searchbox], [role=code], [aria-hidden=true]";
  var NOT_PROSE_FIELD = [
    "[readonly]",
    "[role=combobox]",
    "[enterkeyhint=search i]",
    "[inputmode]:not([inputmode=text i])",
    "[autocomplete*=password i]",
    "[autocomplete*=cc- i]",
    "[autocomplete*=one-time-code i]"
  ].join();
  var OPT_OUTS = ["spellcheck", "writingsuggestions"];
  var SMALLEST_FIELD = 8;
  function focusedProse() {
    const field = focusedElement();
    if (!(field instanceof HTMLElement) || field instanceof HTMLInputElement) return void 0;
    const isTextarea = field instanceof HTMLTextAreaElement;
    if (!(isTextarea || field.isContentEditable) || field.matches(NOT_PROSE_FIELD)) return void 0;
    const around = ancestors(!isTextarea && selectionIn(field)?.endContainer || field);
    const optsOut = (name) => around.find((element) => element.hasAttribute(name))?.matches(`[${name}=false i]`);
    const isProse = !around.some((element) => element.matches(NOT_PROSE_AROUND)) && !OPT_OUTS.some(optsOut) && isLegible(field, around[0] ?? field);
    return isProse ? field : void 0;
  }
  function isLegible(field, atCaret) {
    const { width, height, right, bottom } = field.getBoundingClientRect();
    return Math.min(width, height) >= SMALLEST_FIELD && Math.min(right + scrollX, bottom + scrollY) > 0 && field.checkVisibility({ opacityProperty: true }) && !/disc|circle|square/.test(getComputedStyle(atCaret).getPropertyValue("-webkit-text-security"));
  }
  function focusedElement() {
    let element = document.activeElement;
    while (element instanceof HTMLElement && !element.matches("input, textarea")) {
      const inner = shadowRootOf(element)?.activeElement;
      if (!inner) break;
      element = inner;
    }
    return element;
  }
  function shadowRootOf(element) {
    return chrome.dom ? chrome.dom.openOrClosedShadowRoot(element) : element.openOrClosedShadowRoot;
  }
  function ancestors(start) {
    const found = [];
    for (let node = start; node; ) {
      if (node instanceof Element) found.push(node);
      node = node instanceof ShadowRoot ? node.host : node.parentNode;
    }
    return found;
  }

  // src/content/edit.ts
  function editBetween(old, now) {
    let head = sharedStart(old.text, now.text, Math.min(old.start, now.start));
    const afterCaret = Math.min(old.text.length - old.end, now.text.length - now.end);
    let tail = sharedEnd(old.text, now.text, afterCaret);
    if (splitsPair(old.text, head)) head--;
    if (splitsPair(old.text, old.text.length - tail)) tail--;
    const text = now.text.slice(head, now.text.length - tail);
    return { start: head, end: old.text.length - tail, text };
  }
  function sharedStart(a, b, most) {
    if (a.slice(0, most) === b.slice(0, most)) return most;
    let length = 0;
    while (a[length] === b[length]) length++;
    return length;
  }
  function sharedEnd(a, b, most) {
    if (a.slice(a.length - most) === b.slice(b.length - most)) return most;
    let length = 0;
    while (a.at(-1 - length) === b.at(-1 - length)) length++;
    return length;
  }
  function splitsPair(text, offset) {
    return (text.codePointAt(offset - 1) ?? 0) > 65535;
  }
  function positionAt(text, offset) {
    let line = 0;
    let lineStart = 0;
    for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
      line++;
      lineStart = at + 1;
    }
    return { line, character: offset - lineStart };
  }

  // src/content/layer.ts
  var Layer = class {
    // A built-in element: a page could define a custom one, and so get at its shadow root.
    host = document.createElement("div");
    constructor(content) {
      const wrapper = document.createElement("div");
      wrapper.style.cssText = "all: initial; display: contents; pointer-events: none";
      wrapper.inert = true;
      wrapper.append(content);
      this.host.style.cssText = "display: contents !important";
      this.host.attachShadow({ mode: "closed" }).append(wrapper);
    }
    attach() {
      const root = document.documentElement;
      if (this.host.parentNode !== root) root.append(this.host);
    }
    remove() {
      this.host.remove();
    }
  };

  // src/content/overlay.ts
  var WIDTH = 640;
  var MOST_ROWS = 8;
  var ROW = 24;
  var PADDING = 8;
  var GAP = 4;
  var LIST_FONT = "14px system-ui";
  var GHOST = "#858585";
  var SMALLEST_GHOST = 9;
  var LIGHT = { back: "#ffffff", edge: "#b4b9c2", text: "#1f2328", chosen: "#d8e6fd" };
  var DARK = { back: "#2b2d31", edge: "#5c6068", text: "#e8eaed", chosen: "#2f4f86" };
  var Overlay = class {
    /** How many rows of a list there is room for. */
    rows = 0;
    canvas = document.createElement("canvas");
    pen = this.canvas.getContext("2d");
    layer = new Layer(this.canvas);
    area = new DOMRect();
    isAbove = false;
    listBox;
    constructor() {
      this.canvas.popover = "manual";
      this.canvas.style.cssText = "inset: auto; margin: 0; border: 0; padding: 0; background: none";
    }
    /** False if the page has removed or hidden the canvas. */
    get isVisible() {
      return this.canvas.checkVisibility();
    }
    /** Moves the canvas to the caret, and clears it. */
    place({ box, style }) {
      const { canvas } = this;
      const [above, below] = [box.top, innerHeight - box.bottom];
      const listHeight = MOST_ROWS * ROW + 2 * GAP;
      this.isAbove = below < listHeight && above > below;
      const room = (this.isAbove ? above : below) - 2 * GAP;
      this.rows = Math.max(1, Math.min(MOST_ROWS, Math.floor(room / ROW)));
      const width = Math.min(WIDTH, document.documentElement.clientWidth);
      const x = Math.max(
        0,
        Math.min(box.x - WIDTH / 4, document.documentElement.clientWidth - width)
      );
      const y = box.top - (this.isAbove ? listHeight : GAP);
      const scale = devicePixelRatio;
      const snap = (length) => Math.round(length * scale) / scale;
      const area = new DOMRect(snap(x), snap(y), snap(width), snap(box.height + listHeight + GAP));
      this.area = area;
      canvas.width = Math.round(area.width * scale);
      canvas.height = Math.round(area.height * scale);
      Object.assign(canvas.style, {
        left: `${area.x}px`,
        top: `${area.y}px`,
        width: `${area.width}px`,
        height: `${area.height}px`,
        color: `lab(from ${style.color} l 0 0)`
        // To read the text's lightness from.
      });
      this.pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
      this.pen.direction = "ltr";
      this.listBox = void 0;
      this.layer.attach();
      canvas.togglePopover(true);
    }
    /** Draws nothing, and returns false, if the text would pass `right`. */
    drawGhost(text, { box, style }, right) {
      const { pen } = this;
      const size = Math.max(SMALLEST_GHOST, Number.parseFloat(style.fontSize));
      pen.font = `${style.fontStyle} ${style.fontWeight} ${size}px ${safeFamily(style.fontFamily)}`;
      const {
        width,
        fontBoundingBoxAscent: up,
        fontBoundingBoxDescent: down
      } = pen.measureText(text);
      if (box.x + width > Math.min(right, this.area.right)) return false;
      pen.fillStyle = GHOST;
      pen.fillText(text, box.x, Math.round(box.top + box.height * up / (up + down)));
      return true;
    }
    drawList(labels, chosen, { box }) {
      const { pen, area } = this;
      const lightness = Number.parseFloat(getComputedStyle(this.canvas).color.slice("lab(".length));
      const colours = lightness > 50 ? DARK : LIGHT;
      pen.font = LIST_FONT;
      const rows = labels.map((label) => this.shortened(label, area.width - 2 * (PADDING + GAP)));
      const width = Math.max(...rows.map((row) => pen.measureText(row).width)) + 2 * PADDING;
      const height = rows.length * ROW;
      const x = Math.round(Math.max(area.x + 1, Math.min(box.x, area.right - width - GAP)));
      const y = Math.round(this.isAbove ? box.top - GAP - height : box.bottom + GAP);
      this.listBox = new DOMRect(x, y, Math.ceil(width), height);
      pen.fillStyle = colours.edge;
      pen.fillRect(x - 1, y - 1, this.listBox.width + 2, height + 2);
      pen.textBaseline = "middle";
      for (const [index, row] of rows.entries()) {
        pen.fillStyle = index === chosen ? colours.chosen : colours.back;
        pen.fillRect(x, y + index * ROW, this.listBox.width, ROW);
        pen.fillStyle = colours.text;
        pen.fillText(row, x + PADDING, y + (index + 0.5) * ROW + 1);
      }
    }
    /** The row at a point of the viewport. The canvas itself takes no clicks. */
    rowAt(x, y) {
      const box = this.listBox;
      const isInside = box && x >= box.left && x < box.right && y >= box.top && y < box.bottom;
      return isInside ? Math.floor((y - box.top) / ROW) : void 0;
    }
    clear() {
      this.pen.reset();
      this.listBox = void 0;
    }
    remove() {
      this.layer.remove();
    }
    shortened(label, width) {
      let row = label.replace(/\s*\n\s*/g, " \u21B5 ").slice(0, WIDTH / 4);
      while (row.length > 1 && this.pen.measureText(row).width > width) row = `${row.slice(0, -2)}\u2026`;
      return row;
    }
  };
  function safeFamily(families) {
    if (!document.fonts.size) return families;
    return /(?<=^|, )(serif|monospace|system-ui)(?=,|$)/.exec(families)?.[0] ?? "sans-serif";
  }

  // src/content/suggestion.ts
  var Suggestion = class {
    constructor(element, field) {
      this.element = element;
      this.field = field;
    }
    element;
    field;
    overlay = new Overlay();
    answer;
    /** Those of the answer's items that are drawn. */
    items = [];
    row = 0;
    /** What Tab would accept. */
    get chosen() {
      return this.items.length && this.overlay.isVisible ? this.items[this.row] : void 0;
    }
    /** An empty answer goes the same way as any other, so that the page cannot tell them apart. */
    show(answer) {
      this.answer = answer;
      this.row = 0;
      this.draw();
    }
    hide() {
      if (this.answer) this.overlay.clear();
      this.answer = void 0;
      this.items = [];
    }
    /** Chooses another row. False if there is none in that direction. */
    move(step) {
      if (!this.items[this.row + step]) return false;
      this.row += step;
      this.draw();
      return true;
    }
    itemAt(x, y) {
      return this.chosen && this.items[this.overlay.rowAt(x, y) ?? -1];
    }
    draw() {
      const { answer, field, overlay } = this;
      if (!answer) return;
      const caret = field.caret();
      overlay.place(caret);
      const { top, right, bottom } = this.element.getBoundingClientRect();
      const { box } = caret;
      const isInView = box.bottom > Math.max(0, top) && box.top < Math.min(innerHeight, bottom) && box.x >= 0 && box.x < innerWidth;
      const fitting = answer.items.filter((item) => item.text.length - item.replaces <= field.room());
      this.items = isInView ? fitting.slice(0, overlay.rows) : [];
      const [first] = this.items;
      if (!first) return;
      const { text, end } = field.read();
      const isAtLineEnd = /^[ \t]*(\n|$)/.test(text.slice(end, end + 80));
      const isGhost = answer.display === "ghost" && isAtLineEnd && caret.style.direction === "ltr";
      if (isGhost && overlay.drawGhost(first.text.slice(first.replaces), caret, right)) return;
      const labels = this.items.map((item) => item.label);
      overlay.drawList(labels, this.row, caret);
    }
    close() {
      this.overlay.remove();
    }
  };

  // src/content/textarea.ts
  var LAYOUT = `direction font-family font-feature-settings font-kerning font-size font-stretch
  font-style font-variant font-variation-settings font-weight letter-spacing line-height
  overflow-wrap padding-left padding-right padding-top tab-size text-align text-indent
  text-rendering text-transform white-space word-break word-spacing`.split(/\s+/);
  var Textarea = class {
    constructor(element) {
      this.element = element;
      this.copy.style.cssText = "position: fixed; top: 0; visibility: hidden; box-sizing: border-box";
      this.marker.textContent = "\u2060";
      this.copy.append(this.earlierLines, this.line, this.marker);
    }
    element;
    copy = document.createElement("div");
    /** Apart from the caret's line, so that a key lays out only that line again. */
    earlierLines = document.createElement("div");
    line = document.createTextNode("");
    marker = document.createElement("span");
    layer = new Layer(this.copy);
    earlierText = "";
    read() {
      const { value, selectionStart, selectionEnd } = this.element;
      return { text: value, start: selectionStart, end: selectionEnd };
    }
    caret() {
      const { element, copy } = this;
      const style = getComputedStyle(element);
      for (const name of LAYOUT) copy.style.setProperty(name, style.getPropertyValue(name));
      copy.style.width = `${element.clientWidth}px`;
      const before = element.value.slice(0, element.selectionEnd);
      const earlier = before.slice(0, before.lastIndexOf("\n") + 1);
      if (earlier !== this.earlierText) this.earlierLines.textContent = this.earlierText = earlier;
      this.line.data = before.slice(earlier.length);
      this.layer.attach();
      const field = element.getBoundingClientRect();
      const origin = copy.getBoundingClientRect();
      const mark = this.marker.getBoundingClientRect();
      const x = field.x + element.clientLeft - element.scrollLeft + mark.x - origin.x;
      const y = field.y + element.clientTop - element.scrollTop + mark.y - origin.y;
      return { box: new DOMRect(x, y, 0, mark.height), style };
    }
    selectBack(length) {
      const caret = this.element.selectionEnd;
      this.element.setSelectionRange(Math.max(0, caret - 1), caret);
      this.element.setSelectionRange(caret - length, caret);
    }
    room() {
      const { maxLength, textLength } = this.element;
      return maxLength < 0 ? Infinity : maxLength - textLength;
    }
    close() {
      this.layer.remove();
    }
  };

  // src/content/typed.ts
  var TWO_WORDS = /\S\s+\S+\s/;
  var CONTEXT_LENGTH = 200;
  var TypedStretch = class {
    start = 0;
    end = 0;
    apply({ start, end, text }, isWriters) {
      const growth = text.length - (end - start);
      const touches = start <= this.end && end >= this.start;
      if (isWriters) {
        this.start = touches ? Math.min(this.start, start) : start;
        this.end = (touches ? Math.max(this.end, end) : end) + growth;
      } else if (start < this.end) {
        this.start = this.end = start + text.length;
      }
    }
    /**
     * Whether the writer typed what a suggestion at the caret would be predicted from. Otherwise a
     * page could write "my address is", wait for a key or two, and see how the writer goes on.
     */
    holdsContext(text, caret) {
      const start = this.start <= caret && caret <= this.end ? this.start : caret;
      const lead = text.slice(0, start);
      const gap = lead.slice(lead.trimEnd().length);
      const typed = text.slice(Math.max(start, caret - CONTEXT_LENGTH), caret);
      return gap === lead || (gap + typed).includes("\n\n") || TWO_WORDS.test(typed);
    }
  };
  function isSameText(inserted, expected) {
    const simple = (text) => text.replace(/\s+/g, " ").replace(/[‘’‚]/g, "'").replace(/[“”„«»]/g, '"');
    return simple(inserted) === simple(expected);
  }

  // src/content/writing.ts
  var MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];
  var CLOSING_KEYS = [...",.;:!?)]}\u201D\u2026", "Enter"];
  var Writing = class {
    constructor(element) {
      this.element = element;
      this.field = element instanceof HTMLTextAreaElement ? new Textarea(element) : new RichEditor(element, () => this.sync());
      this.suggestion = new Suggestion(element, this.field);
      this.snapshot = this.field.read();
      this.send({ kind: "open", text: this.snapshot.text });
      this.port.onMessage.addListener((answer) => {
        this.sync();
        if (answer.id === this.questionId) this.suggestion.show(answer);
      });
      this.port.onDisconnect.addListener(() => this.close());
      this.listen();
    }
    element;
    port = chrome.runtime.connect();
    listeners = new AbortController();
    typed = new TypedStretch();
    field;
    suggestion;
    snapshot;
    /** What the last real key should insert. Any other change is the page's. */
    expected;
    /** Only an answer with this id is shown. */
    questionId = 0;
    isComposing = false;
    isAfterAutoSpace = false;
    get isOpen() {
      return !this.listeners.signal.aborted;
    }
    /** The server then learns all that was typed, the last word too. */
    closeAsSent() {
      this.send({ kind: "sent" });
      this.close();
    }
    close() {
      this.interrupt();
      this.listeners.abort();
      this.port.disconnect();
      this.suggestion.close();
      this.field.close();
    }
    /** The writer has turned to something else. */
    interrupt() {
      this.expected = void 0;
      this.isAfterAutoSpace = false;
      this.hide();
    }
    /** Reports any change since the last call, and asks for a suggestion if the writer made it. */
    sync() {
      if (this.isComposing || !this.isOpen) return;
      const [old, now] = [this.snapshot, this.field.read()];
      this.snapshot = now;
      if (now.text === old.text && now.start === old.start && now.end === old.end) return;
      this.hide();
      this.isAfterAutoSpace = false;
      if (now.text === old.text) return;
      const edit = editBetween(old, now);
      const cause = this.expected && isSameText(edit.text, this.expected.text) && this.expected;
      this.expected = void 0;
      if (!cause && !now.text.trim() && old.text.trim()) {
        this.closeAsSent();
        return;
      }
      const range = { start: positionAt(old.text, edit.start), end: positionAt(old.text, edit.end) };
      const keys = cause && !cause.accepted ? [...edit.text].length : 0;
      this.send({ kind: "change", range, text: edit.text, keys });
      this.typed.apply(edit, Boolean(cause));
      if (!cause) return;
      if (cause.accepted) {
        this.send({ kind: "accepted", hint: cause.accepted.hint });
        this.isAfterAutoSpace = cause.text.endsWith(" ");
      }
      this.ask(false);
    }
    onKeyDown(event) {
      if (event.isComposing || MODIFIERS.includes(event.key)) return;
      if (this.takes(event)) {
        swallow(event);
        return;
      }
      const { key } = event;
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (this.isAfterAutoSpace && !isShortcut && CLOSING_KEYS.includes(key)) this.selectBack(1);
      this.interrupt();
      const isCharacter = [...key].length === 1 && !isShortcut;
      this.expected = { text: key === "Enter" ? "\n" : isCharacter ? key : "" };
    }
    /** Acts on a key that is meant for Foreword. */
    takes({ key, ctrlKey, altKey, metaKey, shiftKey, repeat }) {
      if (altKey || metaKey || shiftKey) return false;
      if (ctrlKey) return key === " " && this.ask(true);
      if (key === " " && this.isAfterAutoSpace) {
        this.isAfterAutoSpace = false;
        return true;
      }
      const item = this.suggestion.chosen;
      if (!item) return false;
      switch (key) {
        case "Tab":
          if (!repeat) this.accept(item);
          return true;
        case "Escape":
          this.hide();
          return true;
        case "ArrowDown":
          return this.suggestion.move(1);
        case "ArrowUp":
          return this.suggestion.move(-1);
        default:
          return false;
      }
    }
    listen() {
      const options = { capture: true, signal: this.listeners.signal };
      const on = (name, listener) => window.addEventListener(
        name,
        (event) => event.isTrusted && listener(event),
        options
      );
      on("beforeinput", ({ inputType, data }) => {
        const isCharacter = inputType === "insertText" && data && [...data].length === 1;
        if (isCharacter && this.expected && !this.expected.accepted) this.expected.text = data;
      });
      on("compositionstart", () => {
        this.interrupt();
        this.isComposing = this.element.matches(":focus");
      });
      on("compositionupdate", ({ data }) => {
        if (this.isComposing) this.expected = { text: data };
      });
      window.addEventListener("compositionend", () => this.endComposition(), options);
      let isOnList = false;
      on("mousedown", (event) => {
        this.sync();
        const item = event.button === 0 && this.suggestion.itemAt(event.clientX, event.clientY);
        isOnList = Boolean(item);
        if (!item) return this.interrupt();
        swallow(event);
        this.accept(item);
      });
      on("click", (event) => {
        if (isOnList) swallow(event);
        isOnList = false;
      });
      for (const name of ["input", "keyup", "selectionchange"]) on(name, () => this.sync());
      for (const name of ["scroll", "resize"]) on(name, () => this.suggestion.draw());
      on("submit", ({ target }) => {
        if (target === this.element.closest("form")) this.closeAsSent();
      });
      on("pagehide", () => this.close());
      on("focusout", () => this.interrupt());
    }
    endComposition() {
      this.isComposing = false;
      this.sync();
    }
    ask(invoked) {
      const { text, start, end } = this.snapshot;
      if (start !== end || this.element.ariaExpanded === "true") return false;
      if (!this.typed.holdsContext(text, end)) return false;
      this.hide();
      this.send({ kind: "ask", id: this.questionId, position: positionAt(text, end), invoked });
      return true;
    }
    accept(item) {
      const { text, end } = this.snapshot;
      const kept = sharedStart(text.slice(end - item.replaces, end), item.text, item.replaces);
      const inserted = item.text.slice(kept);
      this.hide();
      this.selectBack(item.replaces - kept);
      this.expected = { text: inserted, accepted: item };
      if (inserted || kept < item.replaces) document.execCommand("insertText", false, inserted);
      this.sync();
    }
    selectBack(length) {
      this.field.selectBack(length);
      this.sync();
    }
    hide() {
      this.questionId++;
      this.suggestion.hide();
    }
    send(message) {
      this.port.postMessage(message);
    }
  };
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // src/content/main.ts
  var writing;
  function follow() {
    if (writing?.isOpen && !writing.element.isConnected) writing.close();
    const element = focusedProse();
    if (!element) {
      writing?.interrupt();
      return void 0;
    }
    if (writing?.isOpen && writing.element === element) writing.sync();
    if (!writing?.isOpen || writing.element !== element) {
      writing?.close();
      writing = chrome.runtime?.id ? new Writing(element) : void 0;
    }
    return writing;
  }
  function onKeyDown(event) {
    if (event.isTrusted) follow()?.onKeyDown(event);
  }
  function onFocusIn(event) {
    if (event.isTrusted && navigator.userActivation.isActive) follow();
  }
  function listen() {
    window.addEventListener("keydown", onKeyDown, true);
    window.addEventListener("focusin", onFocusIn, true);
  }
  listen();
  new MutationObserver(() => {
    writing?.close();
    listen();
  }).observe(document, { childList: true });
})();
