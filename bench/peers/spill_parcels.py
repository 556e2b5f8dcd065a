"""The lagged spill in Parcels, to a figure. The arguments are MED.nc, HOURS of a step and OUT.png.

It prints the share beached and the mean position of the rest.
"""

import multiprocessing
import sys
from typing import Any

import netCDF4
import numpy
import parcels
from common import PROCESSES, Array
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

DAY = 86400
MEMBERS, PARTICLES, SEED, RADIUS_DEGREES = 10, 5000, (3.1, 37.1), 0.056

with netCDF4.Dataset(sys.argv[1]) as sea:
    lon, lat = sea["longitude"][:].data, sea["latitude"][:].data
    east, north = sea["ugos"][:40], sea["vgos"][:40]
land = east.mask[0] | north.mask[0]


def beach(particle: Any, fieldset: Any, time: Any) -> None:
    if fieldset.land[0, 0, particle.lat, particle.lon] > 0.5:
        particle.beached = 1
    if particle.beached == 1 or time >= particle.end:
        particle.time_nextloop = 1e9  # it takes no more steps, and stays in the set
        return parcels.StatusCode.StopExecution  # type: ignore[no-any-return]


def drift(part: int) -> Array:
    axes = {"lon": lon, "lat": lat}
    data = {"U": east.filled(0).astype("f4"), "V": north.filled(0).astype("f4")}
    flow = parcels.FieldSet.from_data(data, axes | {"time": DAY * numpy.arange(40.0)})
    flow.add_field(
        parcels.Field(
            "land", land.astype("f4"), lon, lat, mesh="spherical", interp_method="nearest"
        )
    )
    for name in "Kh_zonal", "Kh_meridional":
        flow.add_constant_field(name, 50, mesh="spherical")
    release = 2.0 * DAY * numpy.arange(MEMBERS)[part::PROCESSES].repeat(PARTICLES)
    random = numpy.random.default_rng(part)
    parcels.ParcelsRandom.seed(part)
    offset = random.random(release.size) ** 0.5 * numpy.exp(
        2j * numpy.pi * random.random(release.size)
    )
    cloud = parcels.ParticleSet(
        flow,
        parcels.JITParticle.add_variable("beached", initial=0).add_variable("end"),
        lon=SEED[0] + RADIUS_DEGREES * offset.real / numpy.cos(numpy.radians(SEED[1])),
        lat=SEED[1] + RADIUS_DEGREES * offset.imag,
        time=release,
        end=release + 20 * DAY,
    )
    kernels = [beach, parcels.AdvectionRK4, parcels.DiffusionUniformKh]
    cloud.execute(kernels, endtime=38.5 * DAY, dt=3600 * float(sys.argv[2]), verbose_progress=False)
    return numpy.stack([cloud.lon, cloud.lat, cloud.beached])


if __name__ == "__main__":
    with multiprocessing.Pool(PROCESSES) as pool:
        x, y, beached = numpy.hstack(pool.map(drift, range(PROCESSES)))
    afloat = beached == 0
    counts, _, _ = numpy.histogram2d(y[afloat], x[afloat], [lat - 0.0625, lon - 0.0625])
    figure = Figure(figsize=(16, 12))
    map_axes = figure.add_subplot(xlim=(x.min(), x.max()), ylim=(y.min(), y.max()))
    map_axes.pcolormesh(lon, lat, land, cmap="Greys")
    figure.colorbar(map_axes.pcolormesh(lon[:-1], lat[:-1], counts / x.size, norm=LogNorm()))
    figure.savefig(sys.argv[3], dpi=100)
    print(beached.mean(), x[afloat].mean(), y[afloat].mean())
