#include "io/output/FeatureFiles.h"

#include <nlohmann/json.hpp>

#include <utility>

namespace driftmap {

namespace {

Json memberToJson(int member) {
    return member == meanMember ? Json("mean") : Json(member);
}

} // namespace

Json toJson(const Chain& chain, const ChainQuestions& asked) {
    const Shape& line = asked.lines[chain.line];
    return {
        {"kind", "material_line"},
        {"index", chain.line},
        {"name", line.name},
        {"member", memberToJson(chain.member)},
        {"length_km", chain.lengthMetres / 1000},
        {"area_km2", line.kind == Shape::Kind::Polygon ? Json(chain.areaMetres2 / 1e6) : Json()},
        {"whole", chain.isWhole},
        {"resolved", chain.isResolved}};
}

Json toJson(const BoomShape& boom, const ChainQuestions& asked) {
    return {{"kind", "boom"},
            {"index", boom.boom},
            {"name", asked.booms[boom.boom].name},
            {"member", memberToJson(boom.member)},
            {"length_km", boom.lengthMetres / 1000},
            {"load_kn", boom.loadNewtons / 1000},
            {"drag_kn", boom.dragNewtons / 1000},
            {"fastest_across", boom.fastestAcross},
            {"leaks", boom.fastestAcross > asked.leakSpeed},
            {"settled", boom.isSettled}};
}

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

Json FeatureFile::timeOf(Seconds elapsed) const {
    const Plan& plan = m_provenance.plan;
    return {{"time", plan.lag
                         ? Json()
                         : Json(m_provenance.catalog.time.calendar.format(plan.instant(elapsed)))},
            {"elapsed_hours", elapsed.count() / 3600}};
}

void FeatureFile::add(const std::vector<Contour>& contours, Seconds elapsed) {
    for (const Contour& contour : contours) {
        Json properties = timeOf(elapsed);
        properties.update({{"share", contour.share}, {"area_km2", contour.areaKm2}});
        addFeature(properties, polygonGeometry(contour.rings, m_isPlane));
    }
}

void FeatureFile::add(const ChainMoment& moment) {
    const ChainQuestions& asked = m_provenance.questions.chains;
    const auto addLine = [&](const Path& path, const Json& own) {
        Json properties = timeOf(moment.elapsed);
        properties.update(own);
        addFeature(properties, lineGeometry(path, m_isPlane));
    };
    for (const Chain& chain : moment.chains)
        addLine(chain.points, toJson(chain, asked));
    for (const BoomShape& boom : moment.booms)
        addLine(boom.points, toJson(boom, asked));
    for (std::size_t boom = 0; boom < moment.boomCount(); ++boom) {
        const BoomLeaks leaks =
            leaksOf(moment.boom(boom), asked.leakSpeed, m_provenance.catalog.grid.surface());
        for (auto first = leaks.shares.begin(), last = first; first != leaks.shares.end();
             first = last) {
            last = std::find_if(first, leaks.shares.end(),
                                [&](double share) { return share != *first; });
            const auto points = leaks.points.begin() + (first - leaks.shares.begin());
            if (*first > 0)
                addLine({points, points + (last - first) + 1}, {{"kind", "leak"},
                                                                {"index", boom},
                                                                {"name", asked.booms[boom].name},
                                                                {"share_of_members", *first}});
        }
    }
}

void FeatureFile::add(const std::vector<CentreTrack>& tracks, const std::vector<Seconds>& times) {
    for (const CentreTrack& track : tracks) {
        if (track.points.size() > 1)
            addFeature({{"seed", track.seed},
                        {"member", memberToJson(track.member)},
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
