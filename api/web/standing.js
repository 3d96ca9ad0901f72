// Sums a pane up as { tone, label, hint }. The tone is its colour, and the hint is a
// sentence for a label that needs one.
import { element, words } from "./dom.js";

const agentNames = { claude: "Claude Code", codex: "Codex", opencode: "OpenCode", pi: "pi", unknown: "" };

export const agentName = (agent) => agentNames[agent] ?? agent;

const dialogLabels = {
  permission: "Needs permission",
  question: "Has a question",
  plan_approval: "Plan to approve",
  usage_limit: "Usage limit",
  setup: "Needs setup",
  menu: "Menu open",
  form: "Form to fill in",
};

const failureLabels = {
  usage_limit: "Hit its usage limit",
  rate_limit: "Hit a rate limit",
  overloaded: "API overloaded",
  auth: "Needs to sign in",
  billing: "Billing problem",
  context_full: "Context is full",
  api_error: "API error",
};

const overlayLabels = {
  slash_menu: "Command menu open",
  file_menu: "File menu open",
  help: "Help open",
  search: "Search open",
  transcript: "Transcript open",
  survey: "Survey open",
  agents: "Agent list open",
  subagent: "Viewing a subagent",
};

// Why an agent that is not working cannot take a prompt.
const obstacles = {
  overlay: ["unknown", "Keys go elsewhere", "Keys would not reach the agent alone, as in tmux's copy mode or synchronized panes."],
  shell_mode: ["unknown", "In shell mode", "What is typed now would run as a shell command."],
  uncertain: ["unknown", "May not be ready", "The screen does not settle whether a prompt can be sent."],
  not_listening: ["unknown", "Not listening", "The screen shows an agent, but it is not reading its keys. It may be suspended, hung or gone."],
  settling: ["active", "Finishing", "The reply looks complete, and panesense is making sure."],
  armed: ["active", "Prompt on its way", "A prompt is about to be sent."],
};

const standing = (tone, label, hint) => ({ tone, label, hint });

export const failureLabel = ({ kind }) => failureLabels[kind] ?? `Failed: ${words(kind)}`;

export function verdictStanding({ agent, turn, last_turn: last, dialog, input, surface, can_send: canSend, cannot_send_reason: reason }) {
  if (reason === "not_listening") return standing(...obstacles.not_listening);
  if (dialog) return standing("blocked", dialogLabels[dialog.kind] ?? "Dialog open");
  if (last.failure) return standing("failed", failureLabel(last.failure));
  if (agent === "unknown") return standing("unknown", "No agent", "The screen shows no agent that panesense reads.");
  if (turn.phase === "active") return standing("active", { compacting: "Compacting", retrying: "Retrying" }[turn.activity] ?? "Working");
  if (surface.overlay !== "none") {
    return standing("unknown", overlayLabels[surface.overlay] ?? "Input box covered", "Something is open over its input box, and takes the keys.");
  }
  if (turn.phase !== "ready") return standing("unknown", "Cannot tell", "The screen does not show whether a turn is running.");
  if (input.kind === "draft") return standing("stopped", "Draft not sent");
  if (last.result === "interrupted") return standing("stopped", "Interrupted");
  if (turn.continues) return standing("active", "Will go on by itself", "It is waiting for work in the background.");
  return canSend ? standing("ready", "Ready") : standing(...(obstacles[reason] ?? obstacles.uncertain));
}

const needTones = { dialog: "blocked", question: "blocked", failure: "failed", lost: "failed", draft: "stopped", interrupted: "stopped" };
const needLabels = { dialog: "Dialog open", question: "Has a question", failure: "Failed", lost: "Exited mid-turn", draft: "Draft not sent", interrupted: "Interrupted" };

function closedStanding({ turn, observed_at: lastSeen }) {
  if (turn.result === "lost") {
    return { ...standing("failed", "Closed mid-turn", "The pane went away before its turn had finished."), since: turn.finished_at, need: "lost" };
  }
  if (turn.result !== "unknown") return { ...standing("unknown", "Closed", "Its turn came to an end, and then the pane closed."), since: turn.finished_at };
  return { ...standing("unknown", "Outcome not known", "The pane went away while this page was not connected, so how its turn ended is not known."), since: lastSeen };
}

function staleStanding({ verdict, attention, observed_at: lastSeen }) {
  const doing = attention?.reason === "lost" && { active: "working", blocked: "asking" }[verdict.turn.phase];
  const hint = "Its screen has stopped arriving. This is the last that was seen of it.";
  return { ...standing(attention ? "failed" : "unknown", doing ? `Lost while ${doing}` : "Out of sight", hint), since: lastSeen };
}

function liveStanding({ verdict, turn, attention, since, draft_since: draftSince }) {
  if (attention?.reason === "lost") {
    return { ...standing("failed", needLabels.lost, "The agent left the screen before its turn had finished."), since: attention.since };
  }
  const now = verdictStanding(verdict);
  if (attention) {
    const tone = needTones[attention.reason] ?? "failed";
    // The need can be hidden for now, as under a viewer.
    const isShown = now.tone === tone || (attention.reason === "draft" && verdict.surface.overlay.endsWith("_menu"));
    const label = isShown ? now.label : needLabels[attention.reason] ?? "Needs someone";
    return { ...standing(tone, label, now.hint), since: (attention.reason === "draft" && draftSince) || attention.since };
  }
  if (turn?.state === "armed" && now.tone !== "active") return standing(...obstacles.armed);
  // The phase also changes when someone opens a menu, and begins anew with the server.
  if (now.tone === "ready") return { ...now, since: turn?.finished_at };
  return { ...now, since: turn?.state === "running" ? turn.started_at : since };
}

// sessionStanding adds what only a session shows. since is when that began, and need is the server's reason
// why the pane needs someone, until it is dismissed.
export function sessionStanding(session, { closed, dismissed, unread }) {
  if (closed) return { ...closedStanding(session), dismissible: true };
  const now = session.stale ? staleStanding(session) : liveStanding(session);
  const need = !dismissed && session.attention?.reason;
  if (need) return { ...now, need, dismissible: session.stale || !["dialog", "draft"].includes(need) };
  if (now.tone === "ready") return unread ? { ...now, label: "New reply", unread } : now;
  return now.tone === "active" ? now : { ...now, tone: "unknown" };
}

export const pill = ({ tone, label, unread }) => element(`span.pill.${tone}${unread ? ".unread" : ""}`, label);

export const modeTag = (mode) => mode !== "unknown" && element(`span.mode.${mode}`, `Permissions: ${words(mode).replace("dont", "don't")}`);
