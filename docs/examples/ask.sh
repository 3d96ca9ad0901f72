#!/usr/bin/env bash
# Asks the agent in a tmux pane, and prints its whole reply.
#   ask.sh %3 'run the tests'
set -euo pipefail
pane=${1:?usage: ask.sh PANE PROMPT} prompt=${2:?usage: ask.sh PANE PROMPT}
url="${PANESENSE_URL:-http://127.0.0.1:7263}/sessions/tmux:${pane#%}/ask?wait=10m"

# The token goes through a pipe, as other users can see a command line.
turn=$(printf %s "$prompt" | curl -sS --data-binary @- -H 'Content-Type: text/plain' \
  -H @<(echo "Authorization: Bearer ${PANESENSE_TOKEN:-}") "$url")

jq -r '
  def fail(why): why + "\n" | halt_error(1);
  if .detail then fail(.detail)
  elif .wait != "matched" or .result != "success" then fail("no answer: wait \(.wait), result \(.result)")
  elif .continues then fail("no answer: the agent goes on by itself; look at its pane")
  elif .response_truncated then fail("no answer: some of the reply is missing")
  elif .joined_prompts then fail("no answer: the reply may be to someone else\u0027s prompt")
  elif .response_source == "screen" then fail("no answer: the reply was read off the screen")
  else .response // "" end' <<<"$turn"
