function(pathscope_library_layer name)
    pathscope_layer(${ARGV})
    add_library(pathscope::${name} ALIAS pathscope_${name})
    set_target_properties(pathscope_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Otherwise position-independent code keeps GCC from inlining within the library.
        target_compile_options(pathscope_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

find_package(Threads REQUIRED)

pathscope_library_layer(grid)
target_link_libraries(pathscope_grid PUBLIC Threads::Threads)
pathscope_library_layer(search USES grid)
pathscope_library_layer(trace USES search)
pathscope_library_layer(analysis USES trace)
pathscope_library_layer(workbench USES analysis)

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
