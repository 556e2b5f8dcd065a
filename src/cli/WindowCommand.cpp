#include "cli/Commands.h"
#include "io/Dataset.h"
#include "model/Errors.h"
#include "ui/MainWindow.h"

#include <QApplication>

namespace driftmap {

int showWindow(const Options& options) {
    if (options.backend == BackendChoice::Cuda)
        makeBackend(options.backend); // fails here, and not in an empty window
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        if (!options.data.empty())
            openDataset(options.data, options.open); // a mistyped command is best reported as such
        throw InputError("There is no display to open the window on. Use driftmap run with "
                         "--figure, which needs none.");
    }
    std::string name = "driftmap";
    std::array argv{name.data()};
    int argc = 1;
    const QApplication application(argc, argv.data());
    QApplication::setApplicationName("Driftmap");
    Document document({options.backend, options.cache, options.scenario.allowGaps});
    document.open(options.data, options.open);
    MainWindow window(document);
    window.show();
    return QApplication::exec();
}

} // namespace driftmap
