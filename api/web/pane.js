// The full view of one pane, at #pane/ID. Nothing in it is shortened.
import { drawDialog, forgetDialog } from "./answer.js";
import { dismissButton, paneLink, paneName, whereabouts } from "./cards.js";
import { age } from "./clock.js";
import { drawComposer, startComposer } from "./composer.js";
import { byId, element, fill, say } from "./dom.js";
import { panes, server } from "./fleet.js";
import { needed } from "./panes.js";
import { pill } from "./standing.js";
import { followTurns, recordOnScreen, startTurns, wholeTurn } from "./turns.js";
import { turnParts } from "./verdict.js";

// openPane takes a session's id, or nothing to close the view.
export function openPane(id = "") {
  byId("pane").dataset.id = id;
  byId("pane").hidden = !id;
  forgetDialog();
  drawPane();
}

function drawNextLink(id) {
  const waiting = needed().map(({ session }) => session.id);
  const next = waiting[(waiting.indexOf(id) + 1) % waiting.length];
  byId("next").hidden = !next || next === id;
  if (next) byId("next").href = paneLink(next);
}

export function drawPane() {
  const { id } = byId("pane").dataset;
  if (!id) return;
  const pane = panes.get(id);
  drawNextLink(id);
  fill(byId("pane-name"), pane ? paneName(pane.session) : id);
  fill(byId("pane-standing"), pane && [pill(pane.standing), age(pane.standing.since), dismissButton(pane)]);
  fill(byId("pane-where"), pane && whereabouts(pane.session));
  say(byId("pane-hint"), pane ? pane.standing.hint : server.live && "There is no such pane now. It will show here if it appears.");
  byId("pane-body").hidden = !pane;
  if (!pane) return;

  followTurns(pane);
  drawDialog(pane);
  const record = recordOnScreen(pane.session);
  const parts = turnParts(pane.session.verdict, record && wholeTurn(record)).flat(Infinity).filter(Boolean);
  fill(byId("now"), parts.length > 0 ? parts : element("p.quiet", "The screen shows no prompt and no reply."));
  drawComposer(pane);
}

export function startPane() {
  startComposer();
  startTurns(drawPane);
}
