"""Times many calls through each of Cohort's interfaces, beside native Open MPI and MPICH.

A case is NAME:SIZE. A collective's name may end in .i (nonblocking) or .init (persistent), and nall... are the
neighbourhood ones. A size is bytes a peer, but counts the requests or communicators of the cases that have many.
A cell gives microseconds a step and the speed-up over the faster peer, in the same placement: the cores of ranks 0
and 1 share a cache (near) or do not (far). Every library must give the same checksum of what a step received.
"""
import argparse
import fnmatch
import os
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

BIN = Path(__file__).resolve().parents[2] / "bin"
COLLECTIVES = """bcast gather gatherv scatter scatterv allgather allgatherv alltoall alltoallv alltoallw reduce allreduce
    reducescatterblock reducescatter scan exscan nallgather nallgatherv nalltoall nalltoallv nalltoallw"""
FORMS = ("", ".i", ".init")


def cases(names: str, *sizes: int, forms=("",)) -> list[str]:
    return [f"{name}{form}:{size}" for name in names.split() for size in sizes for form in forms]


SWEEP = (cases("pingpong", 8, 200, 3000, 50000, 3000000) + cases("halo stream", 8, 2000, 200000)
         + cases("ssend anysource probe iprobe mprobe persistent sendrecv", 8, 50000)
         + cases("strided indexed", 400, 100000) + cases("newtype", 100000) + cases("split", 8) + cases("comms", 100)
         + cases("waitall waitany waitsome wildcards unexpected", 2000)
         + cases("barrier", 8, forms=FORMS) + cases(COLLECTIVES, 8, 200000, forms=FORMS) + cases(COLLECTIVES, 3000))
GROWTH = (cases("pingpong allreduce alltoallv", 3000000) + cases("indexed newtype", 100000) + cases("comms", 1000)
          + cases("waitall waitsome wildcards unexpected", 2000))  # n calls of waitany must look at n * n requests
INTERFACES = {  # name: (launcher, main class, the ending of its cases)
    "cohort": ("mpirun", "CohortCalls", ""), "cohort-heap": ("mpirun", "CohortCalls", ":heap"),
    "ompi": ("mpirun", "OpenMpiCalls", ""), "ompi-heap": ("mpirun", "OpenMpiCalls", ":heap"),
    "mpj": ("mpjrun.sh", "MpjCalls", ":heap"),
}
PEERS = ("openmpi", "mpich")
FAR_NANOS = 160
CASES_A_JOB = 24
ATTEMPTS = 3  # at timing both sides of a comparison in one placement
GROWTH_LIMIT = 20  # ten times the work, and twice as slow for having left a cache


class Sample(NamedTuple):
    micros: float
    allocated: int = 0
    resident: int = 0


def placement(*nanos: str) -> str:
    places = {"any" if each == "0" else "far" if int(each) > FAR_NANOS else "near" for each in nanos}
    return places.pop() if len(places) == 1 else "mixed"


