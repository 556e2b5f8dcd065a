// The times of a velocity variable in one file.
#pragma once

#include "io/conventions/Layout.h"
#include "io/netcdf/InputFile.h"
#include "model/Calendar.h"

namespace driftmap {

struct FileTimes {
    enum class Dating { Dated, Relative, None };

    Calendar calendar;
    std::vector<Instant> instants; ///< in the file's order; never empty
    Dating dating = Dating::Dated;
    std::optional<Instant> issued = {}; ///< the start of the forecast, where the file says
};

// These throw InputError.
FileTimes decodeTimes(const Variable& time, const std::vector<double>& values,
                      const std::filesystem::path& path);
FileTimes readTimes(const InputFile& file, const Variable& variable, const Layout& layout);

} // namespace driftmap
