# shellcheck shell=sh disable=SC2154
# Read by common.sh in a checkout: brings the jars in $lib up to date with the sources.

modules=
for module in cohort launcher openmpi-api; do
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

# Archives the classes that the launcher loads in a small job. Without that it only starts slower.
archive_classes() {
  echo 'void main() { List.of(1).forEach(n -> IO.println("" + n)); }' >"$lib/Sample.java"
  (exec_launcher -XX:DumpLoadedClassList="$lib/classes" cohort.launcher.Mpirun -H localhost "$lib/Sample.java") &&
    (exec_launcher -Xshare:dump -XX:SharedClassListFile="$lib/classes" -XX:SharedArchiveFile="$lib/next.jsa") &&
    mv "$lib/next.jsa" "$archive"
  rm -f "$lib/Sample.java" "$lib/classes"
}

# Records a training run's classes and profiles. Without them ranks only start and warm up slower.
train_ranks() {
  (
    for variable in $(env | sed -n 's/^\(COHORT_[A-Z_]*\)=.*/\1/p'); do unset "$variable"; done
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    exec_launcher cohort.launcher.Mpirun -H localhost --timeout 120 java -XX:+UseSerialGC -Xmx1g \
      -XX:AOTCacheOutput="$lib/next.aot" -cp "$lib/openmpi-api.jar" cohort.internal.runtime.Training
  ) && mv "$lib/next.aot" "$rank_cache" &&
    ln "$rank_cache" "$(exec_launcher cohort.internal.job.launch.Library "$lib")"
  rm -f "$lib"/next.aot*
}

build() {
  command -v mvn >/dev/null || fail "this checkout must be built, which needs Maven (mvn) on PATH"
  cd "$root" || exit 2
  rm -f "$lib/stamp" ./*/target/commands/*.jar
  touch "$lib/started"
  if ! JAVA_HOME=$jdk mvn -q -B -Dstyle.color=never -Dmaven.test.skip -Dcohort.target=target/commands \
    -pl "$(echo "${modules# }" | tr ' ' ,)" package >"$lib/build.log" 2>&1; then
    cat "$lib/build.log" >&2
    fail "the build of $root failed"
  fi
  for module in $modules; do
    install_jar "$module"/target/commands/*.jar "$module" || exit 2
  done
  install_jar launcher/target/commands/dependency/picocli.jar picocli || exit 2
  rm -f "$lib"/*.jsa "$lib"/*.aot
  name_caches
  {
    archive_classes
    train_ranks
  } >>"$lib/build.log" 2>&1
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
