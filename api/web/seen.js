// What the person has seen of each pane. All tabs share it, and it holds only ids and times.
import { serverNow } from "./clock.js";
import { remembered } from "./memory.js";

const visits = remembered(localStorage, "visit");
const readTurns = remembered(localStorage, "read");
const dismissedNeeds = remembered(localStorage, "dismissed");

// noteVisit keeps the time of the first. What finished before then is no news.
export function noteVisit() {
  if (!visits.get("first")) visits.set("first", serverNow());
}

// isUnread is true for a turn that has come to its own end, until its pane is looked at.
export const isUnread = ({ id, turn }) =>
  ["success", "unknown"].includes(turn?.result) && Date.parse(turn.finished_at) > visits.get("first") && readTurns.get(id) !== turn.id;

export const noteRead = ({ id, turn }) => readTurns.set(id, turn.id);

const needOf = ({ attention }) => attention && `${attention.reason} ${attention.since}`;

export const isDismissed = (session) => Boolean(session.attention) && dismissedNeeds.get(session.id) === needOf(session);

export const noteDismissed = (session) => dismissedNeeds.set(session.id, needOf(session));
