# panesense beside a herdr that runs on this machine. docs/sidecar.md says how to start it.
name: panesense
services:
  panesense:
    build: ..
    image: panesense
    command: [serve, --herdr-socket, /herdr/herdr.sock]
    # herdr's socket has mode 0600, so only its owner can connect.
    user: "${HERDR_UID:?set HERDR_UID to the output of id -u}:${HERDR_GID:-65532}"
    environment:
      PANESENSE_TOKEN: "${PANESENSE_TOKEN:?set PANESENSE_TOKEN to the output of openssl rand -hex 16}"
    volumes:
      # The directory and not the socket, because herdr makes a new socket each time that it starts.
      - type: bind
        source: "${HERDR_DIR:-${XDG_CONFIG_HOME:-${HOME}/.config}/herdr}"
        target: /herdr
        read_only: true
        bind:
          create_host_path: false
    ports:
      - "127.0.0.1:7263:7263"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
