// The open pane's prompt box, and its Interrupt button.
import { post, Refusal, sessionPath } from "./client.js";
import { byId, fill, say } from "./dom.js";
import { whyNoInput } from "./fleet.js";

// drafts has { text, key, busy, problem } by session id, so that a prompt never follows the person to
// another pane. The key makes a second try at the same prompt type nothing if the first got through.
const drafts = new Map();
let pane;
let aimedAt; // the turn that was running when the person aimed at Interrupt

const isCommand = (text) => /^\s*[/!]/.test(text);
const runningTurn = () => `${pane.session.id} ${pane.session.turn?.id}`;

function draftOf(id) {
  if (!drafts.has(id)) drafts.set(id, { text: "" });
  return drafts.get(id);
}

export function drawComposer(current = pane) {
  pane = current;
  const { id, verdict } = pane.session;
  const draft = draftOf(id);
  const obstacle = whyNoInput(pane);
  byId("composer").hidden = Boolean(obstacle);
  byId("composer").classList.toggle("docked", !verdict.dialog);
  say(byId("no-input"), !verdict.dialog && obstacle);
  if (byId("prompt").value !== draft.text) byId("prompt").value = draft.text;
  byId("prompt").readOnly = draft.busy === "ask";
  byId("prompt").placeholder = verdict.can_send ? "Send a prompt" : "Write the next prompt";
  byId("send").disabled = Boolean(draft.busy) || !verdict.can_send || draft.text.trim() === "";
  fill(byId("send"), draft.busy === "ask" ? "Sending…" : isCommand(draft.text) ? "Run command" : "Send");
  byId("interrupt").disabled = Boolean(draft.busy) || verdict.turn.phase !== "active";
  say(byId("input-problem"), draft.problem);
}

// act runs one input call at a time for a pane, and keeps what went wrong.
async function act(name, failed, request) {
  const { id } = pane.session;
  const draft = Object.assign(draftOf(id), { busy: name, problem: "" });
  byId(name === "ask" ? "prompt" : "pane-name").focus({ preventScroll: true }); // the button is about to be disabled
  drawComposer();
  try {
    await request(`${sessionPath(id)}/${name}`, draft);
  } catch (error) {
    if (error instanceof Refusal) draft.key = undefined;
    draft.problem = error instanceof Refusal ? `${failed}: ${error.message}.` : "The server did not answer. Check the pane before you try again.";
  }
  draft.busy = undefined;
  drawComposer();
}

async function ask(path, draft) {
  draft.key ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  // The stream brings the reply, so this waits only for the prompt to be taken.
  await post(`${path}?wait=0s`, { prompt: draft.text, command: isCommand(draft.text) }, { "Idempotency-Key": draft.key });
  Object.assign(draft, { text: "", key: undefined });
}

export function startComposer() {
  byId("prompt").oninput = ({ target }) => {
    Object.assign(draftOf(pane.session.id), { text: target.value, key: undefined });
    drawComposer();
  };
  byId("prompt").onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    byId("send").click();
  };
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    act("ask", "Sending failed", ask);
  };
  const interrupt = byId("interrupt");
  interrupt.onpointerdown = interrupt.onfocus = () => (aimedAt = runningTurn());
  interrupt.onclick = () => {
    const isSameTurn = (aimedAt ?? runningTurn()) === runningTurn();
    aimedAt = undefined;
    if (isSameTurn) return act("interrupt", "Interrupting failed", (path) => post(path));
    draftOf(pane.session.id).problem = "Not interrupted: that turn has ended, and another has begun.";
    drawComposer();
  };
}
