// Built from clients/browser by `npm run build`. Do not edit.
"use strict";
(() => {
  // src/messages.ts
  function siteOf(address = "") {
    return /^https?:/.test(address) ? new URL(address).hostname : "";
  }

  // src/popup.ts
  var LEARNING_NOTES = {
    on: "",
    paused: "Learning is paused in your editors too.",
    off: "Learning is switched off in your settings.",
    excluded: "Your settings exclude this site from learning."
  };
  var part = (id) => document.getElementById(id);
  var box = (id) => part(id);
  async function update(change = {}) {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    const site = siteOf(tab?.url);
    const reply = await chrome.runtime.sendMessage({ site, ...change });
    const { status, display, message } = reply;
    part("starting").hidden = true;
    part("missing").hidden = Boolean(status);
    part("controls").hidden = !status;
    part("message").textContent = message;
    if (!status) return;
    part("site-row").hidden = !site;
    part("site").textContent = site;
    box("enable").checked = status.enabled;
    box("pause").checked = status.learning === "paused";
    box("list").checked = display === "list";
    part("learning").textContent = LEARNING_NOTES[status.learning];
    part("counts").textContent = `${status.wordsLearned.toLocaleString()} words learned, ${status.keysSaved.toLocaleString()} keys saved`;
    if (change.enable && !status.enabled && !message) {
      part("message").textContent = "`enabled` or `disabledIn` in config.toml still switches it off.";
    }
  }
  box("enable").onchange = () => update({ enable: box("enable").checked });
  box("pause").onchange = () => update({ pause: box("pause").checked });
  box("list").onchange = () => update({ display: box("list").checked ? "list" : "ghost" });
  void update();
})();
