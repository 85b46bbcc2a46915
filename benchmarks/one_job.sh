# shellcheck shell=bash
# What files.sh and windows.sh share. They set $here first.
# shellcheck source=benchmarks/peers.sh
. "${here:?}/peers.sh"

# one_job C_FILE CLASS CASE...: each library runs all cases in one job of $RANKS ranks, as a real
# program would mix them. Prints a table, whose last column is the speed-up over the faster peer.
one_job() {
  local source=$1 class=$2 ranks=${RANKS:-2}
  shift 2
  build_peers "$source"
  "$here/../bin/mpijavac" -d "$work" "$here/$class.java" "$here/Timing.java"
  cd "$work" || return
  on_loopback "$here/../bin/mpirun" -np "$ranks" java -cp "$work" "$class" "$@" >1.txt
  on_loopback "$peers/openmpi/bin/mpiexec" --oversubscribe --mca osc ^ucx -n "$ranks" ./openmpi "$@" >2.txt
  on_loopback "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -bind-to core -n "$ranks" ./mpich "$@" >3.txt
  printf '%-28s %10s %10s %10s\n' microseconds Cohort "Open MPI" MPICH
  paste {1,2,3}.txt | awk '{ printf "%-28s %10.3f %10.3f %10.3f %7.2fx\n", $1, $2, $4, $6, ($4 < $6 ? $4 : $6) / $2 }'
}
