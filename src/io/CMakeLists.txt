add_library(driftmap_io STATIC
    BoxReader.cpp DataFiles.cpp Dataset.cpp DemoSea.cpp Drifters.cpp FieldReader.cpp Part.cpp Record.cpp
    CommandLine.cpp Project.cpp ProjectFormat.cpp Scalars.cpp Shapes.cpp Shorelines.cpp Survey.cpp
    VerticalReader.cpp conventions/Terrain.cpp
    conventions/Layout.cpp conventions/Levels.cpp conventions/Mask.cpp conventions/Members.cpp
    conventions/Quantities.cpp conventions/Times.cpp conventions/Units.cpp conventions/ZeroLand.cpp
    grids/Axes.cpp grids/GridMapping.cpp grids/Horizontal.cpp grids/Meshing.cpp grids/Points.cpp
    grids/Stagger.cpp
    netcdf/ChunkReader.cpp netcdf/ClassicSize.cpp netcdf/Header.cpp netcdf/InputFile.cpp
    netcdf/OutputFile.cpp netcdf/Packing.cpp netcdf/PlainReader.cpp netcdf/Thread.cpp
    output/Coordinates.cpp output/DemoFile.cpp output/FeatureFiles.cpp output/ForecastFile.cpp
    output/PendingFiles.cpp output/PositionsFile.cpp output/Provenance.cpp output/Tables.cpp
    output/TracksFile.cpp output/LabFile.cpp
    text/Dates.cpp text/GeoJson.cpp text/Table.cpp text/TextFile.cpp)
target_link_libraries(driftmap_io
    PUBLIC driftmap_model nlohmann_json::nlohmann_json PkgConfig::NetCDF
    PRIVATE PkgConfig::Clipper Qt6::Core PkgConfig::Reading TBB::tbb ${UDUNITS_LIBRARY})
