# So that "docker compose" finds the container of docker/up.sh from this folder too.
name: panesense
include: [docker/compose.yaml]
