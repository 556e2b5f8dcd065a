add_library(driftmap_ui STATIC
    DataPanel.cpp Document.cpp FileActions.cpp MainWindow.cpp MapView.cpp MessageBar.cpp
    OpenDialog.cpp ScenarioPanel.cpp StatusLine.cpp Timeline.cpp)
set_target_properties(driftmap_ui PROPERTIES AUTOMOC ON)
target_link_libraries(driftmap_ui PUBLIC driftmap_io driftmap_render Qt6::Widgets Qt6::OpenGL)
qt_add_resources(driftmap_ui resources BASE ${PROJECT_SOURCE_DIR} PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/driftmap.png)
