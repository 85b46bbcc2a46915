#!/bin/bash
# Times a repair beside native Open MPI: benchmarks/recovery.sh [RANKS [RUNS]]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
ranks=${1:-4}
# MPICH has no counterpart: its default device does not survive a death.
"$peers/openmpi/bin/mpicc" -O2 "$here/recovery.c" -o "$work/openmpi" -Wl,-rpath,"$peers/openmpi/lib"
"$here/../bin/mpijavac" -d "$work" "$here/Recovery.java"

# repair WHO COMMAND...: a launcher's account of the death is shown only if there is no result.
repair() {
  local who=$1
  shift
  printf '%-10s %s\n' "$who" "$(on_loopback timeout 10 "$@" 2>"$work/errors" | grep survivors || cat "$work/errors")"
}

for _ in $(seq "${2:-5}"); do
  repair Cohort "$here/../bin/mpirun" --with-ft ulfm -np "$ranks" java -cp "$work" Recovery
  repair "Open MPI" "$peers/openmpi/bin/mpiexec" --with-ft ulfm --oversubscribe --mca mpi_yield_when_idle $((ranks > $(nproc))) -n "$ranks" "$work/openmpi"
done
