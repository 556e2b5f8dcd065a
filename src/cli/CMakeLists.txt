add_executable(driftmap
    AnalysisCommands.cpp DemoCommand.cpp InfoCommand.cpp Options.cpp RunCommand.cpp Session.cpp
    DepthOptions.cpp Lines.cpp SimulateCommand.cpp Terminal.cpp WindowCommand.cpp main.cpp)
target_link_libraries(driftmap PRIVATE driftmap_ui CLI11::CLI11)
