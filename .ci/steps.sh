# shellcheck shell=bash
# Timed steps, in the foreground or beside it. Source it in the project's root.

step() {
  local start=$SECONDS
  echo "== $*"
  "$@"
  echo "== $((SECONDS - start)) s for $*"
}

declare -A running=()
trap 'for pid in "${running[@]}"; do kill -- "-$pid" 2>/dev/null || true; done' EXIT

# beside NAME COMMAND...: starts a step in a process group of its own, and keeps its output.
beside() {
  mkdir -p build/ci
  set -m
  step "${@:2}" >"build/ci/$1.log" 2>&1 </dev/null &
  set +m
  running[$1]=$!
}

# Waits for those steps and prints their output. Fails if one of them failed.
gather() {
  local name status=0
  for name in "${!running[@]}"; do
    wait "${running[$name]}" || status=$?
    unset "running[$name]"
    cat "build/ci/$name.log"
  done
  return "$status"
}
