// The open pane's dialog, and the controls that answer it.
//
// A control must act only on the dialog that the person was looking at, so:
//   - each opening of a dialog gets controls of its own, which can send no other dialog_id;
//   - controls take nothing in their first moments, nor from a press that began then;
//   - when a dialog replaces one that this page did not answer, the person must first say that they saw it.
import { act, forgetProblem, holdFor, noteProblem, problemOf } from "./acts.js";
import { askingParts, optionList, optionWords } from "./dialog.js";
import { arrange, byId, element, fill, say } from "./dom.js";
import { remembered } from "./memory.js";
import { whyNoInput } from "./refusals.js";

const replacesWithin = 3000; // ms: a dialog can close a few frames before the next opens

// How each kind of dialog is left with no answer. The others would take that for one, as by quitting.
const decline = { route: "interrupt", label: "Decline, and stop the turn" };
const close = { route: "dismiss", label: "Close", body: {} };
const waysOut = { permission: decline, question: decline, plan_approval: decline, menu: close, usage_limit: close };

const unsent = remembered(sessionStorage, "answer"); // { dialogID, values } by session id: what was ticked and typed

let shown; // the Controls on show
let inSight; // the id of the dialog that was last brought into sight
let previous; // { controls, closedAt } of the last dialog in this pane

// The server finds its own way in a turn's dialog, and in any menu that shows its pointer.
const canChoose = ({ kind, options, selected }) =>
  options.some(({ keys }) => keys.length > 0 || waysOut[kind] === decline || (selected > 0 && ["menu", "setup"].includes(kind)));

const numberTag = (i) => element("span.key", String(i + 1));

function textField(option) {
  return element("input", { type: "text", placeholder: option.label, ariaLabel: option.label, autocomplete: "off", enterKeyHint: "send" });
}

// Controls answers one opening of a dialog.
class Controls {
  answered = false;
  #sending = false;
  #held = true;
  #pressedWhileLocked = false;
  #timer;
  #asking;

  constructor(session, isReplacement) {
    const { dialog } = session.verdict;
    this.session = session;
    this.dialogID = session.dialog_id;
    const isMultiple = dialog.options.some(({ checked }) => checked !== undefined);
    const options = canChoose(dialog) && (isMultiple ? this.#several(dialog.options) : dialog.options.map(this.#single, this));
    this.choices = element("fieldset.choices", { ariaLabel: "Your answer" }, options, this.#wayOut(dialog));
    this.#keepEntries();
    this.warning = isReplacement && this.#replacementWarning();
    this.node = element("div.stack", this.warning, this.choices);
    this.node.addEventListener("pointerdown", () => (this.#pressedWhileLocked = this.choices.disabled), true);
    this.node.addEventListener("keydown", (event) => {
      this.#pressedWhileLocked = false;
      if (event.repeat && event.key === "Enter") event.preventDefault();
    }, true);
  }

  // keepEntries lets the person leave the pane, or reload, with an answer half written.
  #keepEntries() {
    const fields = [...this.choices.querySelectorAll("input")];
    const valueOf = ({ type }) => (type === "checkbox" ? "checked" : "value");
    const kept = unsent.get(this.session.id);
    if (kept?.dialogID === this.dialogID) fields.forEach((field, i) => (field[valueOf(field)] = kept.values[i] ?? ""));
    else unsent.delete(this.session.id);
    this.choices.oninput = () => {
      unsent.set(this.session.id, { dialogID: this.dialogID, values: fields.map((field) => field[valueOf(field)]) });
      forgetProblem(this.session.id);
      say(byId("answer-problem"), "");
    };
  }

  // follow holds the controls whenever the text above them changes, since that moves them.
  follow(asking) {
    if (asking !== this.#asking) this.#hold();
    this.#asking = asking;
  }

  #hold() {
    this.#held = true;
    this.#lock();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#held = false;
      this.#lock();
    }, holdFor);
  }

  #lock() {
    this.choices.disabled = this.#held || this.#sending || Boolean(this.warning);
    if (this.warning) this.warning.querySelector("button").disabled = this.#held;
  }

