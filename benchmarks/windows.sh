#!/bin/bash
# Times Cohort's windows beside native Open MPI and MPICH: [RANKS=2] benchmarks/windows.sh [CASE...]
# WindowSpeed.java lists the cases.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/one_job.sh
. "$here/one_job.sh"
[ $# -gt 0 ] || set -- {put,get,acc,getacc,fetchop,cas,rput,rget,racc,fence,pscw,lock,sharedall,exclusiveall,lockeach}:8 \
  {put,get,acc,getacc,allacc,vput,vget,vacc}:{1000,100000} {put,get,acc}:100000:heap \
  {put,get,acc,burst,fence,pscw,lock}:8:created {put,get,acc}:100000:{created,created:heap,dynamic} put:8:dynamic
one_job window_speed.c WindowSpeed "$@"
