add_library(driftmap_compute STATIC
    Backdrop.cpp Census.cpp Cloud.cpp Connectivity.cpp FieldCache.cpp Footprint.cpp ForcingField.cpp
    Forecast.cpp Frame.cpp GridImage.cpp GridTables.cpp HostMemory.cpp LiveForecast.cpp LiveParticles.cpp LiveSession.cpp LiveTransfer.cpp Trails.cpp
    Release.cpp Rises.cpp
    Schedule.cpp Skill.cpp Smoother.cpp Spread.cpp Stretching.cpp Sweep.cpp TileCache.cpp Transfer.cpp
    Water.cpp Soundings.cpp Team.cpp Borrowed.cpp BackendChoice.cpp
    chains/Booms.cpp chains/ChainRun.cpp chains/MaterialLines.cpp chains/Strand.cpp
    lab/Laboratory.cpp lab/TracedFlow.cpp cpu/Laboratory.cpp cpu/Advance.cpp cpu/CpuBackend.cpp cpu/Sparse.cpp)
target_link_libraries(driftmap_compute PUBLIC driftmap_model PRIVATE PkgConfig::Highway TBB::tbb)
target_include_directories(driftmap_compute SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR} ${RANDOM123_INCLUDE_DIR})

# The kernels fuse multiplies and adds only where they say so. A compiler that chose for itself could
# choose differently in two inlined copies, and results would depend on where a run paused.
target_compile_options(driftmap_compute PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--ftz=true;--prec-div=false;--prec-sqrt=false>")

if(DRIFTMAP_CUDA)
    target_sources(driftmap_compute PRIVATE cuda/Advance.cu cuda/CudaBackend.cpp cuda/Libraries.cpp
        cuda/Laboratory.cu cuda/Maps.cu)
    set_property(SOURCE cuda/Libraries.cpp PROPERTY COMPILE_DEFINITIONS
        DRIFTMAP_CUDA_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
    # Linked statically, so the program also starts where there is no driver.
    target_link_libraries(driftmap_compute PUBLIC CUDA::cudart_static)
endif()
