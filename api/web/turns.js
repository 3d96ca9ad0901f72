// The open pane's recent turns, and which of them is the one on its screen.
import { changed } from "./changes.js";
import { get, sessionPath, turnPath } from "./client.js";
import { age } from "./clock.js";
import { byId, element, fill, keyed, say } from "./dom.js";
import { failureLabel, pill } from "./standing.js";
import { cutMark, failurePart, joinedPart, promptPart, replyPart } from "./verdict.js";

const outcomes = {
  armed: { tone: "active", label: "Not started" },
  running: { tone: "active", label: "Running" },
  success: { tone: "ready", label: "Done" },
  interrupted: { tone: "stopped", label: "Interrupted" },
  command: { tone: "unknown", label: "Command" },
  lost: { tone: "failed", label: "Lost" },
  expired: { tone: "unknown", label: "Never started" },
  unknown: { tone: "unknown", label: "Outcome unknown" },
};

// history is { id, version, turns, whole } for the open pane. whole has the turns that were fetched one
// by one, since lists and events cut long texts.
let history = {};

// Wrapping and Markdown change a text's spaces and marks, and leave its letters.
export const letters = (text = "") => text.replace(/[^\p{L}\p{N}]/gu, "");

// isDrawnFrom allows for the letters of Markdown that are not drawn, such as a code block's language.
const isDrawnFrom = (drawn, source) => [...source].reduce((rest, letter) => (rest.startsWith(letter) ? rest.slice(letter.length) : rest), drawn) === "";

// recordOnScreen gives the session's last turn if the screen shows that turn's reply. The record can be
// from before a /clear, or from another conversation.
export function recordOnScreen({ verdict: { turn: screen }, turn: record }) {
  if (screen.phase !== "ready" || record?.state !== "finished" || !record.response) return undefined;
  const [seenPrompt, seenReply] = [letters(screen.prompt), letters(screen.response)];
  const samePrompt = [record.prompt, ...(record.joined_prompts ?? [])].some((prompt) => letters(prompt).startsWith(seenPrompt.slice(0, 200)));
  const written = letters(record.response.slice(-20_000));
  const sameEnding = record.response_source === "agent" ? isDrawnFrom(seenReply.slice(-60), written.slice(-240)) : written.endsWith(seenReply.slice(-2000));
  return samePrompt && seenReply !== "" && sameEnding ? record : undefined;
}

const versionOf = (turn) => turn && [turn.id, turn.state, turn.response_source, turn.prompt?.length, turn.joined_prompts?.length].join();

// wholeTurn gives the best copy of a turn that the page has, and fetches a better one if there may be one.
export function wholeTurn(turn) {
  const { id, whole } = history;
  const version = versionOf(turn);
  if ((turn.response_truncated || turn.full_response_truncated) && !whole.has(version)) {
    whole.set(version, undefined);
    get(turnPath(id, turn.id)).then((fetched) => {
      whole.set(version, fetched);
      drawTurns();
      changed();
    }, () => {}); // the cut copy stays, with its mark
  }
  return whole.get(version) ?? turn;
}

function turnItem(listed) {
  const isOpen = [...byId("turns").querySelectorAll("details[open]")].some(({ dataset }) => dataset.key === listed.id);
  const turn = isOpen ? wholeTurn(listed) : listed;
  const outcome = turn.failure ? { tone: "failed", label: failureLabel(turn.failure) } : outcomes[turn.result] ?? outcomes[turn.state] ?? outcomes.unknown;
  const name = turn.prompt?.slice(0, 200) || (turn.follows ? "The agent went on by itself" : "No prompt was seen");
  const hasEarlierBlocks = turn.full_response && turn.full_response !== turn.response;
  const body = isOpen && [
    promptPart(turn.prompt),
    joinedPart(turn),
    hasEarlierBlocks
      ? [turn.full_response_truncated && cutMark("Part of what the agent said in this turn is missing."), replyPart({ response: turn.full_response, response_source: turn.response_source })]
      : replyPart(turn) || (!turn.failure && element("p.quiet", turn.state === "finished" ? "No reply was seen." : "No reply yet.")),
    turn.failure && failurePart(turn.failure),
  ];
  const summary = element("summary", element("span.name", name), pill(outcome), age(turn.finished_at ?? turn.started_at));
  return keyed(turn.id, element("details.turn", summary, element("div.stack", body)));
}

function drawTurns() {
  fill(byId("turns"), history.turns?.length === 0 ? element("p.quiet", "None since panesense first saw this pane.") : history.turns?.toReversed().map(turnItem));
}

// followTurns fetches the list whenever the session's last turn has changed.
export async function followTurns({ session, closed }) {
  if (history.id !== session.id) {
    history = { id: session.id, version: null, whole: new Map() };
    drawTurns();
  }
  const [mine, version] = [history, versionOf(session.turn)];
  if (mine.version === version) return;
  mine.version = version;
  try {
    const { turns } = closed ? { turns: [...(mine.turns ?? []).filter(({ id }) => id !== session.turn.id), session.turn] } : await get(`${sessionPath(session.id)}/turns`);
    if (mine.version === version) mine.turns = turns;
    say(byId("turns-problem"), "");
    drawTurns();
  } catch (error) {
    mine.version = null; // the next redraw tries again
    say(byId("turns-problem"), `Cannot list them: ${error.message}.`);
  }
}

export function startTurns() {
  byId("turns").addEventListener("toggle", drawTurns, true);
}
