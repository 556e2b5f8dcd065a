add_library(driftmap_test_support STATIC
    support/Backends.cpp support/Basin.cpp support/Drift.cpp support/Fixture.cpp support/Models.cpp support/Pixels.cpp)
target_include_directories(driftmap_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(driftmap_test_support
    PUBLIC driftmap_io driftmap_render Qt6::Test
    PRIVATE PkgConfig::Highway)

find_program(XVFB_RUN xvfb-run)
file(GLOB sources CONFIGURE_DEPENDS */*Test.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE driftmap_test_support)
    set(command $<TARGET_FILE:${name}>)
    if(source MATCHES "/tests/ui/")
        target_link_libraries(${name} PRIVATE driftmap_ui)
        set(command ${XVFB_RUN} -a -s "-screen 0 1920x1080x24" ${command} -platform xcb)
    elseif(source MATCHES "/tests/render/")
        list(APPEND command -platform offscreen)
    elseif(source MATCHES "/tests/cli/")
        add_dependencies(${name} installable)
        target_compile_definitions(${name} PRIVATE DRIFTMAP_MPI=$<BOOL:${DRIFTMAP_MPI}>)
    endif()
    add_test(NAME ${name} COMMAND ${command})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    if(source MATCHES "/tests/ui/")
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display) # xvfb-run races for its number
    endif()
endforeach()

# Other builds only compile it, so that it keeps up with the parsers.
if(DRIFTMAP_FUZZ)
    add_executable(driftmap-fuzz fuzz/Parsers.cpp)
    target_link_options(driftmap-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(driftmap-fuzz OBJECT fuzz/Parsers.cpp)
endif()
target_link_libraries(driftmap-fuzz PRIVATE driftmap_options)
