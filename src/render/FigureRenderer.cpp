#include "render/FigureRenderer.h"

#include "model/Errors.h"

#include <QCoreApplication>
#include <QFile>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <stdexcept>

namespace driftmap {

namespace {

QOffscreenSurface* surfaceOnDisplay = nullptr;

/// On the first device that gives one: a GPU if there is one, or else Mesa's software renderer.
class DeviceContext {
public:
    DeviceContext() {
        const auto queryDevices =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
        std::array<EGLDeviceEXT, 32> devices{};
        EGLint count = 0;
        if (queryDevices != nullptr)
            queryDevices(devices.size(), devices.data(), &count);
        for (int index = 0; index < count; ++index) {
            if (createOn(devices.at(index)))
                return;
        }
        throw std::runtime_error("No OpenGL 3.3 device is available to draw the figure. Install "
                                 "libegl-mesa0 and libgl1-mesa-dri.");
    }
    DeviceContext(const DeviceContext&) = delete;
    DeviceContext& operator=(const DeviceContext&) = delete;
    ~DeviceContext() {
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
    }

private:
    bool createOn(EGLDeviceEXT device) {
        m_display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(m_display, nullptr, nullptr) == EGL_FALSE ||
            eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
            return false;
        constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                                3,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                3,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_NONE};
        m_context = eglCreateContext(m_display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        return m_context != EGL_NO_CONTEXT &&
               eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context) == EGL_TRUE;
    }

    EGLDisplay m_display = EGL_NO_DISPLAY;
    EGLContext m_context = EGL_NO_CONTEXT;
};

} // namespace

class FigureRenderer::Context {
public:
    Context() {
        if (surfaceOnDisplay == nullptr) {
            m_onDevice.emplace();
            return;
        }
        m_onDisplay.setFormat(surfaceOnDisplay->requestedFormat());
        if (!m_onDisplay.create() || !m_onDisplay.makeCurrent(surfaceOnDisplay))
            throw std::runtime_error("The display gave no OpenGL context to draw the figure in.");
    }

private:
    std::optional<DeviceContext> m_onDevice;
    QOpenGLContext m_onDisplay;
};

void FigureRenderer::useDisplay(const QSurfaceFormat& format) {
    if (surfaceOnDisplay != nullptr)
        return;
    surfaceOnDisplay = new QOffscreenSurface;
    surfaceOnDisplay->setFormat(format);
    surfaceOnDisplay->create();
    qAddPostRoutine([] { delete std::exchange(surfaceOnDisplay, nullptr); });
}

void FigureRenderer::warmUp() {
    const DeviceContext context;
}

FigureRenderer::FigureRenderer()
    : m_context(std::make_unique<Context>()), m_renderer(std::make_unique<MapRenderer>()) {}

FigureRenderer::~FigureRenderer() = default;

void savePng(QImage image, const std::filesystem::path& path,
             const std::map<std::string, std::string>& texts) {
    image.convertTo(QImage::Format_RGB888);
    for (const auto& [name, text] : texts)
        image.setText(QString::fromStdString(name), QString::fromStdString(text));
    QFile file(path);
    constexpr int quality = 69; // zlib's level 3: much sooner than its default, and a fifth larger
    if (!file.open(QIODevice::WriteOnly) || !image.save(&file, "PNG", quality) || !file.flush())
        throw WriteFailure(path.filename());
}

} // namespace driftmap
