// Points in space on a lattice of rows and columns, and the search for the cell that holds another.
// The kernels use it too, so it holds only pointers.
#pragma once

#include <cmath>
#include <cstddef>

#ifdef __CUDACC__
#define DRIFTMAP_KERNEL __host__ __device__ __forceinline__
#else
#define DRIFTMAP_KERNEL inline __attribute__((always_inline))
#endif

namespace driftmap {

/// A point of the unit sphere, or x, y and 1 on a plane. Only its direction counts, so one search
/// serves both, and the date line and the poles are nothing special.
struct Ray {
    double x;
    double y;
    double z;

    bool operator==(const Ray&) const = default;
};

// clang-format off
DRIFTMAP_KERNEL Ray operator+(Ray a, Ray b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
DRIFTMAP_KERNEL Ray operator-(Ray a, Ray b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
DRIFTMAP_KERNEL Ray operator*(double by, Ray a) { return {by * a.x, by * a.y, by * a.z}; }
DRIFTMAP_KERNEL double dot(Ray a, Ray b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
DRIFTMAP_KERNEL Ray cross(Ray a, Ray b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
DRIFTMAP_KERNEL Ray unit(Ray a) { return 1 / sqrt(dot(a, a)) * a; }
// clang-format on

/// A position in node indices.
struct GridPoint {
    double i = 0;
    double j = 0;
};

struct Lattice {
    const Ray* points;
    int columns;
    int rows;
    bool wraps;

    /// The bilinear surface at a point, and its slopes along the two axes.
    struct Sample {
        Ray at;
        Ray alongI;
        Ray alongJ;
    };

    DRIFTMAP_KERNEL int cellColumns() const { return wraps ? columns : columns - 1; }

    DRIFTMAP_KERNEL Sample sample(GridPoint point) const {
        const int i = static_cast<int>(within(point.i, cellColumns() - 1));
        const int j = static_cast<int>(within(point.j, rows - 2));
        const Ray* south = points + static_cast<std::size_t>(j) * columns;
        const int east = i + 1 == columns ? 0 : i + 1;
        const Ray southSide = south[east] - south[i];
        const Ray northSide = south[columns + east] - south[columns + i];
        const Ray onSouth = south[i] + (point.i - i) * southSide;
        const Ray up = south[columns + i] + (point.i - i) * northSide - onSouth;
        return {onSouth + (point.j - j) * up, southSide + (point.j - j) * (northSide - southSide),
                up};
    }

    /// Newton's method from the guess in `point`. False if it ends against an edge, or not at all.
    /// The edge cells are extended by `beyond` cells.
    DRIFTMAP_KERNEL bool find(Ray target, GridPoint& point, double beyond = 0) const {
        for (int tries = 0, blocked = 0; tries < 60 && blocked < 4; ++tries) {
            const Sample here = sample(point);
            const double area = dot(here.alongI, cross(here.alongJ, target));
            const double di = -dot(here.at, cross(here.alongJ, target)) / area;
            const double dj = dot(here.at, cross(here.alongI, target)) / area;
            const double size = fabs(di) + fabs(dj);
            if (!(size < 1e9))
                return false;
            const double share = size > 0.1 * (columns + rows) ? 0.1 * (columns + rows) / size : 1;
            const GridPoint next{point.i + share * di, point.j + share * dj};
            point = {wraps ? next.i - columns * floor(next.i / columns)
                           : within(next.i, columns - 1, beyond),
                     within(next.j, rows - 1, beyond)};
            if (size < 1e-6)
                return dot(here.at, target) > 0 || (target.z == 1 && here.at.z == 1);
            blocked += point.j != next.j || (!wraps && point.i != next.i) ? 1 : 0;
        }
        return false;
    }

private:
    static DRIFTMAP_KERNEL double within(double index, int last, double beyond = 0) {
        return index >= -beyond ? (index > last + beyond ? last + beyond : index) : 0 - beyond;
    }
};

} // namespace driftmap
