// How a frame's map and particles get from the back end to OpenGL.
#pragma once

#include <string_view>

namespace driftmap {

enum class TransferPath {
    Upload,     ///< they were computed on the host
    Interop,    ///< CUDA writes the GL objects
    ThroughHost ///< GL runs on another device than CUDA
};

constexpr std::string_view nameOf(TransferPath path) {
    return path == TransferPath::Upload    ? "upload to OpenGL"
           : path == TransferPath::Interop ? "CUDA-OpenGL interop"
                                           : "copy through the host";
}

} // namespace driftmap
