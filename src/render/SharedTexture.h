// A float texture that takes its texels from a back end's memory.
#pragma once

#include "compute/Census.h"
#include "render/Gl.h"
#include "render/TransferPath.h"

#include <optional>

struct cudaGraphicsResource;

namespace driftmap {

/// CUDA writes it directly where the driver lets the two share it. Otherwise, and for the CPU back
/// end, the texels go by way of the host.
class SharedTexture {
public:
    explicit SharedTexture(Texture::Format format) : m_format(format) {}

    /// `levels` count in texels of `buffer`, which must be complete.
    template <class Texel>
    void write(const Buffer<Texel>& buffer, const std::vector<SharePyramid::Level>& levels) {
        write(buffer.backend(), reinterpret_cast<const std::byte*>(buffer.data()), sizeof(Texel),
              levels);
    }

    const Texture& texture() const { return *m_texture; }
    TransferPath path() const { return m_path; }

private:
    struct Unregister {
        void operator()(cudaGraphicsResource* resource) const;
    };

    void write(Backend& backend, const std::byte* texels, std::size_t texelBytes,
               const std::vector<SharePyramid::Level>& levels);
    void create(const std::vector<SharePyramid::Level>& levels);
    bool writeOnDevice(const std::byte* texels, std::size_t texelBytes,
                       const std::vector<SharePyramid::Level>& levels);

    Texture::Format m_format;
    glm::ivec2 m_size{0};
    TransferPath m_path = TransferPath::Upload;
    std::optional<Texture> m_texture;
    std::unique_ptr<cudaGraphicsResource, Unregister> m_resource; // goes before the texture
};

} // namespace driftmap
