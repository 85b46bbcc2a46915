#!/bin/bash
# Times Cohort's endpoints beside native Open MPI and MPICH: benchmarks/endpoints.sh [CASE...]
# EndpointSpeed.java lists the cases. The peers are in $YARDSTICK_PEERS/openmpi and /mpich.
# Each run gets a network of its own, so that a peer cannot pick any interface but loopback.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
peers=${YARDSTICK_PEERS:-$HOME/.cache/yardstick}
[ $# -gt 0 ] || set -- pingpong:8 pingpong:4194304 update:4194304 own:1 own:2 shared:2 own:4 shared:4 crowd:1000
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_CC=gcc MPICH_CC=gcc
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for peer in openmpi mpich; do
  if [ ! -x "$peers/$peer/bin/mpicc" ]; then
    echo "no $peer in $peers; install it: micromamba create -p $peers/$peer -c conda-forge $peer" >&2
    exit 2
  fi
  "$peers/$peer/bin/mpicc" -O2 -pthread "$here/endpoint_speed.c" -o "$work/$peer" -Wl,-rpath,"$peers/$peer/lib"
done
"$here/../bin/mpijavac" -d "$work" "$here/EndpointSpeed.java"

row() {
  local who=$1 result
  shift
  result=$(unshare -rn sh -c 'ip link set lo up && exec "$@"' - "$@" "$name")
  printf '%-18s %-22s %s\n' "$name" "$who" "${result#"$name" }"
}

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
