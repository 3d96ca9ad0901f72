// Says in sentences why a screen reads as it does.
import { words } from "./dom.js";
import { agentName, verdictStanding } from "./standing.js";

// What each signal is, as the end of "… because".
const meanings = {
  box: "the input box is on the screen",
  box_text: "the input box holds text",
  grey_marker: "the ❯ of its input box is grey, which it is only while a turn runs",
  prompt: "this is the latest prompt",
  queued: "a message waits behind the running turn",
  reply: "the agent has written a reply",
  tool: "the agent has called a tool",
  spinner: "a spinner is showing",
  end_of_turn: "a row marks the end of the turn",
  interrupt: "a row says that the turn was interrupted",
  failure: "a row reports an error or a limit",
  unrecognized_status: "a status row is of an unfamiliar kind",
  busy_hint: "the footer says how to interrupt it",
  idle_hint: "the footer has the hint of an idle agent",
  mode: "the footer names the permission mode",
  open_turn: "the latest turn lacks the row that would end it",
  out_of_view: "what would show a running turn is out of view",
  overlay: "a menu or a viewer has the keys",
  dialog: "a dialog has taken the place of the input box",
  title: "the pane's title says that a turn runs",
};

const weights = { authoritative: "decides", supporting: "supports", stale: "no longer holds" };

// What a tone, or a draft, says of the agent, and the signals that can be its cause, from the most telling.
const causes = {
  active: ["is working", ["spinner", "grey_marker", "busy_hint", "title", "queued", "open_turn", "tool"]],
  blocked: ["is waiting for an answer", ["dialog"]],
  failed: ["has failed", ["failure"]],
  stopped: ["has stopped", ["interrupt"]],
  draft: ["cannot take a prompt", ["box_text"]],
};

const meaning = (signal) => meanings[signal] ?? `of the signal "${words(signal)}"`;

export const weightOf = ({ role }) => weights[role] ?? role;

export function evidenceSentence({ signal }) {
  const text = meanings[signal] ?? words(signal);
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

// why is the one sentence that goes with the verdict's label.
export function why(verdict) {
  const { tone, hint } = verdictStanding(verdict);
  const agent = agentName(verdict.agent) || "The agent";
  if (hint) return hint;
  if (tone === "ready") return `${agent} can take a prompt, because its input box is free and nothing shows a running turn.`;
  const [state, signals] = causes[tone === "stopped" && verdict.input.kind === "draft" ? "draft" : tone] ?? ["cannot be read", []];
  const cause = signals.map((name) => verdict.evidence.findLast(({ signal, role }) => signal === name && role === "authoritative")).find(Boolean);
  if (!cause) return `${agent} ${state}.`;
  return `${agent} ${state}, because ${meaning(cause.signal)}${cause.signal === "title" ? "" : ` (row ${cause.row})`}.`;
}