  #replacementWarning() {
    const onclick = () => {
      this.warning.remove();
      this.warning = undefined;
      this.#hold();
      byId("asking").focus();
    };
    return element("div.replaced", { role: "alert" }, element("p", "This dialog has replaced the one that you were looking at."), element("button", { onclick }, "I have read it"));
  }

  #form(selector, send, ...children) {
    const onsubmit = (event) => {
      event.preventDefault();
      if (!this.choices.disabled && !this.#pressedWhileLocked) send();
    };
    return element(selector, { onsubmit }, children);
  }

  #single(option, i) {
    if (option.role !== "free_text") {
      return this.#form("form", () => this.#answer({ options: [i + 1] }), element(`button.choice.${option.role}`, numberTag(i), optionWords(option)));
    }
    const field = Object.assign(textField(option), { required: true });
    return this.#form("form.choice", () => this.#answer({ options: [i + 1], text: field.value }), numberTag(i), field, element("button", "Send"));
  }

  // several draws a multi-select. Its own Submit or Next row is left out: the server presses that.
  #several(options) {
    const ticks = options.flatMap((option, i) => {
      if (option.checked === undefined) return [];
      const isText = option.role === "free_text";
      const field = isText ? textField(option) : element("input", { type: "checkbox", checked: option.checked });
      return { number: i + 1, field, isText, row: element("label.choice", numberTag(i), field, !isText && optionWords(option)) };
    });
    const answer = () => {
      const chosen = ticks.filter(({ field, isText }) => (isText ? field.value.trim() : field.checked));
      this.#answer({ options: chosen.map(({ number }) => number), text: chosen.find(({ isText }) => isText)?.field.value });
    };
    const others = options.map((option, i) => option.checked === undefined && !/^(Submit|Next)$/.test(option.label) && this.#single(option, i));
    return [this.#form("form.stack", answer, ticks.map(({ row }) => row), element("button.primary", "Submit")), others];
  }

  // wayOut is left out where an option already says no.
  #wayOut({ kind, options }) {
    const way = !options.some(({ role }) => role === "deny") && waysOut[kind];
    return way && this.#form("form", () => this.#send(way.route, way.body), element("button.way-out", way.label));
  }

  #answer(choice) {
    if (choice.options.length === 0) noteProblem(this.session, "dialog", "Choose at least one option.");
    else this.#send("answer", { dialog_id: this.dialogID, ...choice });
  }

  async #send(route, body) {
    byId("asking").focus({ preventScroll: true }); // a disabled button would drop the focus
    this.answered = this.#sending = true;
    this.choices.ariaBusy = "true";
    this.#lock();
    if (await act(this.session, "dialog", route, body)) return unsent.delete(this.session.id);
    this.answered = this.#sending = false;
    this.choices.ariaBusy = null;
    this.#lock();
    if (shown?.session.id === this.session.id && shown.dialogID !== this.dialogID && !shown.warning) shown.distrust();
  }

  // distrust is for a dialog that seemed to follow from the person's own answer, and did not.
  distrust() {
    this.warning = this.#replacementWarning();
    this.node.prepend(this.warning);
    this.#hold();
  }
}

// controlsFor keeps the controls while their dialog stays, with whatever the person has ticked or typed.
function controlsFor(session) {
  if (shown && shown.dialogID === session?.dialog_id) return shown;
  if (shown) previous = { controls: shown, closedAt: performance.now() };
  if (!session) return undefined;
  const isRecent = previous && previous.controls.dialogID !== session.dialog_id && performance.now() - previous.closedAt < replacesWithin;
  return new Controls(session, isRecent && !previous.controls.answered);
}

// forgetDialog is for when the person leaves the pane.
export function forgetDialog() {
  shown = previous = inSight = undefined;
}

export function drawDialog(pane) {
  const { dialog } = pane.session.verdict;
  const hadFocus = byId("dialog").contains(document.activeElement);
  const obstacle = dialog && (whyNoInput(pane) || (!canChoose(dialog) && !waysOut[dialog.kind] && "This dialog can only be answered in the pane."));
  shown = controlsFor(dialog && !obstacle && pane.session.dialog_id ? pane.session : undefined);
  byId("dialog").hidden = !dialog;
  fill(byId("asking"), dialog && askingParts(dialog));
  const note = obstacle || (dialog?.options.length > 0 && "These can only be chosen in the pane.");
  fill(byId("unanswerable"), dialog && !(shown && canChoose(dialog)) && [optionList(dialog), note && element("p.quiet", note)]);
  shown?.follow(byId("asking").textContent);
  if (byId("answer").firstChild !== (shown?.node ?? null)) {
    arrange(byId("answer"), shown ? [shown.node] : []);
    // The focus never passes to a control of the next dialog.
    if (hadFocus) byId(dialog ? "asking" : "pane-name").focus({ preventScroll: true });
  }
  say(byId("answer-problem"), problemOf(pane, "dialog"));
  // The reader may be far down a long reply.
  if (dialog && inSight !== pane.session.dialog_id) scrollTo(0, 0);
  inSight = pane.session.dialog_id;
}
