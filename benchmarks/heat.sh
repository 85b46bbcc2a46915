#!/bin/bash
# Times a whole program beside native Open MPI and MPICH: [RANKS='1 2'] [RUNS=5] benchmarks/heat.sh [SIDE:STEPS...]
# The whole job includes the start, all steps include the JIT's warm-up, and their second half includes neither.
# Each figure is the median of the runs. The last column must be the same in every row.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
[ $# -gt 0 ] || set -- 128:300000 512:20000
build heat_speed.c HeatSpeed.java

solve() {
  seconds_of "$@" | tr '\n' ' '
  cat "$work/output"
}

for spec in "$@"; do
  for ranks in ${RANKS:-1 2}; do
    side_by_side "$spec on $ranks|whole job, s|all steps|second half|% talking|a cell" \
      solve "$ranks" HeatSpeed "${spec%:*}" "${spec#*:}"
  done
done
