// Draws scenes into images, with no display.
#pragma once

#include "render/MapRenderer.h"

#include <filesystem>

class QSurfaceFormat;

namespace driftmap {

/// Owns an OpenGL context, which stays current on the thread that made it. Needs a QGuiApplication.
class FigureRenderer {
public:
    /// From now on, contexts come from the display and not from EGL, which NVIDIA's driver refuses
    /// to a process that uses GLX. Call it on the GUI thread.
    static void useDisplay(const QSurfaceFormat& format);

    /// Loads the driver, which takes as long as a small forecast. For a process with no display.
    static void warmUp();

    FigureRenderer();
    ~FigureRenderer();

    MapRenderer& maps() { return *m_renderer; }
    QImage draw(const Scene& scene) { return m_renderer->drawImage({&scene, 1}); }
    TransferPath transferPath() const { return m_renderer->transferPath(); }

private:
    class Context;
    std::unique_ptr<Context> m_context;
    std::unique_ptr<MapRenderer> m_renderer;
};

/// `texts` are kept as chunks, by their names. Throws if the file cannot be written.
void savePng(QImage image, const std::filesystem::path& path,
             const std::map<std::string, std::string>& texts = {});

} // namespace driftmap
