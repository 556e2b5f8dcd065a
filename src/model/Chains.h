// Material lines and booms: what is asked of them, and what they come to.
#pragma once

#include "model/Mesh.h"
#include "model/Shape.h"
#include "model/Text.h"

#include <optional>
#include <span>

namespace driftmap {

struct ChainQuestions {
    std::vector<Shape> lines = {}; ///< lines and rings of one part each, which move with the water
    int mostPoints = 10'000;       ///< of a line in a member
    std::vector<Shape> booms = {}; ///< lines that are pinned at every corner
    std::vector<double> boomMetres = {}; ///< of the first few; the rest have the usual slack
    double draftMetres = 0.5;
    double leakSpeed = 0.35; ///< m/s across a boom

    bool asksAnything() const { return !lines.empty() || !booms.empty(); }
    bool operator==(const ChainQuestions&) const = default;
};

/// Each part as a shape of its own. Throws InputError for a point.
std::vector<Shape> partsOf(const std::vector<Shape>& shapes);

/// Reads "600m,1.2km". Throws InputError.
std::vector<double> parseLengths(std::string_view text);
double parseLeakSpeed(std::string_view text); ///< throws InputError
std::string formatLengths(const std::vector<double>& metres);

/// A material line in one member at one time.
struct Chain {
    int line = 0;
    int member = 0;
    Path points; ///< a ring's end on its first
    double lengthMetres = 0;
    double areaMetres2 = 0; ///< of a ring
    bool isWhole = true;    ///< none of it has left the domain
    bool isResolved = true; ///< it has never wanted more points than it may have
};

/// A boom at rest in one member's current at one time.
struct BoomShape {
    int boom = 0;
    int member = 0;
    Path points;
    std::vector<float> across; ///< m/s, between each point and the next
    double lengthMetres = 0;
    double fastestAcross = 0;
    double loadNewtons = 0; ///< the greatest tension
    double dragNewtons = 0; ///< of the current on all of it
    LonLat pullNewtons;     ///< east and north, on all its pins together
    bool isSettled = true;
};

/// Line after line and boom after boom, each in every member.
struct ChainMoment {
    Seconds elapsed{};
    std::size_t members = 1;
    std::vector<Chain> chains;
    std::vector<BoomShape> booms;

    std::span<const Chain> line(std::size_t index) const {
        return std::span(chains).subspan(index * members, members);
    }
    std::span<const BoomShape> boom(std::size_t index) const {
        return std::span(booms).subspan(index * members, members);
    }
    std::size_t lineCount() const { return chains.size() / members; }
    std::size_t boomCount() const { return booms.size() / members; }
    /// The share of the members in which it leaks anywhere.
    double leakingShare(std::size_t index, double leakSpeed) const;
};

/// At even times from the start to the end, without points.
using ChainHistory = std::vector<ChainMoment>;

/// A boom's shape in the member where it is nearest the mean, and for each piece of it the share in
/// which that leaks.
struct BoomLeaks {
    Path points;
    std::vector<double> shares;
};

BoomLeaks leaksOf(std::span<const BoomShape> members, double leakSpeed, const Surface& surface);

/// The share of the members in which a boom leaks at any of the times.
double everLeakingShare(const ChainHistory& history, std::size_t boom, double leakSpeed);

/// A sentence for each line and each boom.
std::vector<std::string> describeChains(const ChainMoment& now, const ChainHistory& history,
                                        const ChainQuestions& asked);

} // namespace driftmap
