# The functions that pathscope's targets are made with.

# A folder with one of these names is built only for the platforms that it stands for.
set(platform_folders desktop posix unix web windows)
if(PATHSCOPE_BUILD_APP AND EMSCRIPTEN)
    list(REMOVE_ITEM platform_folders web posix)
elseif(WIN32)
    list(REMOVE_ITEM platform_folders desktop windows)
else()
    list(REMOVE_ITEM platform_folders desktop posix unix)
endif()
list(JOIN platform_folders "|" PATHSCOPE_OTHER_PLATFORMS)

function(pathscope_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /fp:precise /bigobj /Zc:preprocessor)
    else()
        # A fused multiply-add rounds differently, and a run must repeat on every compiler.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 _CRT_SECURE_NO_WARNINGS)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # It reports libstdc++ 12's own use of a deprecated function, in every stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
    if(PATHSCOPE_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    endif()
endfunction()

# Makes the folder `name` the library pathscope_<name>, and stops the build if it includes a
# folder that is not among those that it USES, directly or through them.
function(pathscope_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    set(target pathscope_${name})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${name}/*.cpp" "${name}/*.hpp")
    list(FILTER files EXCLUDE REGEX "/main\\.cpp$|/(${PATHSCOPE_OTHER_PLATFORMS})/")
    add_library(${target} STATIC ${files})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    pathscope_compile_options(${target})

    # The outer layers take most of the time to compile, and gain little from the last of it.
    if(PROJECT_IS_TOP_LEVEL AND NOT MSVC AND NOT name MATCHES "^(base|grid|search|trace)$")
        set(flags $<$<CONFIG:Release>:-O2>)
        if(PATHSCOPE_OUTER_FLAGS)
            set(flags ${PATHSCOPE_OUTER_FLAGS})
        elseif(name MATCHES "^(window|cli)$")
            set(flags $<$<CONFIG:Release>:-O1>)
        endif()
        target_compile_options(${target} PRIVATE ${flags})
    endif()

    set(allowed ${name})
    foreach(used IN LISTS arg_USES)
        target_link_libraries(${target} PUBLIC pathscope_${used})
        get_target_property(through pathscope_${used} PATHSCOPE_LAYERS)
        list(APPEND allowed ${through})
    endforeach()
    set_target_properties(${target} PROPERTIES PATHSCOPE_LAYERS "${allowed}" EXPORT_NAME ${name})

    list(JOIN allowed "|" allowed)
    foreach(file IN LISTS files)
        file(STRINGS "${file}" includes REGEX "^#include \"")
        list(FILTER includes EXCLUDE REGEX "\"(pathscope|app)/(${allowed})/")
        if(name STREQUAL "trace")
            # The library's recorder shares code with the one that is a single header.
            list(FILTER includes EXCLUDE REGEX "\"recorders/")
        endif()
        if(includes)
            message(FATAL_ERROR "${file} may not use ${includes}")
        endif()
    endforeach()
endfunction()

# Sets `result` to the C++ of `std::span<const unsigned char> <function>()`, which returns the bytes
# of a file.
function(pathscope_embedding_source result function file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REGEX MATCH "(.*)::(.*)" parts "${function}")
    set(${result} "#include <span>
namespace ${CMAKE_MATCH_1} {
std::span<const unsigned char> ${CMAKE_MATCH_2}() {
    static const unsigned char bytes[] = {${bytes}};
    return bytes;
}
}
" PARENT_SCOPE)
endfunction()

function(pathscope_embed target function file)
    string(MAKE_C_IDENTIFIER "${function}" name)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp")
    pathscope_embedding_source(text ${function} "${file}")
    file(CONFIGURE OUTPUT "${source}" CONTENT "@text@" @ONLY)
    target_sources(${target} PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
