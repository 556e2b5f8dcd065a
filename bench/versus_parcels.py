"""Times one CPU core of Driftmap beside one of Parcels, on a member of the demo sea.

    python bench/versus_parcels.py build/release/bin/driftmap    # scripts/benchmark installs Parcels

Both start from the same points and take ten days of one-hour RK4 steps. Each is timed on a small
and on a large release, and only the difference counts, which leaves out start-up and compiling.
"""

import csv
import math
import resource
import statistics
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import parcels
import xarray

TARGET = 40
HOURS = 240
KM_PER_DEGREE = 6371 * math.pi / 180
Point = tuple[float, float]


def processor_seconds() -> float:
    both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in both)


def driftmap(program: str, sea: Path, particles: int, *extra: str) -> float:
    """Returns the processor time."""
    command = [program, "run", str(sea), "--seed", "-43,30.5", "--radius", "300km", "--dt", "1h"]
    command += ["--diffusivity", "0", "--backend", "cpu", "--threads", "1", "--json"]
    before = processor_seconds()
    subprocess.check_output([*command, "--particles", str(particles), *extra])
    return processor_seconds() - before


def positions(program: str, sea: Path, particles: int, duration: str) -> list[Point]:
    table = sea.with_suffix(".csv")
    driftmap(program, sea, particles, "--duration", duration, "--positions", str(table))
    with table.open() as rows:
        return [(float(row["lon"]), float(row["lat"])) for row in csv.DictReader(rows)]


def peer(sea: Path, starts: list[Point]) -> tuple[float, list[Point]]:
    """Returns the processor time and the ends."""
    before = processor_seconds()
    data = xarray.open_dataset(sea).isel(member=0).fillna(0)
    # Parcels takes a degree to be 60 nautical miles.
    data[["u", "v"]] *= 60 * 1.852 / KM_PER_DEGREE
    axes = {axis: axis for axis in ("lon", "lat", "time")}
    flow = parcels.FieldSet.from_xarray_dataset(data, {"U": "u", "V": "v"}, axes)
    lon, lat = zip(*starts, strict=True)
    cloud = parcels.ParticleSet(flow, parcels.JITParticle, lon=lon, lat=lat)
    cloud.execute(parcels.AdvectionRK4, runtime=3600 * HOURS, dt=3600, verbose_progress=False)
    ends = list(zip(cloud.lon_nextloop, cloud.lat_nextloop, strict=True))
    return processor_seconds() - before, ends


def kilometres(first: Point, second: Point) -> float:
    east = (first[0] - second[0]) * math.cos(math.radians(first[1]))
    return KM_PER_DEGREE * math.hypot(east, first[1] - second[1])


def main(program: str) -> int:
    warnings.simplefilter("ignore")
    parcels.logger.disabled = True
    few, some, many = 100, 40_000, 1_000_000
    with tempfile.TemporaryDirectory() as folder:
        sea = Path(folder, "sea.nc")
        subprocess.check_call([program, "demo", "-o", str(sea), "--members", "1", "--steps", "21"])
        starts = positions(program, sea, some, "0.001s")
        short, _ = peer(sea, starts[:few])
        long, ends = peer(sea, starts)
        theirs = (some - few) * HOURS / (long - short)

        maps = ["--maps", "probability", "-o", str(Path(folder, "maps.nc"))]
        short = driftmap(program, sea, few, *maps)
        long = driftmap(program, sea, many, *maps)
        ours = (many - few) * HOURS / (long - short)
        apart = statistics.median(map(kilometres, ends, positions(program, sea, some, f"{HOURS}h")))
    print(f"Driftmap {ours / 1e6:.0f} and Parcels {theirs / 1e6:.2f} M steps/s on one core")
    print(f"{ours / theirs:.0f} times (target {TARGET}); the median end differs by {apart:.3f} km")
    return 0 if ours >= TARGET * theirs and apart < 0.5 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
