# shellcheck shell=sh disable=SC2154
# Read by common.sh in a checkout: brings the jars in $lib up to date with the sources.

modules=
for module in cohort launcher openmpi-api mpj-api; do
  [ -f "$root/$module/pom.xml" ] && modules="$modules $module"
done

# A folder counts as a source, so that a file's removal is noticed.
is_fresh() (
  [ -f "$lib/stamp" ] && cd "$root" || exit 1
  set -- pom.xml
  for module in $modules; do
    set -- "$@" "$module/pom.xml" "$module/src/main"
  done
  [ -z "$(find "$@" -newer "$lib/stamp" -print -quit)" ]
)

# Jars are replaced by renaming, so a running job keeps the ones that it started with.
install_jar() {
  cp "$1" "$lib/next.jar" && mv "$lib/next.jar" "$lib/$2.jar"
}

build() {
  command -v mvn >/dev/null || fail "this checkout must be built, which needs Maven (mvn) on PATH"
  cd "$root" || exit 2
  rm -f "$lib/stamp" ./*/target/commands/*.jar launcher/target/commands/dependency/*-starter.jar
  touch "$lib/started"
  if ! JAVA_HOME=$jdk mvn -q -B -Dstyle.color=never -Dmaven.test.skip -Dcohort.target=target/commands \
    -pl "$(echo "${modules# }" | tr ' ' ,)" package >"$lib/build.log" 2>&1; then
    cat "$lib/build.log" >&2
    fail "the build of $root failed"
  fi
  for module in $modules; do
    install_jar "$module"/target/commands/*.jar "$(echo "$module" | sed s/mpj-api/mpj/)" || exit 2
  done
  install_jar launcher/target/commands/dependency/picocli.jar picocli || exit 2
  for starter in launcher/target/commands/dependency/*-starter.jar; do
    [ ! -f "$starter" ] || install_jar "$starter" starter || exit 2
  done
  # So that MPJ_HOME can be a checkout.
  [ -e lib ] || ln -s target/lib lib 2>/dev/null
  # shellcheck source=bin/caches.sh
  . "$bin/caches.sh"
  make_caches >>"$lib/build.log" 2>&1
  mv "$lib/started" "$lib/stamp"
}

if ! is_fresh; then
  mkdir -p "$lib" 2>/dev/null
  [ -w "$lib" ] || fail "this checkout must be built, but $lib is not writable"
  (
    ! command -v flock >/dev/null || flock 9
    is_fresh || build 9>&-
  ) 9>"$lib/lock" </dev/null || exit 2
fi
