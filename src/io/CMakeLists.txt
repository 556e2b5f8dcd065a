add_library(driftmap_io STATIC
    ComponentReader.cpp DataFiles.cpp Dataset.cpp DemoSea.cpp Part.cpp Record.cpp Survey.cpp
    conventions/Horizontal.cpp conventions/Layout.cpp conventions/Levels.cpp
    conventions/Quantities.cpp conventions/Times.cpp conventions/Units.cpp conventions/ZeroLand.cpp
    netcdf/ClassicSize.cpp netcdf/Header.cpp netcdf/InputFile.cpp netcdf/OutputFile.cpp
    netcdf/Packing.cpp netcdf/Thread.cpp
    output/Coordinates.cpp output/DemoFile.cpp output/ForecastFile.cpp output/PendingFiles.cpp
    output/PositionsFile.cpp output/Provenance.cpp)
target_link_libraries(driftmap_io
    PUBLIC driftmap_model PkgConfig::NetCDF
    PRIVATE nlohmann_json::nlohmann_json TBB::tbb ${UDUNITS_LIBRARY})
