#include "cli/Commands.h"
#include "io/Dataset.h"
#include "model/Errors.h"
#include "ui/MainWindow.h"
#include "ui/Projects.h"

#include <QApplication>

namespace driftmap {

int showWindow(const Options& options) {
    const std::vector<std::string>& data = options.project.data.paths;
    if (options.backend == BackendChoice::Cuda)
        makeBackend(options.backend); // fails here, and not in an empty window
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        if (data.size() == 1 && isProjectName(data.front()))
            readProject(data.front());
        else if (!data.empty())
            openDataset(data, options.open()); // a mistyped command is best reported as such
        throw InputError("There is no display to open the window on. Use driftmap run with "
                         "--figure, which needs none.");
    }
    std::string name = "driftmap";
    std::array argv{name.data()};
    int argc = 1;
    const QApplication application(argc, argv.data());
    QApplication::setApplicationName("Driftmap");
    QApplication::setDesktopFileName("driftmap");
    Document document({options.backend, options.cache, options.project.work.scenario.allowGaps});
    MainWindow window(document);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!window.projects().offerRecovery())
            window.projects().open(data, options.open());
    });
    return QApplication::exec();
}

} // namespace driftmap
