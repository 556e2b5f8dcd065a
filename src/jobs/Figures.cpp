#include "jobs/Figures.h"

#include "compute/Skill.h"
#include "io/Drifters.h"
#include "io/Shapes.h"
#include "io/Shorelines.h"
#include "io/output/Provenance.h"
#include "model/Errors.h"
#include "render/FigureRenderer.h"
#include "render/Pdf.h"

#include <QFile>
#include <QImageReader>

namespace driftmap {

std::vector<Scene> Framing::scenesOf(const Picture& picture) const {
    const double ratio = picture.ratioFor(size);
    const Pixel mapSize = picture.layoutOf(0, size, ratio).logicalMapSize();
    View view;
    view.choice = picture.style.projection;
    if (camera)
        view.restore(picture.frame->catalog().grid, *camera, mapSize);
    return picture.scenes(camera ? view : picture.viewOfCloud(mapSize), size, ratio);
}

std::shared_ptr<const Linework> loadShorelines() {
    return std::make_shared<const Linework>(readShorelines());
}

std::shared_ptr<const Linework> loadOverlay(const std::filesystem::path& path) {
    std::vector<Path> paths;
    for (const Shape& shape : readShapes(path)) {
        for (const Path& part : shape.parts) {
            paths.push_back(part);
            if (shape.kind == Shape::Kind::Polygon)
                paths.back().push_back(part.front());
        }
    }
    return std::make_shared<const Linework>(std::vector<std::vector<Path>>{paths});
}

Marks marksOf(const Engine& engine, const Work& work) {
    Marks marks{work.scenario.seeds, work.regions, work.questions.probe};
    if (work.style.shows(LayerKind::Shorelines) && hasShorelines())
        marks.shorelines = loadShorelines();
    if (!work.style.overlay.empty())
        marks.overlay = loadOverlay(work.style.overlay);
    if (!work.drifters.empty())
        marks.skill = std::make_shared<const Skill>(
            scoreDrifters(readDrifters(work.drifters, engine.catalog().time.calendar).drifters,
                          work.scenario, engine));
    return marks;
}

std::shared_ptr<const ShownMap> differenceFor(const Work& work, const Frame& first,
                                              const Frame& second) {
    const bool canBe = work.comparison && work.comparison->showsDifference &&
                       first.map->kind == second.map->kind && second.memberMaps.empty();
    return canBe ? differenceOf(*first.map, *second.map) : nullptr;
}

Pictures::Pictures(const Engine& engine, Work work, Marks marks)
    : m_engine(engine), m_work(std::move(work)),
      m_marks(std::move(marks)), m_sessions{LiveSession(engine.backend, engine.options),
                                            LiveSession(engine.backend, engine.options)} {}

Picture Pictures::at(Seconds elapsed) {
    const auto frameOf = [&](LiveSession& session, const Scenario& scenario, Seconds time) {
        return session.frameFor(
            {0, m_engine.source, scenario, time, possibleOf(m_work.asked(), scenario)},
            m_engine.progress);
    };
    Picture picture{frameOf(m_sessions[0], m_work.scenario, elapsed), m_marks, m_work.style};
    if (m_work.comparison) {
        picture.other = frameOf(m_sessions[1], m_work.otherScenario(),
                                picture.frame->elapsed + m_work.comparison->later);
        picture.difference = differenceFor(m_work, *picture.frame, *picture.other);
    }
    return picture;
}

void writeFigure(const Engine& engine, const Picture& picture, const Framing& framing,
                 Project project, const std::vector<std::filesystem::path>& otherInputs,
                 const std::filesystem::path& draft) {
    const std::vector<Scene> scenes = framing.scenesOf(picture);
    const bool isPdf = lowerCase(draft.extension().string()) == ".pdf";
    FigureRenderer renderer;
    QImage image = renderer.maps().drawImage(
        scenes, isPdf ? MapRenderer::Parts::RasterOnly : MapRenderer::Parts::All, engine.progress);
    if (isPdf)
        return savePdf(scenes, image, draft);
    project.camera = scenes.front().view.camera(scenes.front().layout.logicalMapSize());
    project.elapsed = picture.frame->elapsed;
    savePng(std::move(image), draft,
            {{"scenario", Provenance{picture.frame->plan, engine.catalog(), otherInputs}.text()},
             {"driftmap", toJson(std::move(project), std::nullopt)}});
}

Project projectInFigure(const std::filesystem::path& path) {
    QFile file(path);
    const QString text =
        file.open(QIODevice::ReadOnly) ? QImageReader(&file, "PNG").text("driftmap") : QString();
    if (text.isEmpty())
        throw InputError(path.string() + " is not a map that Driftmap exported, or another program "
                                         "has saved it since. Open the original, or the data.");
    return parseProject(text.toStdString(), path);
}

} // namespace driftmap
