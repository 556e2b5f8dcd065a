// What a user can say about files where Driftmap cannot tell, or tells wrongly.
#pragma once

#include <string>

namespace driftmap {

/// An empty field is worked out from the files.
struct OpenOptions {
    std::string uName;
    std::string vName;
    std::string units;
};

} // namespace driftmap
