#include "jobs/Video.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "render/FigureRenderer.h"

#include <QFile>
#include <QProcess>
#include <QStandardPaths>
#include <fmt/format.h>

#include <csignal>
#include <sys/prctl.h>

namespace driftmap {
namespace {

/// None for an ending that is not known.
QStringList encodingFor(const std::filesystem::path& path) {
    const std::string ending = lowerCase(path.extension().string());
    if (ending == ".gif")
        return {"-filter_complex", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"};
    if (ending != ".mp4" && ending != ".webm")
        return {};
    // Players want 4:2:0 colour, which needs even sides.
    return {"-vf",      "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white",
            "-pix_fmt", "yuv420p",
            "-crf",     ending == ".mp4" ? "18" : "26"};
}

class Encoder {
public:
    Encoder(QSize size, const std::filesystem::path& path) : m_name(path.filename()) {
        m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); }); // for Ctrl-C
        m_process.start(
            "ffmpeg",
            QStringList{"-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24",
                        "-framerate", QString::number(framesPerSecond), "-video_size",
                        QString("%1x%2").arg(size.width()).arg(size.height()), "-i", "pipe:0"}
                << encodingFor(path) << "file:" + QFile::decodeName(path.c_str()));
    }
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() {
        m_process.kill();
        m_process.waitForFinished();
    }

    void add(const QImage& image) {
        for (int row = 0; row < image.height(); ++row)
            m_process.write(reinterpret_cast<const char*>(image.constScanLine(row)),
                            qint64{3} * image.width());
        while (m_process.bytesToWrite() > 0) {
            if (!m_process.waitForBytesWritten(-1))
                fail();
        }
    }

    void finish(const std::function<void()>& keepGoing) {
        m_process.closeWriteChannel();
        while (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(100))
            keepGoing();
        if (m_process.error() == QProcess::FailedToStart ||
            m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0)
            fail();
    }

private:
    [[noreturn]] void fail() {
        m_process.waitForFinished(1000);
        throw WriteFailure(m_name,
                           "ffmpeg: " +
                               m_process.readAllStandardError().trimmed().right(300).toStdString());
    }

    std::string m_name;
    QProcess m_process;
};

} // namespace

void requireVideo(const std::filesystem::path& path, QSize size) {
    if (encodingFor(path).isEmpty())
        throw InputError(fmt::format(
            "'{}' is no kind of video that Driftmap writes. End its name in .mp4, .webm or .gif.",
            path.string()));
    if (std::max(size.width(), size.height()) > limits::videoSide)
        throw InputError(fmt::format(
            "A video may have up to {} pixels a side. Choose a smaller size.", limits::videoSide));
    if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
        throw InputError(
            "A video needs ffmpeg, which is not installed. On Debian: sudo apt install ffmpeg.");
}

void writeVideo(const Engine& engine, const Work& work, const Marks& marks, Framing framing,
                Seconds length, const std::filesystem::path& draft) {
    requireVideo(draft, framing.size);
    const int frames = std::max(2, static_cast<int>(std::lround(length.count() * framesPerSecond)));
    double done = 0;
    Engine steady = engine;
    steady.progress = [&](double) { engine.progress(done); };
    Pictures pictures(steady, work, marks);
    const Seconds duration = engine.planFor(work.scenario).duration;
    if (!framing.camera) {
        // One view for all the frames: of everywhere that the particles go.
        Work everywhere = work;
        everywhere.questions = {.map = work.scenario.method == Method::Particles
                                           ? MapKind::Exposure
                                           : MapKind::Probability,
                                .chains = work.questions.chains};
        const Scene last =
            framing.scenesOf(Pictures(steady, everywhere, marks).at(duration)).front();
        framing.camera = last.view.camera(last.layout.logicalMapSize());
    }
    FigureRenderer renderer;
    Encoder encoder(framing.size, draft);
    for (int frame = 0; frame < frames; ++frame) {
        engine.progress(done = 1.0 * frame / frames);
        Picture picture = pictures.at(duration * frame / (frames - 1));
        picture.clock = 1.0 * frame / framesPerSecond;
        encoder.add(renderer.maps().drawImage(framing.scenesOf(picture)));
    }
    encoder.finish([&] { engine.progress(done); });
}

} // namespace driftmap
