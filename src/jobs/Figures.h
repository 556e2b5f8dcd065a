// A piece of work as a figure or a video.
#pragma once

#include "compute/Engine.h"
#include "compute/LiveSession.h"
#include "io/Project.h"
#include "render/Scene.h"

namespace driftmap {

struct Framing {
    QSize size{1600, 1200};
    std::optional<Camera> camera = {}; ///< by default, a view of the cloud

    std::vector<Scene> scenesOf(const Picture& picture) const;
};

/// These throw InputError.
std::shared_ptr<const Linework> loadShorelines();
std::shared_ptr<const Linework> loadOverlay(const std::filesystem::path& path);

/// Reads and computes all that the work has beside its forecast.
Marks marksOf(const Engine& engine, const Work& work);

/// The difference of a comparison, if it is asked for and the two maps are of one kind.
std::shared_ptr<const ShownMap> differenceFor(const Work& work, const Frame& first,
                                              const Frame& second);

/// The pictures of a piece of work at any time, as the window shows them.
class Pictures {
public:
    Pictures(const Engine& engine, Work work, Marks marks);
    Picture at(Seconds elapsed);

private:
    const Engine& m_engine;
    Work m_work;
    Marks m_marks;
    std::array<LiveSession, 2> m_sessions;
};

/// PDF if the name ends so, and otherwise PNG with the project in it. It needs a QGuiApplication.
void writeFigure(const Engine& engine, const Picture& picture, const Framing& framing,
                 Project project, const std::vector<std::filesystem::path>& otherInputs,
                 const std::filesystem::path& draft);

/// The project in a PNG that Driftmap wrote. Its paths are names alone. Throws InputError.
Project projectInFigure(const std::filesystem::path& path);

} // namespace driftmap
