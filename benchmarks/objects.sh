#!/bin/bash
# Times object messages beside MPJ Express on its multicore device, its fastest: benchmarks/objects.sh [CASE:SIZE...]
# mpj/ObjectSpeed.java lists the cases. MPJ Express is in $MPJ_EXPRESS; Debian's package is libmpj-java.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/peers.sh
. "$here/peers.sh"
express=${MPJ_EXPRESS:-/usr/share/mpj}
[ -f "$express/lib/starter.jar" ] || { echo "no MPJ Express in $express; set MPJ_EXPRESS" >&2 && exit 2; }
[ $# -gt 0 ] || set -- strings:1 records:{1,1000} tree:100000 map:10000 rows:{10,100,1000}
"$here/../bin/mpijavac" --api mpj -d "$work" "$here/mpj/ObjectSpeed.java"
cd "$work"

# Debian's package lacks the log4j that its jars expect beside them.
cp -rL "$express" express
[ -e express/lib/log4j-1.2.jar ] || ln -s /usr/share/java/log4j-1.2.jar express/lib

# MPJ Express starts the first java on PATH. Both get the same one.
jdk=$("$here/../bin/mpijava" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
on_loopback "$here/../bin/mpjrun.sh" -np 2 -cp "$work" ObjectSpeed "$@" >ours
MPJ_HOME=$work/express PATH=$jdk/bin:$PATH on_loopback java -jar express/lib/starter.jar \
  -dev multicore -np 2 -cp "$work" ObjectSpeed "$@" | grep -E '^[a-z]+:[0-9]+ ' >theirs
printf '%-22s %12s %12s\n' "microseconds one way" Cohort "MPJ Express"
paste ours theirs | awk '{ printf "%-22s %12.2f %12.2f %7.2fx\n", $1, $2, $4, $4 / $2 }'
