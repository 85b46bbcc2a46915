#!/bin/bash
# Times many calls beside native Open MPI and MPICH, on two ranks: benchmarks/breadth.sh [CASE:BYTES...]
# Breadth.java lists the cases. Each library runs them all in one job, as a real program would mix them.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
[ $# -gt 0 ] || set -- {ssend,anysource,probe,persistent,sendrecv,halo,waitany,bcast,reduce,iallreduce,scan}:8 \
  {reducescatter,gather,scatter,allgather,allgatherv,alltoallv,split,fence,accumulate}:8 halo:{2000,200000} \
  allreduce:{64,20000} {indexed,accumulate}:100000 {reduce,gather,allgather,scan}:500000
build breadth.c Breadth.java

on_loopback "$here/../bin/mpirun" -np 2 java -cp "$work" Breadth "$@" >"$work/1"
on_loopback "$peers/openmpi/bin/mpiexec" -n 2 "$work/openmpi" "$@" >"$work/2" 2>/dev/null
on_loopback "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -bind-to core -n 2 "$work/mpich" "$@" >"$work/3"
printf '%-22s %10s %10s %10s\n' microseconds Cohort "Open MPI" MPICH
paste <(grep -E '^[a-z]+:' "$work/1") <(grep -E '^[a-z]+:' "$work/2") <(grep -E '^[a-z]+:' "$work/3") |
  awk '{ printf "%-22s %10.3f %10.3f %10.3f %7.2fx\n", $1, $2, $4, $6, ($4 < $6 ? $4 : $6) / $2 }'
