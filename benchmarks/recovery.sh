#!/bin/bash
# Times a repair beside native Open MPI, from $YARDSTICK_PEERS/openmpi: benchmarks/recovery.sh [RANKS [RUNS]]
# Each run gets a network of its own, so that the peer cannot pick any interface but loopback.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
peer=${YARDSTICK_PEERS:-$HOME/.cache/yardstick}/openmpi
ranks=${1:-4}
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_CC=gcc
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$peer/bin/mpicc" -O2 "$here/recovery.c" -o "$work/recovery" -Wl,-rpath,"$peer/lib"
"$here/../bin/mpijavac" -d "$work" "$here/Recovery.java"

row() {
  local who=$1
  shift
  printf '%-10s %s\n' "$who" "$(unshare -rn sh -c 'ip link set lo up && exec timeout 10 "$@"' - "$@" 2>"$work/errors" | grep survivors || cat "$work/errors")"
}

for _ in $(seq "${2:-5}"); do
  row Cohort "$here/../bin/mpirun" --with-ft ulfm -np "$ranks" java -cp "$work" Recovery
  row "Open MPI" "$peer/bin/mpiexec" --with-ft ulfm --oversubscribe --mca mpi_yield_when_idle $((ranks > $(nproc))) -n "$ranks" "$work/recovery"
done
