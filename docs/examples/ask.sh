#!/usr/bin/env bash
# Sends a prompt to Claude Code in a tmux pane, and prints that turn's answer.
#   ask.sh %3 'run the tests'
set -euo pipefail
pane=${1:?usage: ask.sh PANE PROMPT} prompt=${2:?usage: ask.sh PANE PROMPT}
turns=${PANESENSE_URL:-http://localhost:7263}/sessions/tmux:${pane#%}/turns

call() {
  local reply
  # The token goes through a pipe, as other users can see a command line.
  if ! reply=$(curl -sS --fail-with-body -H @<(echo "Authorization: Bearer ${PANESENSE_TOKEN:-}") "$@"); then
    jq -r .detail <<<"$reply" >&2
    return 1
  fi
  printf '%s\n' "$reply"
}

# Never type unless the turn is armed.
id=$(call --data-binary "$(jq -n --arg prompt "$prompt" '{$prompt}')" "$turns?wait=60s" | jq -r .id)

# A paste keeps line ends from submitting the prompt early, and the pause keeps Enter out of the paste.
printf %s "$prompt" | tmux load-buffer -b "$id" - \; paste-buffer -b "$id" -d -p -t "$pane"
sleep 0.3
tmux send-keys -t "$pane" Enter

turn=$(call "$turns/$id?wait=10m")
if ! jq -er 'select(.result == "success").response' <<<"$turn"; then
  jq -r '"no answer: wait \(.wait), result \(.result)"' <<<"$turn" >&2
  exit 1
fi
