add_library(driftmap_render STATIC
    Canvas.cpp Colours.cpp FigureRenderer.cpp Gl.cpp Graticule.cpp GridGeometry.cpp Labels.cpp Lines.cpp
    MapRenderer.cpp Margins.cpp Pdf.cpp Plots.cpp Scale.cpp Scene.cpp SharedTexture.cpp Strokes.cpp
    Tracer.cpp ChainPlots.cpp LabRenderer.cpp NotePainter.cpp SeaSpace.cpp SectionPlot.cpp Space.cpp Tiles.cpp)
target_link_libraries(driftmap_render
    PUBLIC driftmap_compute Qt6::Gui
    PRIVATE GLEW::GLEW glm::glm OpenGL::EGL OpenGL::OpenGL)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
qt_add_resources(driftmap_render shaders BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${shaders})
