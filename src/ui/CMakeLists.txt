add_library(driftmap_ui STATIC
    Analyses.cpp BackgroundJob.cpp DataPanel.cpp Document.cpp Exchange.cpp FileActions.cpp
    FileDialogs.cpp MainWindow.cpp MapTools.cpp MapView.cpp MessageBar.cpp OpenDialog.cpp PlotPanel.cpp
    QuestionBar.cpp ScenarioPanel.cpp StatusLine.cpp Timeline.cpp ToolPalette.cpp)
set_target_properties(driftmap_ui PROPERTIES AUTOMOC ON)
target_link_libraries(driftmap_ui PUBLIC driftmap_jobs Qt6::Widgets Qt6::OpenGL)
qt_add_resources(driftmap_ui resources BASE ${PROJECT_SOURCE_DIR} PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/driftmap.png)
