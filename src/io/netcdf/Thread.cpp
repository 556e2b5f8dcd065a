#include "io/netcdf/Thread.h"

namespace driftmap {

TaskThread& netcdfThread() {
    static TaskThread thread;
    return thread;
}

} // namespace driftmap
