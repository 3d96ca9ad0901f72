# panesense beside a herdr that runs on this machine. up.sh writes the .env that fills this in, and starts it.
name: panesense

x-read-only: &read-only
  type: bind
  read_only: true
  bind: { create_host_path: false }

services:
  panesense:
    build: ..
    image: panesense
    command: [serve, --herdr-socket, "/herdr/${HERDR_SOCKET_NAME:-herdr.sock}"]
    # herdr's socket has mode 0600, so only its owner can connect.
    user: "${HERDR_UID:?run docker/up.sh}:${HERDR_GID:-65532}"
    # To see which program reads a pane's keys, and so whose record is the pane's.
    pid: host
    # To listen on this machine's loopback address, where other containers cannot reach it.
    network_mode: host
    environment:
      - PANESENSE_LISTEN=${PANESENSE_LISTEN:-127.0.0.1:7263}
      - PANESENSE_STATE_DIR=/state
      # Where the records are, if an agent's own variables cannot be read, as under AppArmor.
      - HOME=${HOME}
      - CLAUDE_CONFIG_DIR=${CLAUDE_CONFIG_DIR:-}
      - CODEX_HOME=${CODEX_HOME:-}
      - XDG_DATA_HOME=${XDG_DATA_HOME:-}
      - PI_CODING_AGENT_DIR=${PI_CODING_AGENT_DIR:-}
      # With no token this is a bare name, which sets nothing: the server takes an empty one for a mistake.
      - PANESENSE_TOKEN${PANESENSE_TOKEN:+=}${PANESENSE_TOKEN:-}
      - PANESENSE_ALLOW_INPUT=${PANESENSE_ALLOW_INPUT:-}
      - PANESENSE_ALLOW_HOST=${PANESENSE_ALLOW_HOST:-}
      - PANESENSE_AGENTS=${PANESENSE_AGENTS:-}
      - PANESENSE_NO_RECORDS=${PANESENSE_NO_RECORDS:-}
      - PANESENSE_MAX_BODY=${PANESENSE_MAX_BODY:-}
      - PANESENSE_MAX_SESSIONS=${PANESENSE_MAX_SESSIONS:-}
      - PANESENSE_SETTLE=${PANESENSE_SETTLE:-}
      - PANESENSE_SESSION_TTL=${PANESENSE_SESSION_TTL:-}
      - PANESENSE_POLL=${PANESENSE_POLL:-}
      - PANESENSE_LOG_LEVEL=${PANESENSE_LOG_LEVEL:-}
    # Without up.sh, /dev/null stands in for each folder that may not exist.
    volumes:
      # The folder and not the socket, because herdr makes a new socket each time that it starts.
      - { <<: *read-only, source: "${HERDR_DIR:-${XDG_CONFIG_HOME:-${HOME}/.config}/herdr}", target: /herdr }
      - { <<: *read-only, source: "${CLAUDE_RECORDS:-/dev/null}", target: "${CLAUDE_RECORDS:-/none/claude}" }
      - { <<: *read-only, source: "${CODEX_RECORDS:-/dev/null}", target: "${CODEX_RECORDS:-/none/codex}" }
      - { <<: *read-only, source: "${OPENCODE_RECORDS:-/dev/null}", target: "${OPENCODE_RECORDS:-/none/opencode}" }
      - { <<: *read-only, source: "${PI_RECORDS:-/dev/null}", target: "${PI_RECORDS:-/none/pi}" }
      # The journal, and the token, which the commands on this machine find there.
      - { type: bind, source: "${STATE_DIR:-/dev/null}", target: /state, bind: { create_host_path: false } }
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
