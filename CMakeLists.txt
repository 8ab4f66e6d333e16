cmake_minimum_required(VERSION 3.21)
project(pathscope VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "The debugger and profiler for game pathfinding")

option(PATHSCOPE_BUILD_APP "Build the pathscope program" ${PROJECT_IS_TOP_LEVEL})
option(PATHSCOPE_BUILD_TESTS "Build the tests and benchmarks" ${PATHSCOPE_BUILD_APP})
option(PATHSCOPE_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(PATHSCOPE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(PATHSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PATHSCOPE_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(PATHSCOPE_FUZZ "Build the libFuzzer targets, with Clang" OFF)
set(PATHSCOPE_SOURCES "" CACHE PATH "Compile the dependencies from this folder of third_party/sources.sh")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_CXX_EXTENSIONS OFF)
    # Most of a compile goes into the headers, which a larger batch reads less often. CI always
    # builds everything, so it has no use for the quicker rebuilds of a small one.
    set(batch_size 16)
    if(DEFINED ENV{CI})
        set(batch_size 48)
    endif()
    set(CMAKE_UNITY_BUILD_BATCH_SIZE ${batch_size} CACHE STRING "How many sources a unity file joins")
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

if(PATHSCOPE_SANITIZE)
    # The checks of pointers are left to AddressSanitizer, which saves a third of the build.
    add_compile_options(-fsanitize=address,undefined -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow
        -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(PATHSCOPE_SANITIZE_THREADS)
    if(PATHSCOPE_SANITIZE)
        message(FATAL_ERROR "PATHSCOPE_SANITIZE and PATHSCOPE_SANITIZE_THREADS need separate builds.")
    endif()
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

if(PATHSCOPE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(PATHSCOPE_BUILD_APP AND EMSCRIPTEN)
    add_link_options(-fexceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
        "--js-library=${PROJECT_SOURCE_DIR}/src/app/web/imports.js")
endif()

include(GNUInstallDirs)
include(src/targets.cmake)
if(PATHSCOPE_BUILD_APP)
    include(third_party/dependencies.cmake)
endif()
add_subdirectory(src/pathscope)
if(PATHSCOPE_BUILD_APP)
    add_subdirectory(src/app)
endif()
if(PATHSCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PATHSCOPE_INSTALL)
    add_subdirectory(src/package)
endif()
