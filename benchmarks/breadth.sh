#!/bin/bash
# Times many calls through each interface, beside native Open MPI and MPICH: benchmarks/breadth.sh --help
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
python3 "$here/breadth/sweep.py" --list "$@" >"$work/cases"
[[ " $* " != *@( --list | --help | -h )* ]] || { cat "$work/cases" && exit; }

build_peers breadth/breadth.c
"$here/../bin/mpijavac" -d "$work" "$here"/breadth/*.java
"$here/../bin/mpijavac" --api mpj -cp "$work" -d "$work" "$here/mpj/MpjCalls.java"
WORK=$work PEERS=$peers on_loopback python3 "$here/breadth/sweep.py" "$@"
