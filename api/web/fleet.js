// What the page knows about the server and its sessions, kept current by the event stream and a probe.
import { events, Refusal } from "./client.js";
import { setClock } from "./clock.js";
import { sessionStanding } from "./standing.js";

// A quiet stream looks like a hung one, so /healthz is asked too. Together, these notice a hang in 5 s.
const probeEvery = 2000;
const probePatience = 3000;

// panes has { session, standing, closed } by id. An entry is replaced when it changes, never edited.
export const panes = new Map();

// server.trouble says in plain words why it is not live. health is the last answer of /healthz.
export const server = { live: false, trouble: "", health: { sources: [], agents: [] } };

const dismissed = new Set(); // the ids of lost turns that someone has seen
let unconfirmed = new Set(); // the panes that the stream has not mentioned since it started again
let sweeping, stream, listener, notifying;

function changed() {
  notifying ??= setTimeout(() => {
    notifying = undefined;
    listener();
  }, 50);
}

function keep(session, closed = false) {
  panes.set(session.id, { session, closed, standing: sessionStanding(session, { closed, dismissed: dismissed.has(session.turn?.id) }) });
  unconfirmed.delete(session.id);
}

// close keeps a pane that went away in the middle of its work, until someone has seen that.
function close(id) {
  const session = panes.get(id)?.session;
  if (!session) return;
  const { turn, verdict } = session;
  const lostItsTurn = turn?.result === "lost" && Date.parse(turn.finished_at) >= Date.parse(session.observed_at);
  if (lostItsTurn || panes.get(id).standing.dismissible || ["active", "blocked"].includes(verdict.turn.phase)) keep(session, true);
  else panes.delete(id);
}

// dismiss takes a pane that has lost its turn out of those that need someone.
export function dismiss(id) {
  const { session, closed } = panes.get(id);
  if (closed) {
    panes.delete(id);
  } else {
    dismissed.add(session.turn.id);
    keep(session);
  }
  changed();
}

// startOver expects the current state. The cards stay meanwhile, and so does the reader's place.
function startOver() {
  unconfirmed = new Set(panes.keys());
  clearTimeout(sweeping);
  sweeping = setTimeout(() => {
    if (server.live) unconfirmed.forEach(close);
    changed();
  }, 1500);
  Object.assign(server, { live: true, trouble: "" });
}

async function follow() {
  stream = new AbortController();
  let trouble = "The server cannot be reached.";
  try {
    for await (const [name, data] of events(stream)) {
      if (name === "open" || name === "lagged") startOver();
      else if (name === "state") keep(data);
      else if (name === "session_closed") close(data.session);
      changed();
    }
  } catch (error) {
    if (error instanceof Refusal) trouble = `The server refused this page: ${error.message}.`;
    else if (stream.signal.aborted) trouble = "The server is not answering.";
  }
  Object.assign(server, { live: false, trouble });
  changed();
  setTimeout(follow, 1000);
}

async function probe() {
  try {
    const reply = await fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(probePatience) });
    if (reply.ok) server.health = await reply.json();
    setClock(reply.headers.get("Date"));
  } catch (error) {
    if (error.name === "TimeoutError") stream.abort();
  }
  changed();
  setTimeout(probe, probeEvery);
}

// watchFleet calls onChange soon after anything here has changed.
export function watchFleet(onChange) {
  listener = onChange;
  follow();
  probe();
}

// whyNoInput says why the page cannot type into a pane, or is empty if it can.
export function whyNoInput({ session, closed }) {
  if (closed) return "This pane has closed.";
  if (!server.health.input) return "To answer and send prompts from here, start panesense with --allow-input.";
  if (session.origin === "push") return "Only panes that panesense watches itself, with --tmux or --herdr, take input from here.";
  return session.stale ? "This pane takes no input until its screen can be read again." : "";
}
