include(target_names.cmake)

# Makes a test of the program in `source`, linked with nothing but `library`.
function(pathscope_api_test name source library)
    cmake_parse_arguments(PARSE_ARGV 3 arg "RECORDER_OFF" "" "")
    set(target pathscope_api_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE ${library})
    pathscope_test_options(${target})
    if(arg_RECORDER_OFF)
        target_compile_definitions(${target} PRIVATE PATHSCOPE_RECORDER_OFF)
    endif()
    add_test(NAME api-${name} COMMAND ${target} ${name}.jsonl)
    add_dependencies(pathscope_api ${target})
endfunction()

add_custom_target(pathscope_api)
pathscope_api_test(grid grid.cpp pathscope::grid)
pathscope_api_test(search search.cpp pathscope::search)
pathscope_api_test(recorder recorder.cpp pathscope::trace)
pathscope_api_test(recorder_off recorder.cpp pathscope::grid RECORDER_OFF)
# pathscope::gl would compile the overlay once more. tests/embedding does that.
pathscope_api_test(overlay overlay.cpp pathscope_gl)
pathscope_api_test(overlay_off overlay.cpp pathscope_gl RECORDER_OFF)
