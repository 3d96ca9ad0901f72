// Starts the page, and shows the view that the address names: #panes, #pane/ID or #inspect.
import { byId, fill, say } from "./dom.js";
import { server, watchFleet } from "./fleet.js";
import { startInspect } from "./inspect.js";
import { drawPane, openPane, startPane } from "./pane.js";
import { drawPanes, startPanes } from "./panes.js";

let place; // where the reader was among the panes before opening one: { top, link }

function paneInAddress() {
  const id = /^#pane\/(.+)/.exec(location.hash)?.[1];
  return id?.replace(/%3A/gi, ":"); // no other character of an id is ever escaped
}

function showView() {
  const view = location.hash === "#inspect" ? "inspect" : "panes";
  const id = paneInAddress();
  if (id) place ??= { top: scrollY, link: document.activeElement };
  byId("panes-view").hidden = view !== "panes";
  byId("inspect-view").hidden = view !== "inspect";
  byId("fleet").classList.toggle("opened", Boolean(id));
  for (const link of document.querySelectorAll(".top nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  drawPanes();
  openPane(id);
  if (id) {
    scrollTo(0, 0);
    byId("pane-name").focus({ preventScroll: true });
  } else if (place && view === "panes") {
    scrollTo(0, place.top);
    place.link.focus({ preventScroll: true });
    place = undefined;
  }
}

function redraw() {
  document.body.classList.toggle("live", server.live);
  document.body.classList.toggle("takes-input", server.health.input === true);
  fill(byId("connection"), server.live ? "Live" : "Not connected");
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

history.scrollRestoration = "manual";
addEventListener("hashchange", showView);
addEventListener("keydown", onKey);
startInspect();
startPanes();
startPane();
showView();
watchFleet(redraw);
