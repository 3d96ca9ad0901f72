// The open pane's dialog, and the controls that answer it.
//
// A control must act only on the dialog that the person was looking at, so:
//   - each opening of a dialog gets controls of its own, which can send no other dialog_id;
//   - controls take nothing in their first moments, nor from a press that began then;
//   - when a dialog replaces one that this page did not answer, the person must first say that they saw it.
import { post, Refusal, sessionPath } from "./client.js";
import { askingParts, optionList, optionWords } from "./dialog.js";
import { arrange, byId, element, fill, say } from "./dom.js";
import { whyNoInput } from "./fleet.js";

const holdFor = 800; // ms: longer than a double click, or than it takes to stop a finger
const replacesWithin = 3000; // ms: a dialog can close a few frames before the next opens

let shown; // the Controls on show
let previous; // { controls, closedAt } of the last dialog in this pane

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

  constructor({ id, dialog_id: dialogID, verdict: { dialog } }, isReplacement) {
    this.sessionID = id;
    this.dialogID = dialogID;
    const isMultiple = dialog.options.some(({ checked }) => checked !== undefined);
    this.choices = element("fieldset.choices", { ariaLabel: "Your answer" }, isMultiple ? this.#several(dialog.options) : dialog.options.map(this.#single, this));
    this.warning = isReplacement && this.#replacementWarning();
    this.node = element("div.stack", this.warning, this.choices);
    this.node.addEventListener("pointerdown", () => (this.#pressedWhileLocked = this.choices.disabled), true);
    this.node.addEventListener("input", () => say(byId("answer-problem"), ""));
    this.node.addEventListener("keydown", (event) => {
      this.#pressedWhileLocked = false;
      if (event.repeat && event.key === "Enter") event.preventDefault();
    }, true);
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

  #form(selector, answer, ...children) {
    const onsubmit = (event) => {
      event.preventDefault();
      if (!this.choices.disabled && !this.#pressedWhileLocked) this.#send(answer());
    };
    return element(selector, { onsubmit }, children);
  }

  #single(option, i) {
    if (option.role !== "free_text") {
      return this.#form("form", () => ({ options: [i + 1] }), element(`button.choice.${option.role}`, numberTag(i), optionWords(option)));
    }
    const field = Object.assign(textField(option), { required: true });
    return this.#form("form.choice", () => ({ options: [i + 1], text: field.value }), numberTag(i), field, element("button", "Send"));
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
      return { options: chosen.map(({ number }) => number), text: chosen.find(({ isText }) => isText)?.field.value };
    };
    const others = options.map((option, i) => option.checked === undefined && !/^(Submit|Next)$/.test(option.label) && this.#single(option, i));
    return [this.#form("form.stack", answer, ticks.map(({ row }) => row), element("button.primary", "Submit")), others];
  }

  async #send(answer) {
    if (answer.options.length === 0) return say(byId("answer-problem"), "Choose at least one option.");
    byId("asking").focus({ preventScroll: true }); // a disabled button would drop the focus
    say(byId("answer-problem"), "");
    this.answered = this.#sending = true;
    this.choices.ariaBusy = "true";
    this.#lock();
    try {
      await post(`${sessionPath(this.sessionID)}/answer`, { dialog_id: this.dialogID, ...answer });
    } catch (error) {
      this.answered = this.#sending = false;
      this.choices.ariaBusy = null;
      this.#lock();
      if (shown && shown !== this && !shown.warning) shown.distrust();
      if (byId("pane").dataset.id === this.sessionID) say(byId("answer-problem"), explain(error));
    }
  }

  // distrust is for a dialog that seemed to follow from the person's own answer, and did not.
  distrust() {
    this.warning = this.#replacementWarning();
    this.node.prepend(this.warning);
    this.#hold();
  }
}

function explain(error) {
  if (error.reason === "dialog_changed") return "That dialog had already changed, so nothing was sent.";
  return error instanceof Refusal ? `Answering failed: ${error.message}.` : "The server did not answer. Check the pane before you try again.";
}

// controlsFor keeps the controls while their dialog stays, with whatever the person has ticked or typed.
function controlsFor(session) {
  if (shown && shown.dialogID === session?.dialog_id) return shown;
  if (shown) previous = { controls: shown, closedAt: performance.now() };
  if (!session) return undefined;
  const isRecent = previous && previous.controls.dialogID !== session.dialog_id && performance.now() - previous.closedAt < replacesWithin;
  if (!isRecent) say(byId("answer-problem"), "");
  return new Controls(session, isRecent && !previous.controls.answered);
}

// forgetDialog is for when the person leaves the pane.
export function forgetDialog() {
  shown = previous = undefined;
  say(byId("answer-problem"), "");
}

export function drawDialog(pane) {
  const { dialog } = pane.session.verdict;
  const hadFocus = byId("dialog").contains(document.activeElement);
  const obstacle = dialog && (whyNoInput(pane) || (dialog.options.length === 0 && "This dialog can only be answered in the pane."));
  shown = controlsFor(dialog && !obstacle && pane.session.dialog_id ? pane.session : undefined);
  byId("dialog").hidden = !dialog;
  fill(byId("asking"), dialog && askingParts(dialog));
  fill(byId("unanswerable"), dialog && !shown && [optionList(dialog), obstacle && element("p.quiet", obstacle)]);
  shown?.follow(byId("asking").textContent);
  if (byId("answer").firstChild !== (shown?.node ?? null)) {
    arrange(byId("answer"), shown ? [shown.node] : []);
    // The focus never passes to a control of the next dialog.
    if (hadFocus) byId(dialog ? "asking" : "pane-name").focus({ preventScroll: true });
  }
}
