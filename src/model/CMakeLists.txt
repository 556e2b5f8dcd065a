add_library(driftmap_model STATIC
    AtDepth.cpp DepthPlan.cpp Levels.cpp Chains.cpp Experiment.cpp Paths.cpp Calendar.cpp Captions.cpp FieldSource.cpp Findings.cpp Geography.cpp Grid.cpp Lagged.cpp Maps.cpp
    Mesh.cpp Outline.cpp Plan.cpp Projection.cpp Results.cpp Scenario.cpp Shape.cpp Style.cpp
    TaskThread.cpp Text.cpp TimeAxis.cpp View.cpp)
target_include_directories(driftmap_model PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(driftmap_model PUBLIC fmt::fmt Threads::Threads)
