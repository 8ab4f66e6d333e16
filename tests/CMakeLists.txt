if(NOT TARGET doctest::doctest)
    find_package(doctest REQUIRED)
endif()

function(pathscope_test_options target)
    pathscope_compile_options(${target})
    if(NOT MSVC)
        # The code under test is optimized; optimizing its checks would only double the build time.
        target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
    endif()
endfunction()

add_library(pathscope_test_main OBJECT support/main.cpp)
target_link_libraries(pathscope_test_main PUBLIC doctest::doctest)
pathscope_test_options(pathscope_test_main)

if(NOT EMSCRIPTEN)
    add_subdirectory(threads)
endif()
if(NOT PATHSCOPE_BUILD_APP)
    return()
endif()
# The rest needs a POSIX shell and Xvfb.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(ports)
    return()
endif()

# Nothing builds this. It lets the linter read the browser's files, which are plain C++.
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ../src/*.cpp)
list(FILTER web_sources INCLUDE REGEX "/web/")
add_library(pathscope_web_for_lint OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_link_libraries(pathscope_web_for_lint PRIVATE pathscope_window)
target_compile_definitions(pathscope_web_for_lint PRIVATE PATHSCOPE_SLICED_TASKS)
pathscope_compile_options(pathscope_web_for_lint)

add_subdirectory(examples)
add_subdirectory(observers)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS
    app/*.cpp compatibility/*_test.cpp pathscope/*.cpp support/*.cpp)
list(FILTER test_sources EXCLUDE REGEX "/support/main\\.cpp$")
add_executable(pathscope_tests ${test_sources})
target_include_directories(pathscope_tests PRIVATE .)
target_link_libraries(pathscope_tests PRIVATE pathscope_cli pathscope_test_main)
# A test compiles exported code against the library as it has been built here.
set(compile_host "${CMAKE_CXX_COMPILER} -std=c++20 -Wall -Wextra -Werror -I'${PROJECT_SOURCE_DIR}/src' host.cpp -o host")
foreach(layer search grid base)
    string(APPEND compile_host " '$<TARGET_FILE:pathscope_${layer}>'")
endforeach()
if(PATHSCOPE_SANITIZE)
    string(APPEND compile_host " -fsanitize=address,undefined")
    target_compile_definitions(pathscope_tests PRIVATE PATHSCOPE_FEWER_SEEDS)
endif()
target_compile_definitions(pathscope_tests PRIVATE PATHSCOPE_COMPILE_HOST="${compile_host}"
    PATHSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PATHSCOPE_PROGRAM="$<TARGET_FILE:pathscope>"
    PATHSCOPE_SIEGE="$<TARGET_FILE:pathscope_siege>" PATHSCOPE_OBSERVERS="$<TARGET_FILE_DIR:pathscope_observe_detour>")
pathscope_test_options(pathscope_tests)
add_dependencies(pathscope_tests pathscope pathscope_siege pathscope_observe_detour pathscope_observe_libtcod
    pathscope_record_detour pathscope_record_libtcod)

foreach(suite grid search trace analysis workbench overlay formats cli monkey compatibility)
    add_test(NAME ${suite} COMMAND pathscope_tests --test-suite=${suite})
endforeach()

add_test(NAME public-data COMMAND pathscope_tests --test-suite=public-data)
set_tests_properties(public-data PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

find_program(PATHSCOPE_XVFB_RUN xvfb-run)
if(PATHSCOPE_XVFB_RUN)
    add_test(NAME window COMMAND "${PATHSCOPE_XVFB_RUN}" --auto-servernum
        "--server-args=-screen 0 1920x1200x24 -noreset" $<TARGET_FILE:pathscope_tests> --test-suite=window)
    # Mesa keeps memory until the process ends, after its code has been unloaded.
    set_tests_properties(window PROPERTIES TIMEOUT 600 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

find_package(Boost QUIET)
if(Boost_FOUND)
    file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
    add_executable(pathscope_benchmark ${benchmark_sources})
    set_source_files_properties(benchmarks/allocation_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(pathscope_benchmark PRIVATE .)
    target_link_libraries(pathscope_benchmark PRIVATE pathscope_check pathscope_overlay Boost::boost fmt::fmt)
    target_compile_definitions(pathscope_benchmark PRIVATE PATHSCOPE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    pathscope_compile_options(pathscope_benchmark)
endif()

add_subdirectory(compatibility/api)
add_subdirectory(fuzz)
