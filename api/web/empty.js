// What the Panes view advises while there are no panes.
import { hasToken } from "./client.js";
import { server } from "./connection.js";
import { byId, fill, say } from "./dom.js";
import { agentName } from "./standing.js";

// sendingLoop posts every tmux pane until it is stopped. It runs as it stands, from any shell on that machine.
function sendingLoop() {
  const check = hasToken() ? ': "${PANESENSE_TOKEN:?set it to the token first}" &&\n' : "";
  const header = hasToken() ? '      -H "Authorization: Bearer $PANESENSE_TOKEN" \\\n' : "";
  return `${check}while sleep 0.25; do
  for n in $(tmux list-panes -a -F '#{pane_id}' | tr -d %); do
    tmux capture-pane -e -p -t "%$n" | curl -fsS -o /dev/null --data-binary @- \\
${header}      "${new URL("sessions", location.href)}/pane-$n/frames"
  done
done`;
}

export function drawAdvice() {
  const { sources, agents } = server.health;
  const list = (names, type) => new Intl.ListFormat("en", { type }).format(names);
  const watched = list(sources.map(({ origin }) => origin), "conjunction");
  say(byId("watching"), watched && `panesense is watching ${watched}. Start ${list(agents.map(agentName), "disjunction")} in a pane there.`);
  byId("not-watching").hidden = sources.length > 0;
  fill(byId("sending-loop"), sendingLoop());
}
