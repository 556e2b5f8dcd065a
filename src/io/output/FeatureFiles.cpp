#include "io/output/FeatureFiles.h"

#include <nlohmann/json.hpp>

#include <utility>

namespace driftmap {

Json toJson(const Share& share) {
    return {{"probability", share.all},
            {"spread", share.spread},
            {"least", share.least},
            {"most", share.most},
            {"sampling_error", share.error}};
}

FeatureFile::FeatureFile(const std::filesystem::path& path, const Provenance& provenance)
    : m_file(path), m_provenance(provenance), m_isPlane(provenance.catalog.grid.surface().isPlane) {
    m_file.write(R"({"type":"FeatureCollection","scenario":)" + provenance.text() +
                 R"(,"features":[)");
}

void FeatureFile::addFeature(const Json& properties, const Json& geometry) {
    m_file.write(std::exchange(m_isEmpty, false) ? "\n" : ",\n");
    m_file.write(toText({{"type", "Feature"}, {"properties", properties}, {"geometry", geometry}}));
}

void FeatureFile::add(const std::vector<Contour>& contours, Seconds elapsed) {
    const Plan& plan = m_provenance.plan;
    for (const Contour& contour : contours)
        addFeature({{"time", plan.lag ? Json()
                                      : Json(m_provenance.catalog.time.calendar.format(
                                            plan.instant(elapsed)))},
                    {"elapsed_hours", elapsed.count() / 3600},
                    {"share", contour.share},
                    {"area_km2", contour.areaKm2}},
                   polygonGeometry(contour.rings, m_isPlane));
}

void FeatureFile::add(const std::vector<CentreTrack>& tracks, const std::vector<Seconds>& times) {
    for (const CentreTrack& track : tracks) {
        if (track.points.size() > 1)
            addFeature({{"seed", track.seed},
                        {"member", track.member == meanMember ? Json("mean") : Json(track.member)},
                        {"elapsed_hours", times[track.points.size() - 1].count() / 3600}},
                       lineGeometry(track.points, m_isPlane));
    }
}

void FeatureFile::add(const std::vector<Stretch>& stretches) {
    for (const Stretch& stretch : stretches) {
        Json properties = toJson(stretch.stranded);
        properties["length_km"] = stretch.lengthKm;
        addFeature(properties, lineGeometry(stretch.coast, m_isPlane));
    }
}

void FeatureFile::close() {
    m_file.write("\n]}\n");
    m_file.close();
}

} // namespace driftmap
