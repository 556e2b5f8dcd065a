"""Times two whole jobs, from start to exit on two cores, beside Parcels and OpenDrift.

    python bench/versus_peers.py DRIFTMAP PYTHON_WITH_OPENDRIFT

This Python must have Parcels; scripts/benchmark installs both. The peers' scripts are in peers/.
The spill needs DRIFTMAP_SAMPLES.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy

PEERS = Path(__file__).resolve().parent / "peers"
TARGET = 30
KM_PER_DEGREE = 111.195


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def cost_of(command: list[str]) -> Cost:
    """The quickest of up to five. The memory is of the largest process, and the peers have three."""
    costs: list[Cost] = []
    while len(costs) < 5 and sum(cost.seconds for cost in costs) < 15:
        began = time.perf_counter()
        output = subprocess.check_output(["time", "-f", "%M", "-o", "peak", *command], text=True)
        costs.append(
            Cost(time.perf_counter() - began, int(Path("peak").read_text()) / 1024, output)
        )
    return min(costs)


def peer(script: str, *arguments: str) -> Cost:
    python = sys.argv[2] if "opendrift" in script else sys.executable
    return cost_of([python, "-W", "ignore", str(PEERS / script), *arguments])


def positions(command: list[str]) -> Any:
    subprocess.check_output([*command, "--positions", "ends.csv"])
    return numpy.genfromtxt("ends.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")


def points(table: Any) -> Any:
    return numpy.stack([table["lon"], table["lat"]], -1)


def kilometres(first: Any, second: Any) -> Any:
    east, north = (first - second).T
    return KM_PER_DEGREE * numpy.hypot(east * numpy.cos(numpy.radians(first.T[1])), north)


def ensemble(program: str) -> bool:
    subprocess.check_output([program, "demo", "-o", "sea.nc", "--steps", "21"])
    job = [program, "run", "sea.nc", "--seed", "-43,30.5", "--radius", "30km", "--dt", "1h"]
    job += ["--particles", "2000", "--diffusivity", "0", "--backend", "cpu"]
    numpy.save("starts.npy", points(positions([*job, "--duration", "0.001s"])).reshape(50, -1, 2))
    ends = points(positions(job))
    own = cost_of([*job, "-o", "map.nc", "--maps", "probability", "--output-every", "10d"])
    print("50 members of 500 x 500, 10 days, 100,000 particles, from files to the last map")
    print(f"  Driftmap  {own.seconds:7.2f} s {own.megabytes:5.0f} MB")
    theirs, agrees = [], True
    for name in "Parcels", "OpenDrift":
        cost = peer(f"ensemble_{name.lower()}.py", "sea.nc", "starts.npy", "out.npz")
        apart = kilometres(ends, numpy.load("out.npz")["ends"].reshape(-1, 2))
        median, most = numpy.percentile(apart, [50, 99])
        print(f"  {name:9} {cost.seconds:7.2f} s {cost.megabytes:5.0f} MB", end="; ")
        print(f"the ends differ by {median:.3f} km (median) and {most:.3f} km (99%)")
        agrees = agrees and median < 0.5
        theirs.append(cost)
    faster = min(theirs)
    speed, memory = faster.seconds / own.seconds, own.megabytes / faster.megabytes
    print(f"  {speed:.0f} times the faster (target {TARGET}), in {memory:.0%} of its memory (50%)")
    return agrees and speed >= TARGET and memory < 0.5


def spill(program: str, samples: Path) -> bool:
    data = str(next((samples / "data" / "med").glob("*.nc")))
    job = [program, "run", data, "--seed", "3.1,37.1", "--lagged", "10,2d", "--duration", "20d"]
    job += ["--particles", "5000", "--diffusivity", "50", "--coast", "beach", "--backend", "cpu"]
    table = positions(job)
    centre = points(table[table["status"] == "afloat"]).mean(0)
    own = cost_of([*job, "--figure", "spill.png", "--json"])
    summary = json.loads(own.output)
    print("A 20-day spill in the Mediterranean, 10 lagged members of 5,000, to a figure")
    print(f"  Driftmap {own.seconds:.2f} s; {summary['beached']:.1%} beached")
    # The longer step is about Driftmap's mean, and so the least work that matches it.
    for hours in "1", "4":
        cost = peer("spill_parcels.py", data, hours, "parcels.png")
        beached, *middle = map(float, cost.output.split()[-3:])
        apart = kilometres(centre, numpy.array(middle))
        speed = cost.seconds / own.seconds
        print(
            f"  Parcels in steps of {hours} h {cost.seconds:.2f} s; {beached:.1%} beached", end="; "
        )
        print(f"centres {apart:.1f} km apart; {speed:.0f} times (target {TARGET})")
    return speed >= TARGET and abs(beached - summary["beached"]) < 0.05


def main(program: str) -> int:
    samples = os.environ.get("DRIFTMAP_SAMPLES") and Path(os.environ["DRIFTMAP_SAMPLES"]).resolve()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        met = [spill(program, samples)] if samples else []
        met.append(ensemble(program))
    if not samples:
        print("The spill is skipped: DRIFTMAP_SAMPLES is not set")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve())))
