// The exceptions that cross layers. Each is caught once, at the boundary of a job.
#pragma once

#include <stdexcept>

namespace driftmap {

/// Something the user gave is wrong. The message names the cause and the remedy.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The job is sound, but does not fit in host or device memory.
class OutOfMemory : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An output could not be written to the end.
class WriteFailure : public std::runtime_error {
public:
    explicit WriteFailure(const std::string& name, const std::string& detail = "")
        : std::runtime_error(name + " could not be written" +
                             (detail.empty() ? "" : " (" + detail + ")") +
                             ". Check that the disk has room.") {}
};

} // namespace driftmap
