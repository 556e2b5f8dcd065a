"""The ensemble job in OpenDrift, with currents alone, no land mask and only the ends kept."""

from datetime import timedelta

import numpy
import xarray
from common import HOURS, Array, run_ensemble, window
from opendrift.models.oceandrift import OceanDrift
from opendrift.readers import reader_netCDF_CF_generic

SETTINGS = {
    # Its RK4 takes the last stage at half the distance, and is slower and less exact than this.
    "drift:advection_scheme": "runge-kutta",
    "drift:stokes_drift": False,
    "drift:vertical_advection": False,
    "general:use_auto_landmask": False,
    "general:coastline_action": "none",
    "environment:constant:land_binary_mask": 0,
    "seed:ocean_only": False,
}


def drift_member(sea: xarray.Dataset, starts: Array) -> Array:
    # OpenDrift moves on the WGS 84 ellipsoid, and Driftmap on a sphere.
    flatness = 1 - 0.00669438 * numpy.sin(numpy.radians(sea.lat)) ** 2
    sea["u"].values *= (6378.137 / 6371 / flatness**0.5).values[:, None]
    sea["v"].values *= (6335.439 / 6371 / flatness**1.5).values[:, None]
    reader = reader_netCDF_CF_generic.Reader(sea)
    model = OceanDrift(loglevel=50)
    for name, value in SETTINGS.items():
        model.set_config(name, value)
    model.add_reader(reader)
    model.seed_elements(lon=starts[:, 0], lat=starts[:, 1], time=reader.start_time)
    whole = timedelta(hours=HOURS)
    model.run(duration=whole, time_step=3600, time_step_output=whole, export_variables=[])
    return numpy.stack([model.elements.lon, model.elements.lat], -1)


def drift(path: str, members: range, starts: Array) -> Array:
    with xarray.open_dataset(path) as sea:
        rows, columns = window(sea, starts)
        cut = sea.isel(lat=rows, lon=columns)
        return [
            drift_member(cut.isel(member=member, drop=True).fillna(0), own)
            for member, own in zip(members, starts, strict=True)
        ]


if __name__ == "__main__":
    run_ensemble(drift)
