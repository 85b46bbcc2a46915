#!/bin/bash
# Times Cohort's endpoints beside native Open MPI and MPICH: benchmarks/endpoints.sh [CASE...]
# EndpointSpeed.java lists the cases.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
[ $# -gt 0 ] || set -- pingpong:8 pingpong:4194304 update:4194304 own:1 own:2 shared:2 own:4 shared:4 crowd:1000
build endpoint_speed.c EndpointSpeed.java

for name in "$@"; do
  # Nothing is bound, since threads need all the cores. Open MPI must be told when they outnumber them.
  cohort=(--bind-to none java -cp "$work" EndpointSpeed)
  yield=0
  case $name in
    pingpong:* | update:*) row "Cohort, one process" "$here/../bin/mpirun" -np 1 "${cohort[@]}" ;;
    *) yield=$((2 * ${name#*:} > $(nproc))) ;;
  esac
  row Cohort "$here/../bin/mpirun" -np 2 "${cohort[@]}"
  if [[ $name != crowd:* ]]; then
    row "Open MPI" "$peers/openmpi/bin/mpiexec" --oversubscribe --bind-to none --mca mpi_yield_when_idle $yield -n 2 "$work/openmpi"
    row MPICH "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -n 2 "$work/mpich"
  fi
done
