// An ensemble of velocity fields, wherever it comes from: what it holds, and how to read it.
#pragma once

#include "model/Grid.h"
#include "model/Levels.h"
#include "model/TimeAxis.h"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace driftmap {

/// In m/s; eastward and northward unless the grid's mesh says otherwise. Both are NaN on land. On a
/// staggered grid they are on the cell's first faces, and zero where the cell beyond is land.
struct alignas(8) Velocity {
    float u;
    float v;
};

enum class Medium { Ocean, Air, Laboratory };

/// Where a data set comes from, and what the user has said of it. An empty word is worked out.
struct DataOrigin {
    std::vector<std::string> paths = {}; ///< files, folders or patterns; none for the demo sea
    std::string uName = {};
    std::string vName = {};
    std::string units = {};
    std::string grid = {}; ///< a file with coordinates or a mask

    bool operator==(const DataOrigin&) const = default;
};

/// Another field on the same grid, such as temperature or depth.
struct Scalar {
    std::string name;
    std::string label;
    std::string units;
};

struct Catalog {
    DataOrigin origin; ///< with absolute paths
    std::vector<Scalar> scalars;
    std::string title;
    std::string credit; ///< the producer, where the files name one
    std::vector<std::filesystem::path> files;
    Grid grid;
    TimeAxis time;
    Levels levels;
    int members = 1;
    std::vector<std::string> memberFiles; ///< each member's first file, where they have their own
    bool hasStoredMean = false;           ///< which is then read as `meanMember`
    std::string uName;
    std::string vName;
    std::string wName; ///< empty where there is no vertical velocity
    Medium medium = Medium::Ocean;
    std::string driver; ///< what moves the particles: "geostrophic currents only; no wind"
    bool synthetic = false;
    std::vector<std::string> assumptions; ///< sentences
};

/// Stands for the mean of all members, run as one member.
inline constexpr int meanMember = -1;

/// What is read. The last two come as the first number of each Velocity, and are never NaN.
enum class Field {
    Flow,
    FlowAtDepth, ///< through readMember alone
    Sinking,     ///< how fast the depth grows, at each owner; the level counts sheets
    Surface      ///< metres above the sea at rest, at each owner, on terrain-following levels
};

struct FieldIndex {
    int member = 0;
    int time = 0;
    int level = 0;
    Field field = Field::Flow;
    double depth = 0; ///< for FlowAtDepth

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of a defaulted comparison for a pointer
    auto operator<=>(const FieldIndex&) const = default;
};

class FieldSource {
public:
    virtual ~FieldSource() = default;

    virtual const Catalog& catalog() const = 0;

    /// Fills one value for each node of the box. Any thread may call it. Throws InputError.
    virtual void read(FieldIndex index, Box box, std::span<Velocity> field) const = 0;

    /// One of the catalog's scalars on the whole grid, at its time nearest the instant. NaN where
    /// it is missing. Throws InputError.
    virtual std::vector<float> readScalar(const std::string& name, int member, Instant instant,
                                          int level) const;

    /// A box whose copies, laid edge to edge, are each cheap to read on their own.
    virtual Box tile() const;

    /// Velocity data read from files so far, at its uncompressed size.
    virtual std::uint64_t bytesRead() const { return 0; }
};

/// Reads a member, which may be meanMember. A source with one member gives it for any.
void readMember(const FieldSource& source, FieldIndex index, Box box, std::span<Velocity> field);

} // namespace driftmap
