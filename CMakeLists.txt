cmake_minimum_required(VERSION 3.25)
project(Driftmap VERSION 0.1.0 LANGUAGES C CXX)

include(CheckLanguage)
check_language(CUDA)
find_package(CUDAToolkit 12 QUIET) # older ones lack C++20, and are passed over
include(CMakeDependentOption)
cmake_dependent_option(DRIFTMAP_CUDA "Build the CUDA back end" ON
    "CMAKE_CUDA_COMPILER;CUDAToolkit_FOUND" OFF)
find_package(MPI COMPONENTS C QUIET)
cmake_dependent_option(DRIFTMAP_MPI "Build the module that shares a job between ranks" ON MPI_C_FOUND OFF)
option(DRIFTMAP_FUZZ "Link the fuzzer of the parsers with clang's libFuzzer" OFF)
option(DRIFTMAP_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${DRIFTMAP_WERROR})
# Nothing reads errno or the floating-point flags, and keeping them stops loops from vectorising.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-fno-math-errno;-fno-trapping-math>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
add_compile_definitions(DRIFTMAP_VERSION="${PROJECT_VERSION}" DRIFTMAP_CUDA=$<BOOL:${DRIFTMAP_CUDA}>)

if(DRIFTMAP_CUDA)
    # The driver compiles the sm_75 PTX for cards that are not listed.
    set(CMAKE_CUDA_ARCHITECTURES "75;80-real;90-real" CACHE STRING "GPUs to compile for")
    set(CMAKE_CUDA_STANDARD 20)
    enable_language(CUDA)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # CMake knows this from 3.25.2 on
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
message(STATUS "CUDA back end: ${DRIFTMAP_CUDA}; MPI: ${DRIFTMAP_MPI}")

find_package(CLI11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(GLEW REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGL Test)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(NetCDF REQUIRED IMPORTED_TARGET netcdf)
pkg_check_modules(Reading REQUIRED IMPORTED_TARGET hdf5 libdeflate proj)
find_library(UDUNITS_LIBRARY udunits2 REQUIRED)
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)

foreach(layer model io compute render jobs ui cli)
    add_subdirectory(src/${layer})
endforeach()

add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
add_subdirectory(bench)
