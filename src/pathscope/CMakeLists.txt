function(pathscope_library_layer name)
    pathscope_layer(${ARGV})
    if(PATHSCOPE_BUILD_APP AND EMSCRIPTEN)
        return()
    endif()
    set_target_properties(pathscope_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Otherwise position-independent code keeps GCC from inlining within the library.
        target_compile_options(pathscope_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

pathscope_library_layer(base)
pathscope_library_layer(grid USES base)
pathscope_library_layer(search USES grid)
if(PATHSCOPE_BUILD_APP AND EMSCRIPTEN)
    target_compile_definitions(pathscope_base PUBLIC PATHSCOPE_SLICED_TASKS)
    # The rest of the page is built for size.
    target_compile_options(pathscope_search PRIVATE -O2)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(pathscope_base PUBLIC Threads::Threads)
endif()
pathscope_library_layer(trace USES search)
pathscope_library_layer(analysis USES trace)
pathscope_library_layer(workbench USES analysis)

foreach(name base grid search trace analysis workbench)
    add_library(pathscope::${name} ALIAS pathscope_${name})
endforeach()

# A game gets the overlay as source, which its own target compiles against its own Dear ImGui.
# `text` is added to that one file.
function(pathscope_hosted_layer name uses text)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" "${name}/*.cpp")
    list(TRANSFORM sources REPLACE ".+" "#include <\\0>")
    list(JOIN sources "\n" includes)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/hosted/pathscope_${name}.cpp")
    if(name STREQUAL "gl")
        # An OpenGL loader may include <windows.h>.
        set(first "#include <pathscope/gl/detail/gl_api.hpp>\n")
    endif()
    # So may the game's precompiled header or unity file, and its macros would replace these names.
    set(macros min max near far)
    list(TRANSFORM macros REPLACE ".+" "#pragma push_macro(\"\\0\")\n#undef \\0\n" OUTPUT_VARIABLE hide)
    list(TRANSFORM macros REPLACE ".+" "#pragma pop_macro(\"\\0\")\n" OUTPUT_VARIABLE restore)
    string(CONCAT content ${first} ${hide} "${includes}\n" ${restore})
    file(CONFIGURE OUTPUT "${file}" CONTENT "@content@@text@" @ONLY)

    set(target pathscope_hosted_${name})
    add_library(${target} INTERFACE)
    add_library(pathscope::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(${target} INTERFACE ${uses})
    target_sources(${target} INTERFACE "$<BUILD_INTERFACE:${file}>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/pathscope/hosted/pathscope_${name}.cpp>")
endfunction()

set(shaders "")
foreach(stage Vertex:vert Fragment:frag)
    string(REGEX MATCH "(.*):(.*)" stage "${stage}")
    set(shader "${PROJECT_SOURCE_DIR}/shaders/cells.${CMAKE_MATCH_2}")
    pathscope_embedding_source(source pathscope::detail::cells${CMAKE_MATCH_1}Shader "${shader}")
    string(APPEND shaders "${source}")
endforeach()
pathscope_hosted_layer(overlay pathscope_workbench "")
pathscope_hosted_layer(gl pathscope_hosted_overlay "${shaders}")
target_compile_options(pathscope_hosted_overlay INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)

if(PATHSCOPE_BUILD_APP)
    pathscope_library_layer(overlay USES workbench)
    target_link_libraries(pathscope_overlay PUBLIC third_party::imgui)

    pathscope_library_layer(gl USES overlay)
    target_link_libraries(pathscope_gl PUBLIC third_party::glad)
    pathscope_embed(pathscope_gl pathscope::detail::cellsVertexShader
        "${PROJECT_SOURCE_DIR}/shaders/cells.vert")
    pathscope_embed(pathscope_gl pathscope::detail::cellsFragmentShader
        "${PROJECT_SOURCE_DIR}/shaders/cells.frag")
endif()
