"""The ensemble job in Parcels. Members are stacked as depths, so the kernel is compiled once."""

import math

import netCDF4
import numpy
import parcels
from common import HOURS, Array, run_ensemble, window

# Parcels takes a degree to be 60 nautical miles.
TO_ITS_SPHERE = 60 * 1852 / (6371e3 * math.pi / 180)


def drift(path: str, members: range, starts: Array) -> Array:
    with netCDF4.Dataset(path) as sea:
        rows, columns = window(sea, starts)
        chosen = slice(members.start, members.stop, members.step)
        data = {}
        for name in "uv":
            variable = sea[name]
            variable.set_auto_maskandscale(False)
            packed = variable[:, chosen, rows, columns]
            packed[packed == variable._FillValue] = 0
            data[name.upper()] = packed * numpy.float32(variable.scale_factor * TO_ITS_SPHERE)
        axes = {"lon": sea["lon"][columns].data, "lat": sea["lat"][rows].data}
        axes |= {"time": sea["time"][:].data, "depth": numpy.arange(len(members), dtype="f4")}
    cloud = parcels.ParticleSet(
        parcels.FieldSet.from_data(data, axes),
        parcels.JITParticle,
        lon=starts[..., 0].ravel(),
        lat=starts[..., 1].ravel(),
        depth=axes["depth"].repeat(starts.shape[1]),
    )
    cloud.execute(parcels.AdvectionRK4, runtime=3600 * HOURS, dt=3600, verbose_progress=False)
    return numpy.stack([cloud.lon_nextloop, cloud.lat_nextloop], -1).reshape(starts.shape)


if __name__ == "__main__":
    run_ensemble(drift)
