add_library(pathscope_fuzz_parsers OBJECT parsers.cpp)
target_link_libraries(pathscope_fuzz_parsers PUBLIC pathscope_formats)
pathscope_compile_options(pathscope_fuzz_parsers)
if(NOT PATHSCOPE_FUZZ)
    return()
endif()

foreach(parser text movingai scenario image tmx tiled_json ldtk obj graph scene trace formula)
    file(CONFIGURE OUTPUT ${parser}.cpp CONTENT
        "namespace pathscope::app { extern const char* const kFuzzTarget = \"${parser}\"; }\n")
    add_executable(fuzz_${parser} "${CMAKE_CURRENT_BINARY_DIR}/${parser}.cpp")
    target_link_libraries(fuzz_${parser} PRIVATE pathscope_fuzz_parsers)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
