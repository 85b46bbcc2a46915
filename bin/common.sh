# shellcheck shell=sh disable=SC2031,SC2034,SC2154
# Shared by the commands beside it, which set $self to their own real path and then read this.
# It runs before every job, so it avoids starting processes.

bin=${self%/*}
root=${bin%/*}
name=${0##*/}

fail() {
  printf '%s: %s\n' "$name" "$1" >&2
  exit 2
}

# Sets $jdk if the folder holds a JDK 25 or later.
try_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r key _ version; do
    if [ "$key" = JAVA_VERSION ] && [ "${version%%[!0-9]*}" -ge 25 ]; then
      jdk=$1
      return 0
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  try_jdk "${JAVA_HOME:-/nonexistent}" && return
  folders=$PATH:
  while [ -n "$folders" ]; do
    javac=${folders%%:*}/javac folders=${folders#*:}
    [ -x "$javac" ] && javac=$(readlink -f -- "$javac") && try_jdk "${javac%/bin/javac}" && return
  done
  for home in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/* /opt/java/* /usr/local/*jdk* \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    try_jdk "$home" && return
  done
  fail "Cohort needs a JDK 25 or later and found none; install one, or set JAVA_HOME to it"
}

# Sets $lib to the folder of jars, which a checkout builds first, and $api to a program's class path.
find_lib() {
  lib=$root/lib
  [ ! -f "$root/pom.xml" ] || lib=$root/target/lib
  api=$lib/cohort.jar:$lib/openmpi-api.jar
  # shellcheck source=bin/build.sh
  [ ! -f "$root/pom.xml" ] || . "$bin/build.sh"
}

# Sets the names of the launcher's class archive and of the ranks' ahead-of-time cache. The JVM can
# miss that a jar has changed, and run old classes, so they depend on the jars' contents and the JDK.
name_caches() {
  sum=$(cksum "$jdk/release" "$lib"/*.jar | cksum)
  archive=$lib/launcher-${sum%% *}.jsa
  rank_cache=$lib/ranks-${sum%% *}.aot
}

# Becomes a JVM that runs one of the launcher's classes. The user's JVM options are for the ranks,
# and in the C locale Java would mangle arguments; Environment.java restores both for the ranks.
exec_launcher() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX | *[Uu][Tt][Ff]*) export COHORT_JOB_SAVED_LC_ALL="${LC_ALL-}" LC_ALL=C.UTF-8 ;;
  esac
  export COHORT_JOB_SAVED_JAVA_TOOL_OPTIONS="${JAVA_TOOL_OPTIONS-}" \
    COHORT_JOB_SAVED_JDK_JAVA_OPTIONS="${JDK_JAVA_OPTIONS-}" \
    COHORT_JOB_SAVED__JAVA_OPTIONS="${_JAVA_OPTIONS-}"
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  name_caches
  [ ! -f "$archive" ] || set -- -XX:SharedArchiveFile="$archive" "$@"
  [ ! -f "$rank_cache" ] || set -- -Dlauncher.cache="$rank_cache" "$@"
  exec "$jdk/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m \
    -Xlog:disable -Dpicocli.converters.excludes='java.sql.*,java.time.*' \
    -Dlauncher.bin="$bin" -Dlauncher.api="$api" \
    -cp "$lib/cohort.jar:$lib/launcher.jar:$lib/picocli.jar" "$@"
}

# For the commands that wrap a tool of the JDK: answers --help and --version. $1 is the help.
answer_if_asked() {
  case ${2-} in
    '' | -h | -help | --help) printf '%s\n' "$1" && exit 0 ;;
    -V | --version) exec_launcher cohort.launcher.Installation "$name" ;;
  esac
}
