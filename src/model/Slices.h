// A line or polygon cut into simple pieces, to draw points from and to test points against.
// The kernels use it too, so it holds only pointers.
#pragma once

#include "model/Geography.h"
#include "model/Lattice.h"

#include <cstdint>

namespace driftmap {

/// A trapezoid between two parallels, or a piece of a line if its two sides are the same.
struct Slice {
    LonLat firstWest;
    LonLat lastWest;
    double firstWidth;
    double lastWidth;
    double densest;   ///< the most that `densityAt` reaches on it
    double weightEnd; ///< the sum of `densest` up to and with this slice

    DRIFTMAP_KERNEL double widthAt(double along) const {
        return firstWidth + along * (lastWidth - firstWidth);
    }
    DRIFTMAP_KERNEL LonLat westAt(double along) const {
        return {firstWest.lon + along * (lastWest.lon - firstWest.lon),
                firstWest.lat + along * (lastWest.lat - firstWest.lat)};
    }

    /// Area, or length for a line, for each unit of the way from its first end to its last.
    DRIFTMAP_KERNEL double densityAt(double width, double cosine) const {
        const double height = lastWest.lat - firstWest.lat;
        const double east = (lastWest.lon - firstWest.lon) * cosine;
        return firstWidth + lastWidth > 0 ? width * cosine * height
                                          : sqrt(east * east + height * height);
    }
};

struct SliceView {
    const Slice* slices; ///< of a polygon, from south to north
    std::uint32_t count;
    bool isPlane;

    /// Turns four uniform numbers into a point. Those accepted are even by area, or by length.
    DRIFTMAP_KERNEL bool draw(double which, double along, double across, double chance,
                              LonLat& point) const {
        const double weight = which * slices[count - 1].weightEnd;
        const Slice& slice =
            slices[firstWhere([&](const Slice& each) { return each.weightEnd >= weight; })];
        point = slice.westAt(along);
        point.lon += across * slice.widthAt(along);
        const double cosine = isPlane ? 1 : cos(point.lat * radiansPerDegree);
        return chance * slice.densest <= slice.densityAt(slice.widthAt(along), cosine);
    }

    /// For a polygon. Takes either longitude convention.
    DRIFTMAP_KERNEL bool contains(LonLat point) const {
        for (std::uint32_t index =
                 firstWhere([&](const Slice& each) { return each.lastWest.lat > point.lat; });
             index < count && slices[index].firstWest.lat <= point.lat; ++index) {
            const Slice& slice = slices[index];
            const double along =
                (point.lat - slice.firstWest.lat) / (slice.lastWest.lat - slice.firstWest.lat);
            double east = point.lon - slice.westAt(along).lon;
            east -= isPlane ? 0 : 360 * floor(east / 360);
            if (east >= 0 && east < slice.widthAt(along))
                return true;
        }
        return false;
    }

private:
    template <class IsPast>
    DRIFTMAP_KERNEL std::uint32_t firstWhere(IsPast isPast) const {
        std::uint32_t first = 0;
        for (std::uint32_t last = count; first < last;) {
            const std::uint32_t middle = (first + last) / 2;
            if (isPast(slices[middle]))
                last = middle;
            else
                first = middle + 1;
        }
        return first;
    }
};

} // namespace driftmap
