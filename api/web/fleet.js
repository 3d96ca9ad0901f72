// What the page knows about the server's sessions. connection.js keeps it current.
import { changed, changedNow } from "./changes.js";
import { get, turnPath } from "./client.js";
import { isDismissed, isUnread, noteDismissed, noteRead } from "./seen.js";
import { sessionStanding } from "./standing.js";

const comesBackWithin = 1500; // ms: a server that has just started has yet to find its panes

// panes has { session, standing, closed, mode } by id. An entry is replaced when it changes, never edited.
export const panes = new Map();

let unconfirmed = new Set(); // the panes that the server has not mentioned since it began again
let sweeping;

// frozen leaves out what a screen that has stopped says about the present and the future.
const frozen = ({ verdict, ...session }) => ({ ...session, verdict: { ...verdict, turn: { ...verdict.turn, continues: false, status_text: "" } } });

function keep(session, closed = false) {
  const standing = sessionStanding(session, { closed, dismissed: isDismissed(session), unread: isUnread(session) });
  const { dialog, surface } = session.verdict;
  const mode = (dialog && surface.mode === "unknown" && panes.get(session.id)?.mode) || surface.mode; // a dialog hides the footer
  panes.set(session.id, { session: closed || session.stale ? frozen(session) : session, closed, standing, mode });
}

export function update(session) {
  const known = panes.get(session.id);
  if (!known || known.closed || known.session.seq !== session.seq || known.session.since !== session.since) keep(session);
  unconfirmed.delete(session.id);
}

// finishTurn stands in for the last state of a pane that is closing, which the server does not send.
export function finishTurn(id, turn) {
  const session = panes.get(id)?.session;
  if (turn.result !== "lost" || session?.turn?.id !== turn.id) return;
  keep({ ...session, turn, attention: session.attention?.reason === "lost" ? session.attention : { reason: "lost", since: turn.finished_at } });
}

// close keeps a pane that went away in the middle of a turn, until someone has seen that.
export async function close(id) {
  const known = panes.get(id);
  if (!known || known.closed) return;
  const { session, session: { turn } } = known;
  if (turn?.result === "lost" && session.attention?.reason === "lost" && !isDismissed(session)) return keep(session, true);
  if (turn?.state !== "running") return void panes.delete(id);
  // The page missed that turn's end. The server knows it for a while, unless it has restarted.
  const ended = await get(turnPath(id, turn.id)).catch(() => ({ ...turn, state: "finished", result: "unknown" }));
  if (panes.get(id) === known && ended.state === "finished") keep({ ...session, turn: ended }, true);
  changed();
}

// startOver expects every session again. The tiles stay meanwhile, and so does the reader's place.
export function startOver() {
  unconfirmed = new Set(panes.keys());
  clearTimeout(sweeping);
  sweeping = setTimeout(() => {
    unconfirmed.forEach(close);
    changed();
  }, comesBackWithin);
}

// loseTouch leaves every pane as it was last seen.
export const loseTouch = () => clearTimeout(sweeping);

// dismiss takes a pane out of those that need someone, until it has a new need.
export function dismiss(id) {
  const { session, closed } = panes.get(id);
  if (closed) {
    panes.delete(id);
  } else {
    noteDismissed(session);
    keep(session);
  }
  changedNow();
}

export function markRead({ session, standing, closed }) {
  if (!standing.unread) return;
  noteRead(session);
  keep(session, closed);
  changed();
}

// Another tab has read or dismissed something.
addEventListener("storage", () => {
  for (const { session, closed } of panes.values()) keep(session, closed);
  changed();
});
