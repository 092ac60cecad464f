import { readAddress } from "./address.js";
import { byId } from "./dom.js";
import { closeExplore, openExplore } from "./explore/view.js";
import { closePlay, openPlay } from "./play/view.js";

function showAddress() {
  const address = readAddress();
  const playing = address.get("view") === "play";
  address.delete("view");
  byId("explore").hidden = playing;
  byId("play").hidden = !playing;
  byId("to-explore").setAttribute("aria-current", playing ? "false" : "page");
  byId("to-play").setAttribute("aria-current", playing ? "page" : "false");
  (playing ? closeExplore : closePlay)();
  (playing ? openPlay : openExplore)(address);
}

addEventListener("popstate", showAddress);
showAddress();