class Jobs:
    """Runs jobs, and keeps each library's best pass by case and placement."""

    def __init__(self, options):
        self.options, self.work = options, Path(os.environ["WORK"])
        self.crowded = options.ranks > len(os.sched_getaffinity(0))
        self.peers = PEERS[:1] if self.crowded else PEERS  # crowded, MPICH takes up to seconds a call
        self.best = defaultdict(lambda: defaultdict(dict))
        self.checksums = {}

    def run(self, command: list, seconds: float, passes: int, specs: dict[str, str]):
        """Times the keys of specs, and files each under the library that is its value."""
        lines = self.work / "lines"
        lines.write_bytes(bytes(0 if self.crowded else 256))
        done = subprocess.run([*command, lines, str(seconds), str(passes), *specs], capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{done.stderr[-3000:]}\n{command[0]} failed with status {done.returncode}")
        for spec, *fields in filter(None, map(str.split, done.stdout.splitlines())):
            if spec in specs:
                self.keep(spec.removesuffix(":heap"), specs[spec], *fields)

    def keep(self, case: str, who: str, micros: str, before: str, after: str, checksum: str, *memory: str):
        witness, expected = self.checksums.setdefault(case, (who, checksum))
        if checksum != expected:
            sys.exit(f"{case}: the checksum of {who} is {checksum}, but that of {witness} is {expected}")
        sample, row = Sample(float(micros), *map(int, memory)), self.best[case][placement(before, after)]
        row[who] = min(sample, row.get(who, sample))

    def run_peers(self, batch: list[str]):
        flags = {"openmpi": "--oversubscribe --mca pml ob1", "mpich": "-hosts 127.0.0.1 -bind-to core"}
        for peer in self.peers:
            launcher = [Path(os.environ["PEERS"], peer, "bin/mpiexec"), *flags[peer].split()]
            self.run([*launcher, "-n", str(self.options.ranks), self.work / peer], 0.015, 2, dict.fromkeys(batch, peer))

    def run_ours(self, batch: list[str]):
        """Heap and native buffers share a job, as in a real program."""
        jobs = defaultdict(dict)
        for who in self.options.interfaces:
            launcher, main, ending = INTERFACES[who]
            jobs[launcher, main] |= {case + ending: who for case in batch}
        for (launcher, main), specs in jobs.items():
            java = ["java"] if launcher == "mpirun" else []
            command = [BIN / launcher, "-np", str(self.options.ranks), *java, "-cp", self.work, main]
            self.run(command, self.options.seconds or max(0.05, 0.6 / len(specs)), 2, specs)
            if unmatched := [case for case in batch if self.lacks_peers(case)]:
                self.run_peers(unmatched)

    def pairs(self, who: str, case: str, other: str) -> list[tuple[str, Sample, Sample]]:
        return [(place, row[who], self.best[other][place][who]) for place, row in self.best[case].items()
                if place != "mixed" and who in row and who in self.best[other][place]]

    def rows(self, case: str) -> dict[str, dict[str, Sample]]:
        return {place: row for place, row in self.best[case].items()
                if place != "mixed" and row.keys() >= set(self.peers) and row.keys() & set(self.options.interfaces)}

    def lacks_peers(self, case: str) -> bool:
        if self.options.growth:
            return False
        return any(place != "mixed" and not row.keys() >= set(self.peers) for place, row in self.best[case].items())


def print_speeds(jobs: Jobs, chosen: list[str]):
    interfaces, speedups = jobs.options.interfaces, []
    print(f"{f'microseconds, {jobs.options.ranks} ranks':36}" + "".join(f"{peer:>10}" for peer in jobs.peers)
          + "".join(f"{who:>18}" for who in interfaces) + "   worst")
    for first in range(0, len(chosen), CASES_A_JOB):
        batch = chosen[first:first + CASES_A_JOB]
        for _ in range(ATTEMPTS):
            if missing := [case for case in batch if not jobs.rows(case)]:
                jobs.run_ours(missing)
        for case in batch:
            rows = jobs.rows(case)
            for place, row in rows.items():
                theirs = [row[peer].micros for peer in jobs.peers]
                ratios = {who: min(theirs) / row[who].micros for who in interfaces if who in row}
                speedups += ratios.values()
                cells = (f"{row[who].micros:11.2f} {ratios[who]:5.2f}x" if who in row else f"{'-':>18}" for who in interfaces)
                print(f"{case:31}{place:5}" + "".join(f"{micros:10.2f}" for micros in theirs) + "".join(cells)
                      + f"{min(ratios.values()):7.2f}x", flush=True)
            if not rows:
                print(f"{case:31}no interface was timed in the same placement as the peers", flush=True)
    if speedups:
        print(f"geometric mean {statistics.geometric_mean(speedups):.2f}x;"
              f" {sum(ratio < 1 for ratio in speedups)} of {len(speedups)} cells are behind")


def print_growth(jobs: Jobs, chosen: list[str]):
    print(f"{'growth at ten times the size':44}{'time':>8}{'garbage':>9}{'resident':>9}")
    for case in chosen:
        name, size = case.split(":")
        larger = f"{name}:{10 * int(size)}"
        for _ in range(ATTEMPTS):
            jobs.run_ours([case])
            jobs.run_ours([larger])
            if all(jobs.pairs(who, case, larger) for who in jobs.options.interfaces):
                break
        for who in jobs.options.interfaces:
            pairs = jobs.pairs(who, case, larger)
            for place, small, large in pairs:
                # Less than a KiB a step is the measuring loop's own garbage.
                growth = [large.micros / small.micros, large.allocated / max(small.allocated, 1024), large.resident / small.resident]
                print(f"{case:26}{who:12}{place:5}" + "".join(f"{each:8.1f}x" for each in growth)
                      + ("  faster than the work" if max(growth) > GROWTH_LIMIT else ""), flush=True)
            if not pairs:
                print(f"{case:26}{who:12}the two sizes were not timed in one placement", flush=True)


def main():
    parser = argparse.ArgumentParser("breadth.sh", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", help="NAME:SIZE, or a pattern over the default cases: bcast, '*.i:8', 'nall*'")
    parser.add_argument("-n", "--ranks", type=int, default=2)
    parser.add_argument("-i", "--interfaces", type=lambda text: text.split(","), default=list(INTERFACES),
                        help="some of " + ",".join(INTERFACES))
    parser.add_argument("-s", "--seconds", type=float, help="for each pass over a case: two that warm up, and two that count")
    parser.add_argument("--rewrite", action="store_true", help="write to the send buffer before each step, as programs do")
    parser.add_argument("--growth", action="store_true", help="compare each case with ten times its size")
    parser.add_argument("--list", action="store_true", help="only print the cases")
    options = parser.parse_args()
    if options.ranks < 2 or not INTERFACES.keys() >= set(options.interfaces):
        parser.error("give at least two ranks, and interfaces among " + ",".join(INTERFACES))
    if options.rewrite:
        os.environ["BREADTH_REWRITE"] = "1"
    defaults, chosen = GROWTH if options.growth else SWEEP, []
    for pattern in options.cases or ["*"]:
        name, _, size = pattern.partition(":")
        exact = re.fullmatch(r"[1-9]\d*", size) and any(case.startswith(name + ":") for case in SWEEP)
        chosen += [pattern] if exact else fnmatch.filter(defaults, f"{name}:{size or '*'}") or parser.error(f"no case matches {pattern}")
    if options.list:
        print(*chosen, sep="\n")
    else:
        (print_growth if options.growth else print_speeds)(Jobs(options), chosen)


main()
