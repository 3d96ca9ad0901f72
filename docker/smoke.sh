#!/usr/bin/env bash
# Builds the image, runs it and classifies a capture: with Docker if an engine answers, and otherwise with buildah.
set -euo pipefail
cd "$(dirname "$0")/.."
address=127.0.0.1:${SMOKE_PORT:-17263}
image=localhost/panesense-smoke
version=v0.0.0-smoke
scratch=$(mktemp -d)

fail() {
  echo "smoke: $*" >&2
  exit 1
}

# Each start_* sets size and user, defines in_container and stop, and leaves the server starting.
start_docker() {
  docker build --build-arg VERSION=$version --tag $image .
  size=$(docker image inspect --format '{{.Size}}' $image)
  user=$(docker image inspect --format '{{.Config.User}}' $image)
  container=$(docker run --detach --read-only --cap-drop ALL --publish "$address:7263" $image)
  trap 'docker rm --force "$container" >/dev/null; docker rmi $image >/dev/null; rm -rf "$scratch"' EXIT
  in_container() { docker exec "$container" "$@"; }
  stop() { docker stop "$container" >/dev/null && [ "$(docker wait "$container")" = 0 ]; }
}

# buildah keeps everything in the scratch folder, and pulls nothing.
buildah() { BUILDAH_ISOLATION=chroot command buildah --root "$scratch/root" --runroot "$scratch/run" --storage-driver vfs "$@"; }

# make_builder stands in for the golang image, with busybox and this machine's Go and module cache.
make_builder() {
  local builder root
  builder=$(buildah from scratch)
  root=$(buildah mount "$builder")
  mkdir -p "$root/bin" "$root/tmp" "$root/usr/local"
  cp "$(command -v busybox)" "$root/bin/sh"
  cp -RL "$(go env GOROOT)" "$root/usr/local/go"
  buildah config --env PATH=/usr/local/go/bin:/bin --env HOME=/tmp --env GOTOOLCHAIN=local --env GOPROXY=file:///modproxy "$builder"
  buildah commit --quiet --rm "$builder" localhost/go-stand-in
}

start_buildah() {
  type -P buildah busybox >/dev/null || fail "start a Docker engine, or install buildah and busybox-static"
  server=
  trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
  go list -deps ./cmd/panesense >/dev/null # fills the module cache
  make_builder
  buildah build --format docker --pull-never --build-arg VERSION=$version --build-arg GO_IMAGE=localhost/go-stand-in \
    --volume "$(go env GOMODCACHE)/cache/download:/modproxy:ro" --tag $image .
  config=$(buildah inspect --type image $image | jq .Docker.config)
  [ "$(jq -c .Healthcheck.Test <<<"$config")" = '["CMD","/panesense","healthcheck"]' ] || fail "the image has no HEALTHCHECK"
  user=$(jq -r .User <<<"$config")
  container=$(buildah from --pull-never $image)
  size=$(du -sb "$(buildah mount "$container")" | cut -f1)
  # It shares this machine's network.
  in_container() { buildah run --env "PANESENSE_LISTEN=$address" "$container" -- "$@"; }
  mapfile -t command < <(jq -r '(.Entrypoint + .Cmd)[]' <<<"$config")
  in_container "${command[@]}" &
  runner=$! server=$!
  # buildah passes no signal on, so the server is found as the last of the runner's descendants.
  stop() {
    while child=$(pgrep --newest --parent "$server"); do server=$child; done
    kill "$server" && server= && wait "$runner"
  }
}

if docker info >/dev/null 2>&1; then start_docker; else start_buildah; fi

curl -fs --retry 20 --retry-all-errors --retry-delay 1 "http://$address/healthz" >/dev/null || fail "the server did not start"
curl -fsS --data-binary @api/web/samples/suggestion.ansi "http://$address/classify" |
  jq -e '.can_send and .input.suggestion == "run the tests"' >/dev/null || fail "the verdict is wrong"
[ "$(in_container /panesense version)" = "panesense $version" ] || fail "the image does not know its version"
in_container /panesense healthcheck || fail "the health check fails"
stop || fail "the server did not stop cleanly on SIGTERM"
[ "$size" -lt 25000000 ] || fail "the image is $size bytes"
[[ $user =~ ^[1-9] ]] || fail "the image runs as root"
echo "smoke: ok, $size bytes, user $user"
