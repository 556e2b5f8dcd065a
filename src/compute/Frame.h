// Everything that a map shows of a forecast at one moment. It never changes once made, so any
// thread may read it.
#pragma once

#include "compute/Backdrop.h"
#include "compute/Census.h"
#include "compute/Soundings.h"
#include "compute/Spread.h"
#include "compute/Trails.h"

namespace driftmap {

/// A map, ready to draw.
struct ShownMap {
    /// Stands for a gap, and loses to any value where mip levels keep the largest.
    static constexpr float gap = -1e30F;

    ShownMap(MapKind itsKind, const GridImage& image, bool itIsDifference = false);

    MapKind kind;
    bool isDifference;
    SharePyramid pyramid;
    ShareMap values; ///< empty for probability, which is drawn too often to be fetched each time
    Range range;     ///< of nearly all the values
};

/// The second less the first, with gaps where both have nothing.
std::shared_ptr<const ShownMap> differenceOf(const ShownMap& first, const ShownMap& second);

/// What is known of the whole run. Any part may be null.
struct Answers {
    std::shared_ptr<const ShownMap> map;
    std::shared_ptr<const Findings> findings;
    double done = 1; ///< the share of the work
    std::shared_ptr<const ChainMoment> chains = {};
    std::shared_ptr<const ChainHistory> chainHistory = {};

    /// Takes the map and the lines of those that come from elsewhere.
    void add(const Answers& others) {
        map = others.map ? others.map : map;
        done = std::min(done, others.done);
        chains = others.chains;
        chainHistory = others.chainHistory;
    }
};

struct Frame {
    std::shared_ptr<const FieldSource> source;
    Plan plan;
    Questions questions;
    Seconds elapsed{};
    Seconds mapElapsed{}; ///< earlier with transfer, which has maps only at data times
    double done = 1;      ///< the share of the work that it holds
    Tally tally;          ///< of the particles that the snapshot holds so far
    Box cloudBox;
    std::shared_ptr<const ShownMap> map; ///< the snapshot, until the one asked for is ready
    std::vector<SharePyramid> memberMaps;
    std::vector<Contour> contours;
    std::shared_ptr<const Findings> findings;  ///< never null
    std::shared_ptr<const ChainMoment> chains; ///< null unless asked for, as are the next three
    std::shared_ptr<const ChainHistory> chainHistory;
    std::shared_ptr<const Section> section;
    std::shared_ptr<const SeaFloor> seaFloor;
    Range particleDepths; ///< of the vertices, with either of the last two
    static constexpr int verticesPerRow = Trails::width;
    Buffer<Vertex> vertices; ///< whole rows, of which the first `vertexCount` are set
    std::uint32_t vertexCount = 0;
    Buffer<Vertex> trails; ///< the first row of vertices as it was at earlier times, latest first
    std::shared_ptr<const Backdrop> backdrop;
    float afterWeight = 0; ///< of the backdrop's later time

    const Catalog& catalog() const { return source->catalog(); }
    bool isSharp() const { return done == 1; }

    /// m/s, as the mean over the members. NaN on land.
    float speedAt(Node node) const;
    float backgroundAt(Node node) const;
};

/// Makes the frames of one cache's forecasts, which share a speed scale and their backdrops.
class FrameMaker {
public:
    /// The census holds the clouds, which are all at `elapsed`.
    std::shared_ptr<const Frame> make(const Forecast& forecast, std::span<const Cloud> clouds,
                                      const Census& census, Seconds elapsed,
                                      const Questions& questions = {}, const Answers& answers = {},
                                      Trails* trails = nullptr);

    /// `spread` is null without seeds.
    std::shared_ptr<const Frame> make(const Plan& plan, const Transfer& transfer,
                                      const Spread* spread, Seconds elapsed,
                                      const Questions& questions, const Answers& answers);

private:
    void addDepths(Frame& frame, const Forecast& forecast, std::span<const Cloud> clouds,
                   Seconds elapsed);
    /// `elapsed` is in the forecast's own time.
    std::shared_ptr<Frame> begin(const Forecast& forecast, Seconds elapsed,
                                 const Questions& questions, const Answers& answers);

    BackdropMaker m_backdrops;
    std::shared_ptr<const SeaFloor> m_seaFloor;
};

} // namespace driftmap
