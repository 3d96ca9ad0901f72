// The two small drawings of a pane: a tile in the grid of all panes, and a card among those that need someone.
import { age } from "./clock.js";
import { dialogPart } from "./dialog.js";
import { count, element, keyed } from "./dom.js";
import { promptFor } from "./outbox.js";
import { agentName, pill } from "./standing.js";
import { recordOnScreen } from "./turns.js";
import { boxParts, cutMark, excerpt, failurePart, promptPart } from "./verdict.js";

export const paneName = (session) => session.pane?.name || session.id;

export const paneLink = (id) => `#pane/${encodeURIComponent(id).replaceAll("%3A", ":")}`;

const tailLength = 9;

// elided lets a long name lose its middle, since many differ only at their end.
function elided(name) {
  const chars = [...name];
  if (chars.length <= 2 * tailLength) return element("span.head", name);
  return [element("span.head", chars.slice(0, -tailLength).join("")), element("span.tail", chars.slice(-tailLength).join(""))];
}

function where({ verdict }, ...place) {
  const agent = agentName(verdict.agent);
  return element("p.where", agent && element("span.agent", agent), place.some(Boolean) && element("span.place", place));
}

// whereabouts names the agent, and says where a watched pane is.
export const whereabouts = (session) => where(session, session.pane && [session.id, session.pane.directory].filter(Boolean).join(" · "));

// inShort has room only for the last part of the directory.
function inShort(session) {
  const directory = session.pane?.directory;
  return where(session, directory && [{ title: directory }, elided(directory.split("/").at(-1) || directory)]);
}

export const dismissButton = ({ session, standing }) => standing.dismissible && element("button.dismiss", { value: session.id }, "Dismiss");

function frame(kind, { session, standing }, ...body) {
  const name = paneName(session);
  const heading = element("h3", element("a", { href: paneLink(session.id), title: name, ariaLabel: name }, elided(name)));
  const header = element("header", heading, age(standing.since), element("div.standing", pill(standing), inShort(session)));
  return keyed(session.id, element(`article.${kind}.${standing.tone}${standing.unread ? ".unread" : ""}`, header, body));
}

// gist is the one thing that a tile has room for.
function gist({ session, standing }) {
  const { dialog, last_turn: last, turn, input } = session.verdict;
  const line = (selector, text) => text && element(selector, text.slice(0, 300).replace(/\n\s*\n/g, "\n"));
  if (standing.hint && standing.tone !== "active") return line("p.gist.quiet", standing.hint);
  if (dialog?.subject) {
    const lines = dialog.subject.split("\n").length;
    return [line("p.gist.command", dialog.subject), (lines > 2 || dialog.subject_truncated) && cutMark(lines > 2 ? `${count(lines, "line")} in all` : "Partly hidden")];
  }
  if (dialog) return line("p.gist", dialog.question || dialog.title);
  if (last.failure) return line("p.gist", last.failure.message);
  if (turn.status_text) return line("p.gist.status", turn.status_text);
  if (standing.tone === "stopped" && input.draft) return line("p.gist", input.draft);
  const reply = recordOnScreen(session) ?? turn;
  return reply.response && [reply.response_truncated && cutMark(`${reply.id ? "Part" : "The top"} of this reply is missing`), line("p.gist", reply.response)];
}

// outboxNote tells of a prompt from this page that has not reached its pane.
export function outboxNote({ session }) {
  const { queuedFor, failed } = promptFor(session.id);
  return queuedFor ? "Your prompt is queued" : { refused: "Your prompt was not sent", unanswered: "Your prompt may not have arrived" }[failed];
}

export function drawTile(pane) {
  const note = outboxNote(pane);
  const prompt = (recordOnScreen(pane.session) ?? pane.session.verdict.turn).prompt;
  return frame("tile", pane, note ? element("p.outbox", note) : promptPart(prompt?.slice(0, 200)), gist(pane));
}

export function drawCard(pane) {
  const { dialog, last_turn: last, turn, input } = pane.session.verdict;
  const { hint, need } = pane.standing;
  return frame(
    "card",
    pane,
    hint && element("p.quiet", hint),
    promptPart(turn.prompt || (need === "lost" && pane.session.turn?.prompt), excerpt),
    dialog && dialogPart(dialog, excerpt),
    last.failure && failurePart(last.failure, turn.continues),
    input.draft && boxParts(input, excerpt),
    dialog && pane.standing.tone === "blocked" && pane.session.origin !== "push" && element("p.invitation", "Open to answer →"),
    dismissButton(pane),
  );
}
