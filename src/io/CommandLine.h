// A project as the shell command that computes the same.
#pragma once

#include "io/Project.h"

namespace driftmap {

/// For a POSIX shell. `particles` are those of each member and seed, since the default differs by
/// back end.
std::string commandFor(const Project& project, std::int64_t particles);

} // namespace driftmap
