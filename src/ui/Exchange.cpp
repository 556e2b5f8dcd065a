#include "ui/Exchange.h"

#include "compute/Stretching.h"
#include "io/Shapes.h"
#include "io/output/Provenance.h"
#include "jobs/ChainJob.h"
#include "jobs/StretchingJob.h"
#include "ui/FileDialogs.h"

#include <QMenu>

namespace driftmap {

void fillImportMenu(QMenu& menu, Document& document, QWidget& window) {
    const auto add = [&](const char* name, const QString& text,
                         const std::function<void()>& action) {
        menu.addAction(text, &document, action)->setObjectName(name);
    };
    const auto addShapes = [&](const char* name, const QString& text, const QString& filter,
                               auto read, auto take) {
        add(name, text, [=, &document, &window] {
            if (const auto path = askForFile(window, QObject::tr("Import"), filter); !path.empty())
                document.read(path, [=] { return [=, shapes = read(path)] { take(shapes); }; });
        });
    };
    addShapes(
        "importSeeds", QObject::tr("&Seeds…"),
        QObject::tr("CSV or GeoJSON (*.csv *.txt *.geojson *.json)"),
        [](const std::filesystem::path& path) { return readShapes(path); },
        [&document](const std::vector<Shape>& seeds) { document.release(seeds); });
    addShapes("importRegions", QObject::tr("&Regions…"), QObject::tr("GeoJSON (*.geojson *.json)"),
              readRegions, [&document](const std::vector<Shape>& regions) {
                  document.edit([&](Work& work) { work.regions = regions; });
              });
    const QString lineFiles =
        QObject::tr("GeoJSON, or CSV of corners (*.geojson *.json *.csv *.txt)");
    addShapes("importLines", QObject::tr("&Material Lines…"), lineFiles, readLines,
              [&document](const std::vector<Shape>& lines) {
                  document.edit([&](Work& work) { work.questions.chains.lines = lines; });
              });
    addShapes("importBooms", QObject::tr("&Booms…"), lineFiles, readLines,
              [&document](const std::vector<Shape>& booms) {
                  document.edit([&](Work& work) {
                      work.questions.chains.booms = booms;
                      work.questions.chains.boomMetres.clear();
                  });
              });
    add("importDrifters", QObject::tr("&Drifters…"), [&] {
        if (const auto path =
                askForFile(window, QObject::tr("Import Drifters"),
                           QObject::tr("CSV or CF trajectories (*.csv *.csvp *.txt *.nc)"));
            !path.empty()) {
            // Without them first, so that a file that has been mended is read again.
            const int gesture = document.newGesture();
            document.edit([](Work& work) { work.drifters.clear(); }, gesture);
            document.edit([&](Work& work) { work.drifters = path; }, gesture);
        }
    });
    menu.addSeparator();
    add("importWind", QObject::tr("&Wind…"),
        [&] { document.addForcing(Role::Wind, askForData(window, QObject::tr("Add Wind"))); });
    add("importStokes", QObject::tr("Sto&kes Drift…"), [&] {
        document.addForcing(Role::StokesDrift, askForData(window, QObject::tr("Add Stokes Drift")));
    });
}

void fillExportMenu(QMenu& menu, Document& document, QWidget& window) {
    const auto add = [&](const char* name, const QString& text, const QString& suggested,
                         std::filesystem::path ForecastOutputs::*which) {
        QAction* action = menu.addAction(text, &document, [=, &document, &window] {
            ForecastOutputs outputs;
            outputs.otherInputs = document.otherInputs();
            outputs.*which = askWhereToSave(window, QObject::tr("Export"), suggested);
            if ((outputs.*which).empty())
                return;
            document.write(
                document.frame()->source, [outputs, plan = document.frame()->plan,
                                           stretch = document.questions().stretchMetres](
                                              const Engine& engine, PendingFiles& files) {
                    runForecast(engine, plan, {.stretchMetres = stretch}, outputs, files);
                });
        });
        action->setObjectName(name);
        QObject::connect(&document, &Document::scenarioSettled, action, [&document, action] {
            action->setEnabled(!document.frame()->plan.seeds.empty());
        });
    };
    add("exportMaps", QObject::tr("All the &Maps…"), "maps.nc", &ForecastOutputs::maps);
    add("exportTracks", QObject::tr("Particle &Tracks…"), "tracks.nc", &ForecastOutputs::tracks);
    add("exportPositions", QObject::tr("End &Positions…"), "positions.csv",
        &ForecastOutputs::positions);
    add("exportContours", QObject::tr("&Contours…"), "contours.geojson",
        &ForecastOutputs::contours);
    add("exportCentres", QObject::tr("Ce&ntre Tracks…"), "centres.geojson",
        &ForecastOutputs::centres);
    add("exportStranding", QObject::tr("&Stranding…"), "stranding.geojson",
        &ForecastOutputs::stranding);
    QAction* chains = menu.addAction(QObject::tr("&Lines and Booms…"), &document, [&] {
        const auto path = askWhereToSave(window, QObject::tr("Export"), "lines.geojson");
        if (path.empty())
            return;
        const ChainOutputs outputs{path, {}, {}, document.otherInputs()};
        document.write(document.frame()->source,
                       [outputs, work = document.work(),
                        shown = document.elapsed()](const Engine& engine, PendingFiles& files) {
                           runChains(engine, work, shown, outputs, files);
                       });
    });
    chains->setObjectName("exportLines");
    QObject::connect(&document, &Document::scenarioSettled, chains, [&document, chains] {
        chains->setEnabled(document.questions().chains.asksAnything());
    });
    menu.addAction(
            QObject::tr("&FTLE…"), &document,
            [&] {
                const auto path = askWhereToSave(window, QObject::tr("Export"), "ftle.nc");
                if (path.empty())
                    return;
                document.write(document.frame()->source, [path, scenario = document.scenario(),
                                                          others = document.otherInputs()](
                                                             const Engine& engine,
                                                             PendingFiles& files) {
                    const Plan plan = stretchingPlan(scenario, engine.catalog());
                    runStretching(
                        engine, plan,
                        files.add(path, Provenance{plan, engine.catalog(), others}.inputs()), {});
                });
            })
        ->setObjectName("exportFtle");
}

} // namespace driftmap
