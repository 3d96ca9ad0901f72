// The parts of a verdict that both views draw.
import { element, words } from "./dom.js";

const dialogNames = {
  permission: "Needs permission",
  question: "Has a question",
  plan_approval: "Plan to approve",
  usage_limit: "Usage limit",
  setup: "Needs setup",
  menu: "Menu open",
};

// standing sums a verdict up. Its tone is also its colour.
export function standing({ agent, turn, last_turn: last, dialog, input, can_send: canSend, cannot_send_reason: reason }) {
  if (dialog) return { tone: "blocked", label: dialogNames[dialog.kind] ?? "Dialog open" };
  if (last.failure) return { tone: "failed", label: `Failed: ${words(last.failure.kind)}` };
  if (agent !== "claude") return { tone: "unknown", label: "No Claude Code" };
  if (turn.phase === "active") return { tone: "active", label: { compacting: "Compacting", retrying: "Retrying" }[turn.activity] ?? "Working" };
  if (turn.phase !== "ready") return { tone: "unknown", label: "Unknown" };
  if (last.result === "interrupted") return { tone: "stopped", label: "Interrupted" };
  if (input.kind === "draft") return { tone: "stopped", label: "Draft not sent" };
  return { tone: "ready", label: canSend ? "Ready" : `Ready, but ${words(reason)}` };
}

export const pill = ({ tone, label }) => element(`span.pill.${tone}`, label);

function dialogPart({ title, subject, subject_truncated: truncated, question, options, selected }) {
  const option = ({ label, checked }, i) =>
    element(i + 1 === selected ? "li.selected" : "li", checked !== undefined && (checked ? "☑ " : "☐ "), label);
  return element(
    "div.dialog",
    title !== question && title && element("p.quiet", title),
    subject && element("pre", subject),
    truncated && element("p.notice", "Some of this is hidden."),
    question && element("p", question),
    element("ol", options.map(option)),
  );
}

function failurePart({ message, resets_at: resetsAt }) {
  const when = resetsAt && new Date(resetsAt).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });
  return element("div.failure", element("p", message), when && element("p.quiet", `Lifts ${when}, your time`));
}

const boxCaptions = {
  draft: "Draft · arrived as input",
  suggestion: "Generated suggestion · nobody typed it",
  placeholder: "Generated hint · nobody typed it",
  unattributed: "In the box · origin unknown",
};

const captioned = (kind, caption, text) => element(`div.box.${kind}`, element("p.caption", caption), element("p.text", text));

// details draws what the pane says and asks. reply stands in for the verdict's own.
export function details({ turn, last_turn: last, dialog, input, background, warnings }, reply = turn.response) {
  const replyText = reply && element("div.reply.text", reply);
  if (replyText && (reply.length > 300 || reply.split("\n").length > 6)) replyText.tabIndex = 0; // it may scroll
  const count = (amount, noun) => amount > 0 && `${amount} ${noun}${amount > 1 ? "s" : ""}`;
  const work = [count(background.shells, "shell"), count(background.agents, "agent")].filter(Boolean).join(", ");
  return [
    turn.prompt && element("p.prompt", turn.prompt),
    replyText,
    turn.status_text && element("p.status", turn.status_text),
    dialog && dialogPart(dialog),
    last.failure && failurePart(last.failure),
    ...input.queued.map((text) => captioned("draft", "Queued", text)),
    ...Object.entries(boxCaptions).map(([kind, caption]) => input[kind] && captioned(kind, caption, input[kind])),
    background.running && element("p.quiet", `In the background: ${work || "a task"}`),
    ...warnings.map(({ code, message }) => element("p.warning", element("code", code), ` ${message}`)),
  ];
}
