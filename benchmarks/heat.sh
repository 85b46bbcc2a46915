#!/bin/bash
# Times a whole program beside native Open MPI and MPICH, on one rank and on two: benchmarks/heat.sh [SIDE:STEPS]
# Each row ends with the time of the whole job, start included. 128:0 is a job that only starts and ends.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
name=${1:-128:500000}
build heat_speed.c HeatSpeed.java
TIMEFORMAT='                   whole job %R s'

for ranks in ${RANKS:-1 2}; do
  time row "Cohort, $ranks" "$here/../bin/mpirun" -np "$ranks" java -cp "$work" HeatSpeed
  time row "Open MPI, $ranks" "$peers/openmpi/bin/mpiexec" --oversubscribe --mca pml ob1 -n "$ranks" "$work/openmpi"
  time row "MPICH, $ranks" "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -bind-to core -n "$ranks" "$work/mpich"
done
