// Says to a person why a pane takes no input, or why an act failed. The server's own words are for programs.
import { Refusal } from "./client.js";
import { server } from "./connection.js";

// causes has a sentence for each reason that the server gives.
export const causes = {
  no_agent: "No agent is running in the pane.",
  dialog: "A dialog is open in the pane.",
  active: "The agent is working.",
  settling: "The agent is finishing its turn.",
  armed: "Another prompt is on its way to the agent.",
  overlay: "Something in the pane would take the keys, such as a menu, a viewer or tmux's copy mode.",
  shell_mode: "The agent is in shell mode, and would run the text as a shell command.",
  draft: "There is a draft in the agent's input box.",
  uncertain: "The screen does not show whether the agent is ready.",
  stale: "The pane's screen cannot be read.",
  not_listening: "The agent is not reading its keys. It may be suspended, hung or gone.",
  agent_changed: "Another agent has taken the pane.",
  dialog_changed: "That dialog had already changed.",
  not_running: "The turn had already ended.",
  keys_unknown: "The keys for that are not known, so do it in the pane itself.",
  pane_changed: "Someone else is using the pane.",
};

// After these, keys have gone out.
const doubts = {
  not_seen: "The keys were sent, but the pane did not show that they worked. Look at its screen before you try again.",
  mixed_prompt: "Someone typed in the pane at the same moment, so the agent may be acting on both texts. Look at its screen.",
};

const failures = { ask: "Not sent.", answer: "Not answered.", interrupt: "Not stopped.", dismiss: "That did not work." };

const statuses = {
  404: "The pane has closed.",
  413: "The text is too long. Put it in a file, and ask the agent to read that.",
  503: "The server is shutting down, or too busy.",
};

// inPlainWords keeps the cause from a problem's detail, and drops what only a program's author can use.
function inPlainWords(detail) {
  const cause = detail.replace(/^stopped at the step .*?: /, "").replace(/, and command is not true|;.*/gs, "");
  return `${cause[0].toUpperCase()}${cause.slice(1)}.`;
}

// explain takes the last part of a route that types, and the error that it gave.
export function explain(route, error) {
  if (!(error instanceof Refusal)) {
    const advice = route === "ask" ? "Send it again: it will not run twice." : "Look at the pane before you try again.";
    return `The server did not answer, so it is not known whether that arrived. ${advice}`;
  }
  const { reason, status, step, message } = error;
  const cause = reason === "draft" && step === "clear" ? "The draft had changed, so it was left as it is." : causes[reason];
  const text = doubts[reason] ?? `${failures[route]} ${cause ?? statuses[status] ?? inPlainWords(message)}`;
  return message.includes("may still be in the pane") ? `${text} What was typed may still be in the pane.` : text;
}

// whyNeverInput says why the page cannot type into a pane whatever it shows, or is empty if it can.
export function whyNeverInput({ session }) {
  if (!server.health.input) return "To answer and send prompts from here, start panesense with --allow-input.";
  return session.origin === "push" ? "Only panes that panesense watches itself, with --tmux or --herdr, take input from here." : "";
}

// whyNoInput adds what keeps it from typing now.
export function whyNoInput(pane) {
  if (pane.closed) return "This pane has closed.";
  return whyNeverInput(pane) || (pane.session.stale ? "This pane takes no input until its screen can be read again." : "");
}
