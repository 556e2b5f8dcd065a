#include "cli/Commands.h"
#include "cli/Terminal.h"
#include "io/output/DemoFile.h"

namespace driftmap {

void writeDemoFile(const Options& options) {
    InterruptibleOutputs outputs;
    const std::filesystem::path draft = outputs.add(options.outputs.maps);
    Progress progress("Writing the demo");
    writeDemo(DemoSea(options.demo), draft, [&](double done) { progress.report(done); });
    outputs.commit();
}

} // namespace driftmap
