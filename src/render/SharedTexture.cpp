#include "render/SharedTexture.h"

#if DRIFTMAP_CUDA
#include "compute/cuda/Launches.h"

#include <cuda_gl_interop.h>
#endif

namespace driftmap {

#if DRIFTMAP_CUDA

void SharedTexture::Unregister::operator()(cudaGraphicsResource* resource) const {
    cudaGraphicsUnregisterResource(resource);
}

bool SharedTexture::writeOnDevice(const std::byte* texels, std::size_t texelBytes,
                                  const std::vector<SharePyramid::Level>& levels) {
    cudaGraphicsResource* resource = m_resource.get();
    if (resource == nullptr) {
        if (cudaGraphicsGLRegisterImage(&resource, m_texture->name(), GL_TEXTURE_2D,
                                        cudaGraphicsRegisterFlagsWriteDiscard) != cudaSuccess) {
            cudaGetLastError();
            return false;
        }
        m_resource.reset(resource);
    }
    check(cudaGraphicsMapResources(1, &resource, cudaStreamPerThread));
    const auto unmap = [](cudaGraphicsResource* mapped) {
        cudaGraphicsUnmapResources(1, &mapped, cudaStreamPerThread);
        cudaStreamSynchronize(cudaStreamPerThread); // the source may be freed once this returns
    };
    const std::unique_ptr<cudaGraphicsResource, decltype(unmap)> mapping(resource);
    for (unsigned index = 0; index < levels.size(); ++index) {
        const SharePyramid::Level& level = levels[index];
        const std::size_t rowBytes = level.width * texelBytes;
        cudaArray_t array = nullptr;
        check(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, index));
        check(cudaMemcpy2DToArrayAsync(array, 0, 0, texels + level.offset * texelBytes, rowBytes,
                                       rowBytes, level.height, cudaMemcpyDeviceToDevice,
                                       cudaStreamPerThread));
    }
    return true;
}

#else

void SharedTexture::Unregister::operator()(cudaGraphicsResource*) const {}

bool SharedTexture::writeOnDevice(const std::byte*, std::size_t,
                                  const std::vector<SharePyramid::Level>&) {
    return false;
}

#endif

void SharedTexture::create(const std::vector<SharePyramid::Level>& levels) {
    m_resource.reset();
    m_texture.emplace();
    for (int index = 0; index < std::ssize(levels); ++index)
        m_texture->define(m_format, {levels[index].width, levels[index].height}, nullptr, index);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(levels.size() - 1));
    if (levels.size() > 1) {
        m_texture->setSampling(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_BORDER,
                               GL_CLAMP_TO_BORDER);
        if (GLEW_EXT_texture_filter_anisotropic == GL_TRUE)
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 4);
    }
    m_size = {levels.front().width, levels.front().height};
}

void SharedTexture::write(Backend& backend, const std::byte* texels, std::size_t texelBytes,
                          const std::vector<SharePyramid::Level>& levels) {
    if (m_size != glm::ivec2(levels.front().width, levels.front().height))
        create(levels);
    std::vector<std::byte> copy;
    if (!backend.usesDeviceMemory()) {
        m_path = TransferPath::Upload;
    } else if (m_path != TransferPath::ThroughHost && writeOnDevice(texels, texelBytes, levels)) {
        m_path = TransferPath::Interop;
        return;
    } else {
        m_path = TransferPath::ThroughHost;
        const SharePyramid::Level& last = levels.back();
        copy.resize((last.offset + static_cast<std::size_t>(last.width) * last.height) *
                    texelBytes);
        backend.download(copy.data(), texels, copy.size());
        texels = copy.data();
    }
    glBindTexture(GL_TEXTURE_2D, m_texture->name());
    for (int index = 0; index < std::ssize(levels); ++index)
        glTexSubImage2D(GL_TEXTURE_2D, index, 0, 0, levels[index].width, levels[index].height,
                        m_format.channels, m_format.type,
                        texels + levels[index].offset * texelBytes);
}

} // namespace driftmap
