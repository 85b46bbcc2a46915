# shellcheck shell=sh disable=SC2030,SC2154
# Read by build.sh and mpicache: makes the caches that name_caches names.

# Archives the classes that the launcher loads in a small job. Without that it only starts slower.
# Picocli's class files are of an old version, which the JVM archives only if it need not link them.
archive_classes() {
  echo 'void main() { cohort.Mpi.run(world -> IO.println("" + world.rank())); }' >"$lib/Sample.java"
  (exec_launcher -XX:DumpLoadedClassList="$lib/loaded" cohort.launcher.Mpirun -H localhost "$lib/Sample.java") &&
    grep -v '^@cp picocli' "$lib/loaded" >"$lib/classes" &&
    (exec_launcher -Xshare:dump -XX:SharedClassListFile="$lib/classes" -XX:SharedArchiveFile="$lib/next.jsa") &&
    mv "$lib/next.jsa" "$archive"
  rm -f "$lib/Sample.java" "$lib/loaded" "$lib/classes"
}

# Records a training run's classes and profiles. Without them ranks only start and warm up slower.
train_ranks() {
  (
    for variable in $(env | sed -n 's/^\(COHORT_[A-Z_]*\)=.*/\1/p'); do unset "$variable"; done
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
    api=$lib/cohort.jar # What the class paths of both dialects start with.
    exec_launcher cohort.launcher.Mpirun -H localhost --timeout 120 java -XX:+UseSerialGC -Xmx1g \
      -XX:AOTCacheOutput="$lib/next.aot" -cp "$api" cohort.internal.runtime.Training
  ) && mv "$lib/next.aot" "$rank_cache" &&
    ln "$rank_cache" "$(exec_launcher cohort.internal.job.launch.Library "$lib")"
  rm -f "$lib"/next.aot*
}

make_caches() {
  rm -f "$lib"/*.jsa "$lib"/*.aot
  name_caches
  archive_classes
  train_ranks
  [ -f "$archive" ] && [ -f "$rank_cache" ]
}
