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
