add_executable(driftmap
    DemoCommand.cpp InfoCommand.cpp Options.cpp RunCommand.cpp Terminal.cpp WindowCommand.cpp main.cpp)
target_link_libraries(driftmap PRIVATE driftmap_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
