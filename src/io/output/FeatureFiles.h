// Contours, centre tracks, stretches of coast, material lines and booms as GeoJSON.
#pragma once

#include "io/output/Provenance.h"
#include "io/text/TextFile.h"
#include "model/Findings.h"

namespace driftmap {

/// A FeatureCollection, written one feature at a time. Its member "scenario" says what made it.
class FeatureFile {
public:
    FeatureFile(const std::filesystem::path& path, const Provenance& provenance);

    void add(const std::vector<Contour>& contours, Seconds elapsed);
    void add(const std::vector<CentreTrack>& tracks, const std::vector<Seconds>& times);
    void add(const std::vector<Stretch>& stretches);
    void add(const ChainMoment& moment);
    void close();

private:
    Json timeOf(Seconds elapsed) const;
    void addFeature(const Json& properties, const Json& geometry);

    TextOutput m_file;
    const Provenance& m_provenance;
    bool m_isPlane;
    bool m_isEmpty = true;
};

/// The probability, its spread and range across the members, and its sampling error.
Json toJson(const Share& share);

// What they measure, without their points.
Json toJson(const Chain& chain, const ChainQuestions& asked);
Json toJson(const BoomShape& boom, const ChainQuestions& asked);

} // namespace driftmap
