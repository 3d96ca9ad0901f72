// The open pane's prompt box, and the buttons that free the agent to take a prompt.
import { act, holdButtons, mayAct, noteProblem, problemOf } from "./acts.js";
import { byId, fill, say } from "./dom.js";
import { isCommand, isSending, promptFor, submit, wouldWait, write } from "./outbox.js";
import { causes, explain, whyNeverInput, whyNoInput } from "./refusals.js";

let pane;
let aimedAt; // the turn that was running when the person aimed at Interrupt

const runningTurn = () => `${pane.session.id} ${pane.session.turn?.id}`;

// whatHoldsItUp says what would become of a prompt now, or what a queued one is waiting for.
function whatHoldsItUp(isQueued) {
  const { session, session: { verdict } } = pane;
  const obstacle = whyNoInput(pane) || (!verdict.can_send && (causes[verdict.cannot_send_reason] ?? causes.uncertain));
  if (!isQueued) return !verdict.dialog && obstacle;
  return `Queued. It goes when the agent is free, so keep this page open. ${(!wouldWait(session) && obstacle) || ""}`;
}

function sendLabel({ text, queuedFor }) {
  if (queuedFor) return isSending(pane.session.id) ? "Sending" : "Queued";
  if (wouldWait(pane.session)) return "Queue";
  return isCommand(text) ? "Run" : "Send";
}

function drawRemedies(isQueued) {
  const { id, verdict: { turn, dialog, input, surface, cannot_send_reason: reason } } = pane.session;
  const isReachable = !whyNoInput(pane) && !dialog && !isSending(id);
  const isCovered = surface.overlay !== "none" || ["overlay", "shell_mode", "uncertain"].includes(reason);
  const offers = {
    unqueue: isQueued,
    interrupt: isReachable && turn.phase === "active",
    uncover: isReachable && isCovered,
    "clear-draft": isReachable && input.draft && pane.session.turn?.state !== "armed",
  };
  for (const [name, isOffered] of Object.entries(offers)) Object.assign(byId(name), { hidden: !isOffered, disabled: !mayAct(id) });
}

export function drawComposer(current) {
  pane = current;
  const { id, verdict } = pane.session;
  const prompt = promptFor(id);
  const never = whyNeverInput(pane);
  byId("composer").hidden = Boolean(never);
  byId("composer").classList.toggle("docked", !verdict.dialog || prompt.text !== "");
  say(byId("no-input"), !verdict.dialog && never);
  if (byId("prompt").value !== prompt.text) byId("prompt").value = prompt.text;
  byId("prompt").readOnly = Boolean(prompt.queuedFor);
  byId("prompt").placeholder = verdict.can_send ? "Send a prompt" : "Write the next prompt";
  byId("send").disabled = !mayAct(id) || Boolean(prompt.queuedFor) || prompt.text.trim() === "";
  fill(byId("send"), sendLabel(prompt));
  drawRemedies(prompt.queuedFor && !isSending(id));
  const problem = problemOf(pane, "composer") || (prompt.failed === "unanswered" ? explain("ask") : "");
  const holdUp = !isSending(id) && whatHoldsItUp(prompt.queuedFor);
  say(byId("input-problem"), problem);
  say(byId("hold-up"), holdUp && !problem.includes(holdUp) && holdUp);
}

function send(event) {
  event.preventDefault();
  const { text, queuedFor } = promptFor(pane.session.id);
  if (queuedFor || text.trim() === "") return;
  // The button is about to be disabled. On a phone, the box would bring the keyboard up over the reply.
  byId(matchMedia("(pointer: coarse)").matches ? "pane-name" : "prompt").focus({ preventScroll: true });
  holdButtons();
  submit(pane);
}

function free(route, body) {
  byId("pane-name").focus({ preventScroll: true });
  act(pane.session, "composer", route, body);
}

export function startComposer() {
  byId("prompt").oninput = ({ target }) => write(pane.session.id, target.value);
  byId("prompt").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send(event);
  };
  byId("composer").onsubmit = send;
  byId("unqueue").onclick = () => {
    holdButtons();
    write(pane.session.id, byId("prompt").value);
    byId("prompt").focus();
  };
  byId("uncover").onclick = () => free("dismiss", {});
  byId("clear-draft").onclick = () => free("dismiss", { draft: pane.session.verdict.input.draft });
  const interrupt = byId("interrupt");
  interrupt.onpointerdown = interrupt.onfocus = () => (aimedAt = runningTurn());
  interrupt.onclick = () => {
    const isSameTurn = (aimedAt ?? runningTurn()) === runningTurn();
    aimedAt = undefined;
    if (isSameTurn) free("interrupt");
    else noteProblem(pane.session, "composer", "Not stopped. That turn has ended, and another has begun.");
  };
}
