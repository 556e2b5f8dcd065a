"""What the peers' scripts share: the ensemble job's input and output, on two processes."""

import multiprocessing
import sys
from collections.abc import Callable
from typing import Any

import netCDF4
import numpy

Array = Any
HOURS = 240
PROCESSES = 2
MARGIN_DEGREES = (
    5  # what a user would cut out around the release; the driver checks that it is enough
)


def window(sea: Any, starts: Array) -> tuple[slice, slice]:
    """The rows and the columns that are worth reading."""

    def around(axis: Array, values: Array) -> slice:
        ends = values.min() - MARGIN_DEGREES, values.max() + MARGIN_DEGREES
        return slice(*numpy.searchsorted(axis, ends))

    return around(sea["lat"][:], starts[..., 1]), around(sea["lon"][:], starts[..., 0])


def run_ensemble(drift: Callable[[str, range, Array], Array]) -> None:
    """The arguments are SEA.nc, STARTS.npy of (member, particle, lon and lat), and OUT.npz."""
    path, starts = sys.argv[1], numpy.load(sys.argv[2])
    shares = [range(len(starts))[part::PROCESSES] for part in range(PROCESSES)]
    ends = numpy.empty_like(starts)
    with multiprocessing.Pool(PROCESSES) as pool:
        found = pool.starmap(drift, [(path, share, starts[share]) for share in shares])
    for share, own in zip(shares, found, strict=True):
        ends[share] = own
    with netCDF4.Dataset(path) as sea:
        edges = [sea[name][:].data for name in ("lon", "lat")]
    counts, _ = numpy.histogramdd(ends.reshape(-1, 2), edges)
    numpy.savez(sys.argv[3], ends=ends, probability=counts / counts.sum())
