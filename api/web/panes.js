// The Panes view. Every pane has a tile of a fixed size, in the order of their names, so a change of
// state moves nothing. Those that need someone also have a card beside the grid.
import { drawCard, drawTile, outboxNote, paneLink, paneName } from "./cards.js";
import { server } from "./connection.js";
import { arrange, byId, element, fill, patch } from "./dom.js";
import { drawAdvice } from "./empty.js";
import { dismiss, markRead, panes } from "./fleet.js";
import { agentName } from "./standing.js";

const collator = new Intl.Collator(undefined, { numeric: true });
const drawnFrom = new WeakMap(); // the { pane, note } that each node shows

const byName = (a, b) => collator.compare(paneName(a.session), paneName(b.session)) || collator.compare(a.session.id, b.session.id);
const urgency = (pane) => ["blocked", "failed", "stopped"].indexOf(pane.standing.tone);
const waitingSince = (pane) => Date.parse(pane.standing.since);
const groups = {
  all: () => true,
  needed: ({ need }) => need,
  unread: ({ unread }) => unread,
  working: ({ tone }) => tone === "active",
  ready: ({ tone }) => tone === "ready",
  other: ({ tone }) => tone === "unknown",
};
const inGroup = (name) => (pane) => groups[name](pane.standing);

// needed lists the panes that need someone: dialogs first, and then by how long they have waited.
export const needed = () =>
  [...panes.values()].filter(inGroup("needed")).sort((a, b) => urgency(a) - urgency(b) || waitingSince(a) - waitingSince(b) || byName(a, b));

// unread lists the panes with a new reply, from the oldest.
export const unread = () => [...panes.values()].filter(inGroup("unread")).sort((a, b) => waitingSince(a) - waitingSince(b));

function matchesFilter({ session, standing }) {
  const { id, pane, verdict } = session;
  const text = [id, pane?.name, pane?.directory, agentName(verdict.agent), standing.label, verdict.turn.prompt].join(" ").toLowerCase();
  return byId("filter").value.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

// drawList redraws only the panes that have changed.
function drawList(list, members, draw) {
  const nodes = new Map([...list.children].map((node) => [node.dataset.key, node]));
  arrange(list, members.map((pane) => {
    const old = nodes.get(pane.session.id);
    const [drawn, note] = [drawnFrom.get(old), outboxNote(pane)];
    const node = drawn?.pane === pane && drawn.note === note ? old : patch(old, draw(pane));
    drawnFrom.set(node, { pane, note });
    return node;
  }));
}

export function drawPanes() {
  const matching = [...panes.values()].filter(byId("filter").value ? matchesFilter : Boolean).sort(byName);
  for (const choice of byId("groups").elements) fill(choice.parentNode.querySelector(".count"), String(matching.filter(inGroup(choice.value)).length));
  const tiles = matching.filter(inGroup(byId("groups").querySelector(":checked").value));
  drawList(byId("tiles"), tiles, drawTile);
  byId("tiles").classList.toggle("dense", tiles.length > 24);
  byId("no-match").hidden = tiles.length > 0;

  const waiting = needed();
  const cards = waiting.filter(matchesFilter);
  drawList(byId("cards"), cards, drawCard);
  for (const card of byId("cards").children) card.ariaCurrent = location.hash === paneLink(card.dataset.key) ? "true" : null;
  fill(byId("needed-count"), cards.length < waiting.length ? `${cards.length} of ${waiting.length}` : String(waiting.length));
  byId("nobody-needed").hidden = waiting.length > 0;
  const news = unread().length;
  byId("read-all").hidden = news === 0;
  document.title = [waiting.length > 0 && `(${waiting.length})`, news > 0 && `${news} new ·`, "panesense"].filter(Boolean).join(" ");

  const broken = server.health.sources.filter(({ ok }) => !ok);
  fill(byId("sources"), broken.map(({ origin, error }) => element("p.notice", `Cannot read ${origin}: ${error}`)));
  const isEmpty = panes.size === 0 && !location.hash.startsWith("#pane/");
  byId("fleet").hidden = isEmpty;
  byId("no-panes").hidden = !isEmpty || !server.live || broken.length > 0;
  if (isEmpty) drawAdvice();
}

export function startPanes() {
  byId("filter").oninput = byId("groups").onchange = drawPanes;
  byId("filter").onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) byId("tiles").querySelector("a")?.click();
  };
  byId("read-all").onclick = () => unread().forEach(markRead);
  byId("fleet").addEventListener("click", ({ target }) => target.matches(".dismiss") && dismiss(target.value));
}
