// netCDF-C is not thread-safe, even across files, so one thread makes every call to it.
#pragma once

#include "model/TaskThread.h"

namespace driftmap {

TaskThread& netcdfThread();

/// Runs `work` there and returns its result, or throws what it threw.
template <class Work>
auto onNetcdfThread(Work work) {
    return netcdfThread().isCurrent() ? work() : netcdfThread().post(std::move(work)).get();
}

} // namespace driftmap
