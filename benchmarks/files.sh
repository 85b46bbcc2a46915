#!/bin/bash
# Times Cohort's files beside native Open MPI and MPICH: [RANKS=2] benchmarks/files.sh [CASE...]
# FileSpeed.java lists the cases. The file is made in $TMPDIR.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
[ $# -gt 0 ] || set -- read:64 read:4096 read:1048576 sparse:0 sparse:1 checkpoint:128 restart:128
ranks=${RANKS:-2}
build file_speed.c FileSpeed.java
cd "$work"

for name in "$@"; do
  row Cohort "$here/../bin/mpirun" -np "$ranks" java -cp "$work" FileSpeed
  row "Open MPI" "$peers/openmpi/bin/mpiexec" --oversubscribe -n "$ranks" "$work/openmpi"
  row MPICH "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -bind-to core -n "$ranks" "$work/mpich"
done
