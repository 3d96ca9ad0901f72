// The full view of one pane, at #pane/ID. Nothing in it is shortened.
import { holdButtons } from "./acts.js";
import { drawDialog, forgetDialog } from "./answer.js";
import { dismissButton, paneLink, paneName, whereabouts } from "./cards.js";
import { age } from "./clock.js";
import { drawComposer, startComposer } from "./composer.js";
import { server } from "./connection.js";
import { byId, element, fill, say } from "./dom.js";
import { markRead, panes } from "./fleet.js";
import { promptFor } from "./outbox.js";
import { needed, unread } from "./panes.js";
import { modeTag, pill } from "./standing.js";
import { drawTerminal, startTerminal } from "./terminal.js";
import { followTurns, recordOnScreen, startTurns, wholeTurn } from "./turns.js";
import { boxPart, turnParts } from "./verdict.js";

// openPane takes a session's id, or nothing to close the view.
export function openPane(id = "") {
  byId("pane").dataset.id = id;
  byId("pane").hidden = !id;
  if (id) holdButtons();
  forgetDialog();
  drawPane();
}

function drawNextLink(id) {
  const waiting = needed().map(({ session }) => session.id);
  const after = waiting[(waiting.indexOf(id) + 1) % waiting.length];
  const isNeeded = after && after !== id;
  const next = isNeeded ? after : unread().find(({ session }) => session.id !== id)?.session.id;
  say(byId("next"), next && (isNeeded ? "Next that needs someone →" : "Next new reply →"));
  if (next) byId("next").href = paneLink(next);
}

function drawHeader(id, pane) {
  fill(byId("pane-name"), pane ? paneName(pane.session) : id);
  fill(byId("pane-standing"), pane && [pill(pane.standing), age(pane.standing.since), dismissButton(pane)]);
  fill(byId("pane-where"), pane && [whereabouts(pane.session), modeTag(pane.mode)]);
  say(byId("pane-hint"), pane ? pane.standing.hint : server.live && "There is no such pane now. It will show here if it appears.");
  const unsent = !pane && server.live && promptFor(id).text;
  say(byId("unsent"), unsent && boxPart("draft", "What you had written for it", unsent));
}

function drawLatestTurn({ session, closed }) {
  const record = closed && session.turn.response ? session.turn : recordOnScreen(session);
  const isOver = session.verdict.turn.phase === "ready";
  const reply = record ? wholeTurn(record) : { ...session.verdict.turn, response_source: isOver && "screen" };
  const parts = turnParts(session.verdict, reply).flat(Infinity).filter(Boolean);
  fill(byId("now"), parts.length > 0 ? parts : element("p.quiet", "The screen shows no prompt and no reply."));
}

export function drawPane() {
  const { id } = byId("pane").dataset;
  if (panes.has(id) && !document.hidden) markRead(panes.get(id));
  const pane = panes.get(id);
  drawTerminal(pane);
  if (!id) return;
  drawNextLink(id);
  drawHeader(id, pane);
  byId("pane-body").hidden = !pane;
  if (!pane) return;
  followTurns(pane);
  drawLatestTurn(pane);
  drawComposer(pane);
  drawDialog(pane);
}

export function startPane() {
  startComposer();
  startTerminal();
  startTurns();
}
