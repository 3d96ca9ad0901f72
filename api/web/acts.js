// What the person does to a pane: the calls under way, and what went wrong with the last.
import { changedNow } from "./changes.js";
import { get, post, sessionPath } from "./client.js";
import { panes } from "./fleet.js";
import { explain } from "./refusals.js";

export const holdFor = 800; // ms: longer than a double tap, or than it takes to stop a finger

const underWay = new Set(); // the ids of panes
const problems = new Map(); // { place, text, session } by id, with the session as it was then
let holding;

// holdButtons turns the buttons off for a moment. A tap moves them, and a second could land on another.
export function holdButtons() {
  clearTimeout(holding);
  holding = setTimeout(() => {
    holding = undefined;
    changedNow();
  }, holdFor);
}

export const mayAct = (id) => !holding && !underWay.has(id);

const situation = ({ dialog_id: dialogID, turn, verdict }) => [verdict.cannot_send_reason, dialogID, turn?.id].join();
const isLater = (a, b) => a.seq > b.seq || Date.parse(a.observed_at) > Date.parse(b.observed_at); // seq starts again with the server

// problemOf gives the message for a place, "dialog" or "composer", until the pane has moved on.
export function problemOf({ session }, place) {
  const problem = problems.get(session.id);
  if (problem && isLater(session, problem.session) && situation(session) !== situation(problem.session)) problems.delete(session.id);
  return problems.get(session.id)?.place === place ? problem.text : "";
}

export const forgetProblem = (id) => problems.delete(id);

export function noteProblem(session, place, text) {
  problems.set(session.id, { place, text, session });
  changedNow();
}

// noteFailure asks how the pane stands now, since the change that caused a refusal may not have been heard of yet.
export async function noteFailure(session, place, text) {
  const now = await get(sessionPath(session.id), AbortSignal.timeout(3000)).catch(() => panes.get(session.id)?.session);
  noteProblem(now ?? session, place, text);
}

// act calls answer, interrupt or dismiss, and says whether that worked.
export async function act(session, place, route, body) {
  underWay.add(session.id);
  forgetProblem(session.id);
  holdButtons();
  changedNow();
  try {
    await post(`${sessionPath(session.id)}/${route}`, body);
    return true;
  } catch (error) {
    await noteFailure(session, place, explain(route, error));
    return false;
  } finally {
    underWay.delete(session.id);
    changedNow();
  }
}
