// The prompt that is being written for each pane, and its way to the agent.
//
// The queue is here and not in the server, where a prompt waits only while its request stays open.
import { forgetProblem, noteFailure, noteProblem } from "./acts.js";
import { changed, changedNow } from "./changes.js";
import { post, Refusal, sessionPath } from "./client.js";
import { pause } from "./clock.js";
import { server } from "./connection.js";
import { panes } from "./fleet.js";
import { remembered } from "./memory.js";
import { causes, explain, whyNoInput } from "./refusals.js";
import { letters } from "./turns.js";

// A prompt is { text, queuedFor, attempt, failed }. queuedFor names the agent that it waits for. attempt
// is { key, text, after } once it may have arrived: with the same key, a second try types nothing.
const prompts = remembered(sessionStorage, "prompt");
const sending = new Set(); // the ids of panes

// These pass with no help from the sender.
const passing = ["active", "settling", "armed", "dialog"];

export const promptFor = (id) => prompts.get(id) ?? { text: "" };
export const isSending = (id) => sending.has(id);
export const isCommand = (text) => /^\s*(!|\/[^\s/]*(\s|$))/.test(text);
export const wouldWait = ({ verdict }) => passing.includes(verdict.cannot_send_reason);

const change = (id, fields) => prompts.set(id, { ...promptFor(id), ...fields });
const tenantOf = ({ verdict, pane }) => `${verdict.agent} ${pane?.directory}`;

// isInDoubt is true from a try that got no answer, until it is known what came of it.
const isInDoubt = ({ text, attempt }) => attempt?.text === text;

// write also takes the prompt out of the queue.
export function write(id, text) {
  change(id, { text, queuedFor: undefined, failed: undefined });
  forgetProblem(id);
  changedNow();
}

// submit queues the prompt, or says why not.
export function submit(pane) {
  const { session, session: { id, verdict } } = pane;
  const isPossible = verdict.can_send || wouldWait(session);
  const obstacle = whyNoInput(pane) || (!isPossible && (causes[verdict.cannot_send_reason] ?? causes.uncertain));
  if (obstacle) return noteProblem(session, "composer", `Not sent. ${obstacle}`);
  change(id, { queuedFor: tenantOf(session), failed: undefined });
  forgetProblem(id);
  changedNow();
}

async function send(session, prompt) {
  const { id } = session;
  const { text } = prompt;
  const attempt = isInDoubt(prompt) ? prompt.attempt : { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), text, after: session.turn?.id };
  sending.add(id);
  change(id, { attempt });
  changed();
  try {
    // The stream brings the reply, so this waits only for the prompt to be taken.
    await post(`${sessionPath(id)}/ask?wait=0s`, { prompt: text, command: isCommand(text) }, { "Idempotency-Key": attempt.key });
    prompts.delete(id);
  } catch (error) {
    await settleFailure(session, prompt, error);
  }
  sending.delete(id);
  changedNow();
}

async function settleFailure(session, prompt, error) {
  const isRefused = error instanceof Refusal;
  const typedNothing = isRefused && error.status < 500 && [undefined, "wait", "probe"].includes(error.step);
  // The key is kept while this try, or an earlier one, may yet turn out to have arrived.
  if (error.reason === "mixed_prompt" || (typedNothing && !isInDoubt(prompt))) change(session.id, { attempt: undefined });
  if (error.step === "wait" && passing.includes(error.reason)) return pause(1000); // it stays queued
  change(session.id, { queuedFor: undefined, failed: isRefused ? "refused" : "unanswered" });
  if (isRefused) await noteFailure(session, "composer", explain("ask", error));
}

// hasArrived sees a prompt start whose try got no answer.
const hasArrived = ({ turn }, prompt) =>
  isInDoubt(prompt) && turn?.started_at && turn.id !== prompt.attempt.after && letters(prompt.text) !== "" && letters(turn.prompt) === letters(prompt.text);

// sendQueued sends each prompt whose agent is free.
export function sendQueued() {
  for (const { session, closed } of server.live ? panes.values() : []) {
    const { id, verdict, turn } = session;
    if (sending.has(id)) continue;
    if (hasArrived(session, promptFor(id))) prompts.delete(id);
    const prompt = promptFor(id);
    if (!prompt.queuedFor) continue;
    // One frame with no agent on it can be half a repaint.
    const hasLeft = closed || (verdict.agent === "unknown" ? turn?.result === "lost" : tenantOf(session) !== prompt.queuedFor);
    if (hasLeft) {
      change(id, { queuedFor: undefined, failed: "refused" });
      noteProblem(session, "composer", "Not sent. The agent that it was queued for has left the pane.");
    } else if (verdict.can_send) {
      send(session, prompt);
    }
  }
}
