#!/bin/bash
# Times Cohort's files beside native Open MPI and MPICH: [RANKS=2] benchmarks/files.sh [CASE...]
# FileSpeed.java lists the cases. The file is made in $TMPDIR.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/one_job.sh
. "$here/one_job.sh"
[ $# -gt 0 ] || set -- read:{64,4096,1048576} sparse:{0,1} checkpoint:128 restart:128 {read,write}alone:{100,20000} \
  {{,i}{read,write}{at,all},shared,ordered}:{100,1000000} {read,write}at:1000000:heap
one_job file_speed.c FileSpeed "$@"
