// The parts of a verdict that several views draw. Each takes a function that draws a long text: whole,
// or an excerpt that says how much it leaves out.
import { count, element } from "./dom.js";

export const whole = (text) => text;

// excerpt keeps the first lines of a text.
export function excerpt(text) {
  const shown = text.split("\n", 6).join("\n").slice(0, 400).toWellFormed();
  if (shown.length === text.length) return text;
  const lines = text.split("\n").length - shown.split("\n").length;
  return [shown, element("span.more", `… ${lines > 0 ? count(lines, "more line") : "more"}. Open the pane to read all of it.`)];
}

export const cutMark = (text) => element("p.cut", text);

export const promptPart = (prompt, draw = whole) => prompt && element("p.prompt.text", draw(prompt));

function whatIsMissing({ id, response_source: source }) {
  if (source === "agent") return "This reply is cut short, as when the model reaches its limit of tokens.";
  // A turn's record, which has an id, can also have a gap in the middle.
  return id ? "Part of this reply is missing, at the top or in the middle." : "The top of this reply is missing: it has scrolled off the screen.";
}

export const joinedPart = ({ joined_prompts: joined = [] }) =>
  joined.length > 0 && [
    cutMark(`The agent took ${count(joined.length, "other prompt")} into this turn, so the reply may answer ${joined.length === 1 ? "that" : "those"}.`),
    joined.map((text) => promptPart(text || "(its text is not known)")),
  ];

export const replyPart = (turn) =>
  turn.response && [
    turn.response_truncated && cutMark(whatIsMissing(turn)),
    element("div.reply.text", { tabIndex: -1 }, turn.response),
    turn.response_source === "screen" && element("p.source", "Read off the screen, so its line breaks and Markdown may not be the agent's own."),
  ];

export function failurePart({ message, resets_at: resetsAt }, continues) {
  const when = resetsAt && new Date(resetsAt).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
  return element(
    "div.failure",
    element("p.text", message),
    when && element("p.quiet", `Lifts ${when}, your time.`),
    continues && element("p.quiet", "The agent will go on by itself."),
  );
}

const boxCaptions = {
  draft: "Draft in its input box",
  suggestion: "Generated suggestion · nobody typed it",
  placeholder: "Generated hint · nobody typed it",
  unattributed: "In its input box · origin unknown",
};

export const boxPart = (kind, caption, text) => element(`div.box.${kind}`, element("p.caption", caption), element("p.text", text));

export function boxParts(input, draw = whole) {
  return [
    input.queued.map((text) => boxPart("draft", "Queued in the agent", draw(text))),
    Object.entries(boxCaptions).map(([kind, caption]) => input[kind] && boxPart(kind, caption, draw(input[kind]))),
  ];
}

// turnParts draws everything but the dialog. reply stands in for the one on the screen.
export function turnParts({ turn, last_turn: last, input, background, warnings }, reply = turn) {
  const work = [background.shells > 0 && count(background.shells, "shell"), background.agents > 0 && count(background.agents, "agent")];
  return [
    promptPart(reply.prompt || turn.prompt),
    joinedPart(reply),
    replyPart(reply),
    turn.status_text && element("p.status", turn.status_text),
    last.failure && failurePart(last.failure, turn.continues),
    boxParts(input),
    background.running && element("p.quiet", `In the background: ${work.filter(Boolean).join(", ") || "a task"}`),
    warnings.map(({ code, message }) => element("p.warning", element("code", code, " "), message)),
  ];
}
