#!/bin/bash
# Measures new jobs beside native Open MPI and MPICH: [RUNS=5] benchmarks/startup.sh [PROGRAM:RANKS...]
# The programs are in startup/. Each figure is the median of the runs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
[ $# -gt 0 ] || set -- Hello:4 Latency:2 Memory:{2,8,32}
build_peers startup/startup.c
"$here/../bin/mpijavac" -d "$work" "$here"/startup/*.java

for spec in "$@"; do
  program=${spec%:*} ranks=${spec#*:}
  case $program in
    Hello) side_by_side "$spec|seconds" seconds_of "$ranks" Hello Hello ;;
    Latency) side_by_side "$spec, us|first 1000|then median|99.9th" launch "$ranks" Latency Latency ;;
    Memory) side_by_side "$spec, MiB|PSS|RSS" launch "$ranks" Memory Memory ;;
    *) echo "no program $program: there are Hello, Latency and Memory" >&2 && exit 2 ;;
  esac
done
