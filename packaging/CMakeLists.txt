# What `cmake --install` copies, and the Debian packages that CPack makes of it.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATADIR})
set(documents ${share}/doc/driftmap)

add_custom_command(OUTPUT driftmap.1.gz DEPENDS driftmap manual
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual $<TARGET_FILE:driftmap> ${PROJECT_VERSION} driftmap.1.gz)
add_custom_target(installable ALL DEPENDS driftmap.1.gz)

install(TARGETS driftmap DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/driftmap.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES driftmap.desktop DESTINATION ${share}/applications)
install(FILES driftmap.xml DESTINATION ${share}/mime/packages)
install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME driftmap)
install(FILES ../resources/driftmap.png DESTINATION ${share}/icons/hicolor/128x128/apps)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${documents})
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright)
install(DIRECTORY ../docs DESTINATION ${documents})
if(DRIFTMAP_MPI)
    install(TARGETS driftmap_mpi DESTINATION lib/driftmap COMPONENT mpi)
    install(FILES ../LICENSE DESTINATION ${documents}-mpi RENAME copyright COMPONENT mpi)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME driftmap)
set(CPACK_PACKAGE_CONTACT "The Driftmap contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "drift forecasts from ensembles of currents or winds")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# These are what the program loads or reads as it runs, which the linked libraries do not show.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME driftmap)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS
    "qt6-qpa-plugins, libegl-mesa0, libglx-mesa0, libgl1-mesa-dri, fonts-dejavu-core, libudunits2-data, proj-data")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, gmt-gshhg-low")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "driftmap-mpi")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Opens netCDF files of ocean currents or winds, and maps where things drift and\nwith what probability, in a window or from a script. It uses an NVIDIA GPU if\nthere is one, and the CPU if not.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME driftmap-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "driftmap (= ${PROJECT_VERSION}), openmpi-bin")
set(CPACK_DEBIAN_MPI_DESCRIPTION "The module with which the ranks of an Open MPI job share the work of Driftmap.")
include(CPack)
