// Starts the page, and shows the view that the address names: #panes, #pane/ID or #inspect.
import { changed, onChange } from "./changes.js";
import { isLocked } from "./client.js";
import { connect, server } from "./connection.js";
import { byId, fill, say } from "./dom.js";
import { startInspect } from "./inspect.js";
import { sendQueued } from "./outbox.js";
import { drawPane, openPane, startPane } from "./pane.js";
import { drawPanes, startPanes } from "./panes.js";
import { keepPlace, returnToPlace, startPlace } from "./place.js";

let showsAllPanes = false;

function paneInAddress() {
  const id = /^#pane\/(.+)/.exec(location.hash)?.[1];
  return id?.replace(/%3A/gi, ":"); // no other character of an id is ever escaped
}

function showView() {
  const view = location.hash === "#inspect" ? "inspect" : "panes";
  const id = paneInAddress();
  if (showsAllPanes) keepPlace();
  showsAllPanes = view === "panes" && !id;
  byId("panes-view").hidden = view !== "panes";
  byId("inspect-view").hidden = view !== "inspect";
  byId("fleet").classList.toggle("opened", Boolean(id));
  for (const link of document.querySelectorAll(".top nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  drawPanes();
  scrollTo(0, 0);
  openPane(id);
  if (id) byId("pane-name").focus({ preventScroll: true });
  if (showsAllPanes) returnToPlace();
}

function redraw() {
  sendQueued();
  document.body.classList.toggle("live", server.live);
  document.body.classList.toggle("takes-input", server.health.input === true);
  fill(byId("connection"), server.live ? "Live" : isLocked() ? "Locked" : server.trouble ? "Not connected" : "Connecting");
  say(byId("trouble"), server.trouble && `${server.trouble} What you see may be out of date. Trying again.`);
  drawPanes();
  drawPane();
}

function onKey(event) {
  if (event.target.matches("textarea, input[type=text], input[type=search], input[type=password]") || byId("panes-view").hidden) return;
  if (event.key === "Escape" && paneInAddress()) location.hash = "#panes";
  if (event.key === "/" && !paneInAddress()) {
    event.preventDefault();
    byId("filter").focus();
  }
}

onChange(redraw);
addEventListener("hashchange", showView);
addEventListener("keydown", onKey);
addEventListener("visibilitychange", changed);
startInspect();
startPanes();
startPane();
startPlace();
showView();
connect();
