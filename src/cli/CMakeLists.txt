add_library(driftmap_options STATIC DepthOptions.cpp Options.cpp)
target_link_libraries(driftmap_options PUBLIC driftmap_io Qt6::Gui PRIVATE CLI11::CLI11)

add_executable(driftmap
    AnalysisCommands.cpp DemoCommand.cpp InfoCommand.cpp Lines.cpp Ranks.cpp RunCommand.cpp
    Session.cpp SimulateCommand.cpp Terminal.cpp WindowCommand.cpp main.cpp)
target_link_libraries(driftmap PRIVATE driftmap_options driftmap_ui)

# The module has the same place beside the program in the build tree and once installed.
target_compile_definitions(driftmap PRIVATE DRIFTMAP_MPI_MODULE="../lib/driftmap/mpi.so")
if(DRIFTMAP_MPI)
    add_library(driftmap_mpi MODULE mpi/Job.cpp)
    target_include_directories(driftmap_mpi PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(driftmap_mpi PRIVATE OMPI_SKIP_MPICXX)
    target_link_libraries(driftmap_mpi PRIVATE MPI::MPI_C)
    set_target_properties(driftmap_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/driftmap INSTALL_RPATH_USE_LINK_PATH ON)
    add_dependencies(driftmap driftmap_mpi)
endif()
