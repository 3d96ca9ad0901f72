#!/usr/bin/env bash
# Builds the image, and starts it beside this user's herdr. What compose.yaml needs to know goes into .env, with this
# shell's PANESENSE_ variables, so that "docker compose" works from any later shell.
set -euo pipefail
umask 077
here=$(dirname "$0")

herdr_config=${XDG_CONFIG_HOME:-$HOME/.config}/herdr
[ "${HERDR_SESSION:-default}" = default ] || herdr_config+=/sessions/$HERDR_SESSION
herdr_socket=${HERDR_SOCKET_PATH:-$herdr_config/herdr.sock}

setting() {
  if [[ $2 == *[\'$'\n']* ]]; then
    echo "up.sh: $1 holds a quote or a line end, which .env cannot" >&2
    exit 1
  fi
  printf "%s='%s'\n" "$1" "$2"
}

# Docker mounts no folder that is missing, and an agent may be installed later.
folder() {
  mkdir -p "$2"
  setting "$1" "$(cd "$2" && pwd)"
}

settings() {
  setting HERDR_UID "$(id -u)"
  setting HERDR_GID "$(id -g)"
  setting HERDR_SOCKET_NAME "$(basename "$herdr_socket")"
  folder HERDR_DIR "${HERDR_DIR:-$(dirname "$herdr_socket")}"
  folder CLAUDE_RECORDS "${CLAUDE_CONFIG_DIR:-$HOME/.claude}"
  folder CODEX_RECORDS "${CODEX_HOME:-$HOME/.codex}"
  folder OPENCODE_RECORDS "${XDG_DATA_HOME:-$HOME/.local/share}/opencode"
  folder PI_RECORDS "${PI_CODING_AGENT_DIR:-$HOME/.pi/agent}"
  folder STATE_DIR "${PANESENSE_STATE_DIR:-${XDG_STATE_HOME:-$HOME/.local/state}/panesense}"
  for name in CLAUDE_CONFIG_DIR CODEX_HOME XDG_DATA_HOME PI_CODING_AGENT_DIR "${!PANESENSE_@}"; do
    [ -z "${!name:-}" ] || setting "$name" "${!name}"
  done
}

settings >"$here/.env.new"
mv "$here/.env.new" "$here/.env"
exec docker compose -f "$here/compose.yaml" up --detach --build "$@"
