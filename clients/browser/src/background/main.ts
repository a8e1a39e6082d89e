// The background script: joins the pages' fields and the toolbar's popup to one server.

import type { PopupReply, PopupRequest, Status } from "../messages";
import { serveField } from "./document";
import { server, uriOf } from "./server";
import { chooseDisplay, chosenDisplay } from "./suggestions";

chrome.runtime.onConnect.addListener(serveField);

chrome.runtime.onMessage.addListener((request: PopupRequest, sender, reply) => {
  if (sender.url !== chrome.runtime.getURL("popup.html")) return false;
  servePopup(request).then(reply);
  return true;
});

async function servePopup({ site, enable, pause, display }: PopupRequest): Promise<PopupReply> {
  const uri = site ? uriOf(site) : null;
  let refusal = "";
  server.start();
  try {
    if (display) await chooseDisplay(display);
    if (enable !== undefined) await server.execute("foreword.enableIn", uri, enable);
    if (pause !== undefined) await server.execute(pause ? "foreword.pause" : "foreword.resume");
  } catch (error) {
    refusal = (error as Error).message;
  }
  const status = await server.execute<Status>("foreword.status", uri).catch(() => undefined);
  return { status, display: await chosenDisplay, message: refusal || server.message };
}
