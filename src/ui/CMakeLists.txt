add_library(driftmap_ui STATIC
    Analyses.cpp BackgroundJob.cpp ComparePanel.cpp DataPanel.cpp Document.cpp Exchange.cpp
    ExportDialog.cpp Feed.cpp FileActions.cpp FileDialogs.cpp Icons.cpp LayerPanel.cpp MainWindow.cpp
    MapTools.cpp MapView.cpp Menus.cpp MessageBar.cpp OpenDialog.cpp PlotPanel.cpp Projects.cpp
    QuestionBar.cpp ScenarioPanel.cpp SeedPanel.cpp StatusLine.cpp Theme.cpp Timeline.cpp ToolPalette.cpp
    DepthRows.cpp LabFeed.cpp LabView.cpp LabWindow.cpp)
set_target_properties(driftmap_ui PROPERTIES AUTOMOC ON)
target_link_libraries(driftmap_ui PUBLIC driftmap_jobs Qt6::Widgets Qt6::OpenGL)
qt_add_resources(driftmap_ui resources BASE ${PROJECT_SOURCE_DIR} PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/driftmap.png)
