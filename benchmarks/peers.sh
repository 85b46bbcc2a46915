# shellcheck shell=bash
# What the scripts that time Cohort beside native Open MPI and MPICH share. They set $here first.
# The peers are in $YARDSTICK_PEERS/openmpi and /mpich.
peers=${YARDSTICK_PEERS:-$HOME/.cache/yardstick}
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_CC=gcc MPICH_CC=gcc
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build_peers C_FILE: makes $work/openmpi and $work/mpich.
build_peers() {
  local peer
  for peer in openmpi mpich; do
    if [ ! -x "$peers/$peer/bin/mpicc" ]; then
      echo "no $peer in $peers; install it: micromamba create -p $peers/$peer -c conda-forge $peer" >&2
      exit 2
    fi
    "$peers/$peer/bin/mpicc" -O2 -pthread "${here:?}/$1" -o "$work/$peer" -Wl,-rpath,"$peers/$peer/lib"
  done
}

# build C_FILE JAVA_FILE: makes those, and Cohort's classes in $work.
build() {
  build_peers "$1"
  "$here/../bin/mpijavac" -d "$work" "$here/$2"
}

# Runs a command in a network of its own, so that only loopback exists.
on_loopback() {
  unshare -rn sh -c 'ip link set lo up && exec "$@"' - "$@"
}

# row WHO COMMAND...: times the case $name.
row() {
  local who=$1 result
  shift
  result=$(on_loopback "$@" "${name:?}")
  printf '%-18s %-22s %s\n' "$name" "$who" "${result#"$name" }"
}

# launch LIBRARY RANKS JAVA_CLASS ARGUMENT...: runs a job of the class, or of the C program.
launch() {
  local library=$1 ranks=$2 class=$3
  shift 3
  case $library in
    cohort) on_loopback "$here/../bin/mpirun" -np "$ranks" java -cp "$work" "$class" "$@" ;;
    openmpi) on_loopback "$peers/openmpi/bin/mpiexec" --oversubscribe --mca pml ob1 -n "$ranks" "$work/openmpi" "$@" ;;
    mpich) on_loopback "$peers/mpich/bin/mpiexec" -hosts 127.0.0.1 -bind-to core -n "$ranks" "$work/mpich" "$@" ;;
  esac
}

# Takes launch's arguments, prints how long the job took, and leaves what it printed in $work/output.
seconds_of() {
  local TIMEFORMAT=%R
  { time launch "$@" >"$work/output" 2>&3; } 3>&2 2>&1
}

# side_by_side 'TITLE|COLUMN...' COMMAND ARGUMENT...: runs COMMAND LIBRARY ARGUMENT... for each library in
# turn, $RUNS times. Each run prints one line of numbers, and this prints each library's medians.
side_by_side() {
  local headings command=$2 library run column
  IFS='|' read -ra headings <<<"$1"
  shift 2
  rm -f "$work"/*.runs
  for ((run = 0; run < ${RUNS:-5}; run++)); do
    for library in cohort openmpi mpich; do
      "$command" "$library" "$@" >>"$work/$library.runs"
    done
  done
  printf '%-24s%s\n' "${headings[0]}" "$(printf '%14s' "${headings[@]:1}")"
  for library in cohort openmpi mpich; do
    printf '  %-22s' "$library"
    for ((column = 1; column < ${#headings[@]}; column++)); do
      printf '%14s' "$(cut -d ' ' -f "$column" "$work/$library.runs" | sort -g | sed -n "$(((run + 1) / 2))p")"
    done
    echo
  done
}
