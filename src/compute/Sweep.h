// One pass of a forecast from its release to its end, which gathers what is asked of the whole run.
#pragma once

#include "compute/Census.h"
#include "model/Outline.h"
#include "model/Questions.h"

namespace driftmap {

struct Gathering {
    bool footprint = false;
    bool passage = false;
    bool centres = false;
    bool stranding = false;
    std::optional<double> stretchMetres = {};
    std::optional<Shape> probe = {};

    /// For the questions, and for these maps besides the one that they show.
    static Gathering of(const Questions& questions, const std::set<MapKind>& maps = {});

    bool operator==(const Gathering&) const = default;
};

/// It takes its clouds one after another, and may be left and taken up again between steps.
class Sweep {
public:
    using AtStop = std::function<void(const Cloud&, std::size_t stop)>;

    /// `sizes` are of the clouds, in particles for each group. Each cloud is given to `atStop` at
    /// each of the `stops`. Throws InputError for a probe on land or outside the data. A team takes
    /// all the particles as one cloud, of which each rank has its part; the leader has the answers.
    Sweep(Forecast& forecast, Gathering gathering, std::vector<std::int64_t> sizes,
          std::vector<Seconds> stops = {}, AtStop atStop = {});

    const Gathering& gathering() const { return m_gathering; }

    /// Does at most one span's work, and says whether that has finished a cloud.
    bool step();
    bool isDone() const { return m_finished == m_sizes.size(); }
    double progress() const;

    // These are of the clouds so far, and hold from when one has finished until the next step.
    const Cloud& cloud() const { return *m_cloud; }
    GridImage map(MapKind kind, double leastPassage = 0) const;
    Findings findings();

private:
    void observe(std::size_t time);
    void finishCloud();
    void pool();
    void countStranded(const Cloud& cloud);
    std::vector<CentreTrack> centres() const;
    std::vector<CentreTrack> meanFieldTracks() const;

    Forecast& m_forecast;
    Gathering m_gathering;
    std::vector<std::int64_t> m_sizes;
    std::vector<Seconds> m_stops;
    AtStop m_atStop;
    std::vector<Seconds> m_times; ///< of the curves, if any are asked for

    Zone m_zone;
    Buffer<std::uint8_t> m_zoneCells;
    std::optional<Footprint> m_footprint;
    Census m_beached;
    Buffer<unsigned long long> m_present;  ///< by time, then slot
    std::vector<std::uint64_t> m_arrivals; ///< likewise, since the time before
    Buffer<CentreSums> m_centres;          ///< by time, then group
    std::optional<std::vector<CentreTrack>> m_meanTracks;
    std::optional<Coastline> m_coastline;
    std::map<std::size_t, std::vector<std::uint64_t>> m_stranded; ///< by stretch, then slot

    std::size_t m_finished = 0;
    std::int64_t m_first = 0; ///< the particles of each group in the finished clouds
    std::optional<Trail> m_trail;
    std::optional<Cloud> m_cloud;
    bool m_isUnderWay = false;
    std::size_t m_nextStop = 0;
    std::size_t m_nextTime = 0;
};

/// The cells of a probe. Throws InputError unless some are water.
Zone probeZoneOf(const Shape& probe, const Forecast& forecast);

} // namespace driftmap
