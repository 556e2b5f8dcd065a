add_executable(driftmap-bench AnalysisBench.cpp FileBench.cpp KernelBench.cpp LabBench.cpp
    Process.cpp Seas.cpp WideBench.cpp WindowBench.cpp main.cpp)
target_include_directories(driftmap-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(driftmap-bench PRIVATE driftmap_ui Qt6::Test CLI11::CLI11)
add_dependencies(driftmap-bench driftmap)
if(DRIFTMAP_CUDA)
    target_sources(driftmap-bench PRIVATE TextureBaseline.cu)
endif()
