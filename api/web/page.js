import { byId } from "./dom.js";
import { startInspect } from "./inspect.js";
import { startPanes } from "./panes.js";

function showView() {
  const view = location.hash === "#inspect" ? "inspect" : "panes";
  byId("panes-view").hidden = view !== "panes";
  byId("inspect-view").hidden = view !== "inspect";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
}

addEventListener("hashchange", showView);
showView();
startInspect();
startPanes();
