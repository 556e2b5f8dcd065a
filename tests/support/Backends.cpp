#include "support/Backends.h"

#include "model/Errors.h"

#include <QTest>
#include <hwy/targets.h>

namespace driftmap {
namespace {

constexpr qint64 cudaRow = -1;
constexpr qint64 bestTargetRow = 0;

void skipWithoutCuda(const char* why) {
    if (qEnvironmentVariableIsSet("DRIFTMAP_REQUIRE_CUDA"))
        QFAIL(why);
    QSKIP(why);
}

} // namespace

void addBackendRows(bool everyTarget) {
    QTest::addColumn<qint64>("target");
    QTest::newRow("cuda") << cudaRow;
    if (!everyTarget) {
        QTest::newRow("cpu") << bestTargetRow;
        return;
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (target != HWY_SSSE3)
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
    }
}

std::shared_ptr<Backend> bestCpuBackend() {
    hwy::SetSupportedTargetsForTest(bestTargetRow);
    return makeBackend(BackendChoice::Cpu);
}

std::shared_ptr<Backend> backendOfRow(int threads) {
    QFETCH_GLOBAL(qint64, target);
    hwy::SetSupportedTargetsForTest(target == cudaRow ? bestTargetRow : target);
    try {
        return makeBackend(target == cudaRow ? BackendChoice::Cuda : BackendChoice::Cpu, threads);
    } catch (const InputError& error) {
        skipWithoutCuda(error.what());
        return nullptr;
    }
}

} // namespace driftmap
