// Sums a pane up as { tone, label, hint }. The tone is its colour and its group, and the hint is a
// sentence for a label that needs one.
import { element, words } from "./dom.js";

// The groups and their tones, from the most urgent.
export const groups = {
  needed: ["blocked", "failed", "stopped"],
  working: ["active"],
  ready: ["ready"],
  other: ["unknown"],
};

const agentNames = { claude: "Claude Code", codex: "Codex", opencode: "OpenCode", unknown: "" };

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
  settling: ["active", "Finishing", "The reply looks complete, and panesense is making sure."],
  armed: ["active", "Prompt on its way", "A client is about to send a prompt."],
};

const standing = (tone, label, hint) => ({ tone, label, hint });

export const failureLabel = ({ kind }) => failureLabels[kind] ?? `Failed: ${words(kind)}`;

export function verdictStanding({ agent, turn, last_turn: last, dialog, input, surface, can_send: canSend, cannot_send_reason: reason }) {
  if (dialog) return standing("blocked", dialogLabels[dialog.kind] ?? "Dialog open");
  if (last.failure) return standing("failed", failureLabel(last.failure));
  if (agent === "unknown") return standing("unknown", "No agent", "The screen shows no agent that panesense reads.");
  if (turn.phase === "active") return standing("active", { compacting: "Compacting", retrying: "Retrying" }[turn.activity] ?? "Working");
  if (surface.overlay !== "none") {
    return standing("unknown", overlayLabels[surface.overlay] ?? "Input box covered", "It takes the keys until someone closes it in the pane.");
  }
  if (turn.phase !== "ready") return standing("unknown", "Cannot tell", "The screen does not show whether a turn is running.");
  if (input.kind === "draft") return standing("stopped", "Draft not sent");
  if (last.result === "interrupted") return standing("stopped", "Interrupted");
  if (turn.continues) return standing("active", "Will go on by itself", "It is waiting for work in the background.");
  return canSend ? standing("ready", "Ready") : standing(...(obstacles[reason] ?? obstacles.uncertain));
}

// sessionStanding adds what only time shows. since is when that began, and a dismissible one stays until
// someone has seen it.
export function sessionStanding({ verdict, turn, stale, since, draft_since: draftSince, observed_at: lastSeen }, { closed, dismissed }) {
  if (closed) {
    return { ...standing("failed", "Closed mid-turn", "The pane went away before its turn had finished."), since: lastSeen, dismissible: true };
  }
  if (verdict.agent === "unknown" && turn?.result === "lost" && !dismissed) {
    return { ...standing("failed", "Exited mid-turn", "The agent left the screen before its turn had finished."), since, dismissible: true };
  }
  const now = verdictStanding(verdict);
  if (stale && now.tone !== "failed") {
    const doing = { active: "working", blocked: "asking" }[verdict.turn.phase];
    const hint = "Its screen has stopped arriving. This is the last that was seen of it.";
    return { ...(doing ? standing("failed", `Lost while ${doing}`, hint) : standing("unknown", "Out of sight", hint)), since: lastSeen };
  }
  if (now.tone !== "stopped" || verdict.input.kind !== "draft") return { ...now, since };
  return { ...(turn?.state === "armed" ? standing(...obstacles.armed) : now), since: draftSince };
}

export const pill = ({ tone, label }) => element(`span.pill.${tone}`, label);
