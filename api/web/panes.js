// The Panes view: a card for each session, kept current by the event stream.
import { call, events } from "./client.js";
import { byId, element } from "./dom.js";
import { details, pill, standing } from "./verdict.js";

// The groups and their tones, from the most urgent.
const groups = [
  { name: "Needs someone", tones: ["blocked", "failed", "stopped"] },
  { name: "Working", tones: ["active"] },
  { name: "Ready", tones: ["ready"] },
  { name: "Not readable", tones: ["unknown"] },
];

const panes = new Map(); // by id: { session, state, card }
const trouble = { stream: "", sources: [] };
let live = false;
let redrawing;

function age(since) {
  const seconds = Math.max(0, Math.floor((Date.now() - Date.parse(since)) / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours > 0) return `${hours}h ${minutes % 60}m`;
  return minutes > 0 ? `${minutes}m` : `${seconds}s`;
}

function drawCard({ session, state }) {
  const { id, pane, since, verdict, turn } = session;
  const time = element("time", age(since));
  time.dateTime = since;
  // A screen that shows no turn, such as a viewer or a shell, leaves the last reply that the session saw.
  const reply = verdict.turn.response ?? (verdict.turn.prompt ? "" : turn?.response);
  return element(
    `article.card.${state.tone}`,
    element("header", element("h3", pane?.name ?? id), pill(state), time),
    pane && element("p.where", [id, pane.directory].filter(Boolean).join(" · ")),
    details(verdict, reply),
  );
}

// arrange moves only the cards that are out of place, so that the others keep their focus and selection.
function arrange(list, cards) {
  const wanted = new Set(cards);
  for (const card of [...list.children]) if (!wanted.has(card)) card.remove();
  let next = list.firstChild;
  for (const card of cards) {
    if (card === next) next = card.nextSibling;
    else list.insertBefore(card, next);
  }
}

function redraw() {
  redrawing = undefined;
  for (const group of groups) {
    const urgency = (pane) => group.tones.indexOf(pane.state.tone);
    const members = [...panes.values()].filter((pane) => urgency(pane) >= 0);
    members.sort((a, b) => urgency(a) - urgency(b) || a.session.id.localeCompare(b.session.id, [], { numeric: true }));
    arrange(group.list, members.map((pane) => (pane.card ??= drawCard(pane))));
    group.count.textContent = members.length;
    group.section.hidden = members.length === 0;
  }
  const waiting = groups[0].list.children.length;
  document.title = waiting > 0 ? `(${waiting}) panesense` : "panesense";
  const notices = [trouble.stream, ...trouble.sources].filter(Boolean);
  if (byId("trouble").textContent !== notices.join("")) {
    byId("trouble").replaceChildren(...notices.map((text) => element("p.notice", text)));
  }
  byId("no-panes").hidden = !live || panes.size > 0 || notices.length > 0;
  byId("groups").classList.toggle("outdated", !live);
  byId("connection").className = live ? "live" : "";
  byId("connection").textContent = live ? "Live" : "Not connected";
}

function redrawSoon() {
  redrawing ??= setTimeout(redraw, 100);
}

function take(name, data) {
  if (name === "open" || name === "lagged") {
    panes.clear(); // the current state follows
    [live, trouble.stream] = [true, ""];
  } else if (name === "state") {
    panes.set(data.id, { session: data, state: data.stale ? { tone: "unknown", label: "Stale" } : standing(data.verdict) });
  } else if (name === "session_closed") {
    panes.delete(data.session);
  }
  redrawSoon();
}

async function follow() {
  let cause = "it closed the stream";
  try {
    for await (const [name, data] of events()) take(name, data);
  } catch (error) {
    cause = error.message;
  }
  [live, trouble.stream] = [false, `No news from the server (${cause}). Trying again.`];
  redrawSoon();
  setTimeout(follow, 2000);
}

async function checkSources() {
  const { sources } = await call("healthz").then((reply) => reply.json()).catch(() => ({ sources: [] }));
  trouble.sources = sources.filter(({ ok }) => !ok).map(({ origin, error }) => `Cannot read ${origin}: ${error}`);
  redrawSoon();
  setTimeout(checkSources, 5000);
}

export function startPanes() {
  for (const group of groups) {
    [group.count, group.list] = [element("span.count"), element("div.cards")];
    group.section = element("section", element("h2", group.name, group.count), group.list);
    group.section.hidden = true;
    byId("groups").append(group.section);
  }
  byId("own-address").textContent = new URL(".", location.href);
  setInterval(() => {
    for (const time of document.querySelectorAll("time")) time.textContent = age(time.dateTime);
  }, 1000);
  follow();
  checkSources();
}
