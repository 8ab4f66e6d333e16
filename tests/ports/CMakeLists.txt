# The library's tests that need neither the app nor a shell, for Windows, macOS and the browser.

if(EMSCRIPTEN)
    set(patterns ../pathscope/base/*.cpp ../pathscope/search/pinned_events_test.cpp)
else()
    set(patterns ../pathscope/base/*.cpp ../pathscope/grid/*.cpp ../pathscope/search/*.cpp
        ../pathscope/trace/trace_test.cpp ../pathscope/analysis/navmesh/*.cpp
        ../pathscope/analysis/tuning/*.cpp ../pathscope/analysis/verdict/*.cpp
        ../pathscope/workbench/lessons/*.cpp ../support/random_world.cpp)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
add_executable(pathscope_library_tests ${sources} ../support/random_scene.cpp ../support/reference.cpp)
target_include_directories(pathscope_library_tests PRIVATE ..)
target_link_libraries(pathscope_library_tests PRIVATE pathscope::workbench pathscope_test_main)
pathscope_test_options(pathscope_library_tests)
if(EMSCRIPTEN)
    target_compile_options(pathscope_test_main PUBLIC -fexceptions)
    target_compile_definitions(pathscope_test_main PUBLIC DOCTEST_CONFIG_NO_POSIX_SIGNALS)
    target_link_options(pathscope_library_tests PRIVATE -O1 -sENVIRONMENT=node)
endif()
add_test(NAME library COMMAND pathscope_library_tests)
