// Particles from every cell, and what their ends give: rows of a transfer matrix, or stretching.
#pragma once

#include "compute/kernels/AnalysisJobs.h"
#include "compute/kernels/Maps.h"

namespace driftmap {

/// `share` runs from 0 to 1 over what an owner has of the domain.
DRIFTMAP_KERNEL void placeInOwner(const AxisView& axis, int owner, float share, bool centred,
                                  int& cell, float& offset) {
    cell = owner;
    if (axis.staggered) {
        offset = share;
        return;
    }
    const int before = owner > axis.first ? owner - 1 : (axis.wraps ? axis.last - 1 : -1);
    const float behind = before >= 0 ? 0.5F * axis.widths[before] : 0;
    const float ahead = owner < axis.last ? 0.5F * axis.widths[owner] : 0;
    offset = centred ? 0 : share * (behind + ahead) - behind;
    if (offset < 0 || owner == axis.last) {
        cell = before;
        offset += axis.widths[before];
    }
}

DRIFTMAP_KERNEL void apply(const SowJob& job, std::uint32_t index) {
    const auto owners = static_cast<std::uint32_t>(job.box.area());
    const Node owner = job.box.nodeAt(index % owners);
    const std::uint64_t all = std::uint64_t{job.samples} * job.batch.groupCount;
    const std::uint64_t sample =
        index / owners % job.samples * job.batch.groupCount + index / job.batch.perGroup;
    const auto shareOf = [&](std::uint64_t part) {
        return job.centred ? 0.5F : (static_cast<float>(part) + 0.5F) / static_cast<float>(all);
    };
    Place place{};
    placeInOwner(job.grid.x, owner.i, shareOf(sample), job.centred, place.i, place.x);
    placeInOwner(job.grid.y, owner.j, shareOf(sample * job.stride % all), job.centred, place.j,
                 place.y);
    job.particles[index] = Particle(place, 0, 0, Status::Afloat, false);
}

DRIFTMAP_KERNEL void apply(const ListDestinationsJob& job, std::uint32_t owner) {
    const std::size_t apart = job.box.area();
    std::uint32_t size = 0;
    for (std::size_t sample = 0; sample < job.samples; ++sample) {
        const Particle particle = job.particles[sample * apart + owner];
        const Node node = ownerOf(job.grid, particle);
        const std::uint32_t state = particle.is(Status::LeftDomain)
                                        ? 2 * job.nodeCount
                                        : node.j * job.grid.columns + node.i +
                                              (particle.is(Status::Afloat) ? 0 : job.nodeCount);
        std::uint32_t entry = 0;
        while (entry < size && job.states[entry * apart + owner] != state)
            ++entry;
        const std::size_t at = entry * apart + owner;
        job.states[at] = state;
        job.counts[at] = entry < size ? job.counts[at] + 1 : 1;
        size += entry < size ? 0 : 1;
    }
    job.sizes[owner] = size;
}

DRIFTMAP_KERNEL void apply(const FillRowsJob& job, std::uint32_t owner) {
    for (std::uint32_t entry = 0; entry < job.sizes[owner]; ++entry) {
        const std::size_t at = entry * job.box.area() + owner;
        job.indices[job.starts[owner] + entry] = static_cast<int>(job.states[at]);
        job.values[job.starts[owner] + entry] =
            static_cast<float>(1.0 * job.counts[at] / job.samples);
    }
}

DRIFTMAP_KERNEL void apply(const TrimJob& job, std::uint32_t index) {
    const bool isKept = job.from[index] >= negligibleShare;
    job.image[index] = isKept ? job.from[index] : 0;
    if (isKept)
        includeAtomically(*job.extent, job.box.nodeAt(index));
}

DRIFTMAP_KERNEL void apply(const TransferTotalsJob& job, std::uint32_t index) {
    job.totals[index] += index < job.nodeCount
                             ? job.halfHours * (job.before[index] + job.after[index])
                             : job.after[index];
}

DRIFTMAP_KERNEL void apply(const RayJob& job, std::uint32_t index) {
    const Particle particle = job.particles[index];
    job.rays[index] =
        particle.is(Status::Afloat) ? rayOf(job.grid, particle.place()) : Ray{NAN, NAN, NAN};
}

/// The largest stretch takes two short chords at the start to their images at the end, so it is the
/// same on any grid. Beside land or an edge, a chord starts at the cell itself.
DRIFTMAP_KERNEL void apply(const StretchJob& job, std::uint32_t index) {
    if (std::isnan(job.ends[index].x))
        return;
    const Node node = job.box.nodeAt(index);
    const auto beside = [&](int east, int north) -> std::size_t {
        const Node other{job.wraps ? (node.i + east + job.box.columns) % job.box.columns
                                   : node.i + east,
                         node.j + north};
        return job.box.contains(other) && !std::isnan(job.ends[job.box.offset(other)].x)
                   ? job.box.offset(other)
                   : index;
    };
    const std::size_t east = beside(1, 0);
    const std::size_t west = beside(-1, 0);
    const std::size_t north = beside(0, 1);
    const std::size_t south = beside(0, -1);
    if (east == west || north == south)
        return;
    const Ray a = job.starts[east] - job.starts[west];
    const Ray b = job.starts[north] - job.starts[south];
    const Ray c = job.ends[east] - job.ends[west];
    const Ray d = job.ends[north] - job.ends[south];
    const double area = dot(cross(a, b), cross(a, b));
    const double halfTrace =
        (dot(b, b) * dot(c, c) - 2 * dot(a, b) * dot(c, d) + dot(a, a) * dot(d, d)) / (2 * area);
    const double determinant = dot(cross(c, d), cross(c, d)) / area;
    const double largest = halfTrace + sqrt(fmax(halfTrace * halfTrace - determinant, 0.0));
    const double exponent = log(largest) / (2 * job.days);
    if (!(fabs(exponent) < 1e30))
        return;
    Moments& moments = job.moments[index];
    const double before = exponent - moments.mean;
    moments.mean += before / ++moments.count;
    moments.squares += before * (exponent - moments.mean);
}

DRIFTMAP_KERNEL void apply(const MomentsMapJob& job, std::uint32_t index) {
    const Moments moments = job.moments[index];
    const double value = job.isSpread ? sqrt(moments.squares / moments.count) : moments.mean;
    job.image[index] = moments.count > 0 ? static_cast<float>(value) : NAN;
}

} // namespace driftmap
