"""Times a laboratory step beside a float32 NumPy and SciPy version, on the same cores."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import time
from typing import TypeAlias

import numpy as np
import scipy.fft
from numpy.typing import NDArray

Waves: TypeAlias = NDArray[np.complex64]

SHAPE = (64, 64, 128)  # z, y, x
SPACING = 10 / 128
HBAR = 0.1
DT = 1 / 24
TARGET = 3
AXES = (-3, -2, -1)


class Rings:
    """The scene `rings`, with every table made beforehand and real transforms where they serve."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        numbers = np.meshgrid(
            *(2 * np.pi * np.fft.fftfreq(n, SPACING) for n in SHAPE), indexing="ij"
        )
        self.evolution = np.exp(-0.5j * HBAR * DT * sum(k * k for k in numbers)).astype("c8")
        laplacian = -np.sum([(2 * np.sin(k * SPACING / 2)) ** 2 for k in numbers], axis=0)
        laplacian[0, 0, 0] = np.inf
        self.inverse = (1 / laplacian[..., : SHAPE[2] // 2 + 1]).astype("f4")

        z, y, x = np.indices(SHAPE) * SPACING
        wave = np.exp(-0.2j * x / HBAR)
        ahead = 5 - x
        turn = np.pi * (ahead / (2.5 * SPACING) - np.where(ahead > 0, 1, -1)) - 1e-4
        rings = np.sum([np.hypot(y - 2.5, z - 2.5) < r for r in (1.5, 0.9)], axis=0)
        first = wave * np.exp(-1j * turn * rings * (abs(ahead) < 2.5 * SPACING))
        self.psi = self.project(np.array([first, 0.01 * wave], dtype="c8"))

    @staticmethod
    def turns(psi: Waves) -> list[NDArray[np.float32]]:
        conjugate = psi.conj()
        products = (conjugate * np.roll(psi, -1, axis) for axis in AXES)
        return [np.angle(product[0] + product[1]) for product in products]

    def project(self, psi: Waves) -> Waves:
        divergence = sum(e - np.roll(e, 1, axis) for e, axis in zip(self.turns(psi), AXES))
        spectrum = scipy.fft.rfftn(divergence, workers=self.workers) * self.inverse
        pressure = scipy.fft.irfftn(spectrum, SHAPE, workers=self.workers, overwrite_x=True)
        size = np.abs(psi)
        scale = 1 / np.sqrt(size[0] * size[0] + size[1] * size[1])
        factor = np.empty(SHAPE, "c8")
        factor.real = scale * np.cos(pressure)
        factor.imag = -scale * np.sin(pressure)
        psi *= factor
        return psi

    def step(self) -> None:
        spectrum = scipy.fft.fftn(self.psi, axes=AXES, workers=self.workers, overwrite_x=True)
        spectrum *= self.evolution
        self.psi = self.project(
            scipy.fft.ifftn(spectrum, axes=AXES, workers=self.workers, overwrite_x=True)
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", help="the driftmap-bench program")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()

    rings = Rings(arguments.threads)
    times = []
    for _ in range(30):
        began = time.perf_counter()
        rings.step()
        times.append(1000 * (time.perf_counter() - began))
    theirs = statistics.median(times)

    command = [arguments.bench, "laboratory", "--backend", "cpu", f"--threads={arguments.threads}"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    ours = float(re.findall(r"rings, 128 x 64 x 64 +([\d.]+) ms", report)[0])
    print(f"SciPy {theirs:.1f} ms, Driftmap {ours:.2f} ms: {theirs / ours:.1f} times", end="")
    print(f" (target ≥ {TARGET})")
    return 0 if theirs / ours >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
