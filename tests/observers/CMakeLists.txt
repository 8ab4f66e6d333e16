# Programs that watch Debian's Detour and libtcod from outside, and print their searches as traces.
foreach(library Recast Detour tcod)
    find_library(PATHSCOPE_${library}_LIBRARY ${library} REQUIRED)
endforeach()
foreach(name detour libtcod)
    add_executable(pathscope_observe_${name} observe_${name}.cpp)
    target_compile_features(pathscope_observe_${name} PRIVATE cxx_std_20)
    target_compile_options(pathscope_observe_${name} PRIVATE -O0 -Wall -Wextra)
endforeach()
target_link_libraries(pathscope_observe_detour PRIVATE ${PATHSCOPE_Recast_LIBRARY} ${PATHSCOPE_Detour_LIBRARY})
target_link_libraries(pathscope_observe_libtcod PRIVATE ${PATHSCOPE_tcod_LIBRARY})

# Games that record the same libraries through the adapters, built as strictly as an engine would.
foreach(name detour libtcod)
    add_executable(pathscope_record_${name} record_${name}.cpp)
    target_include_directories(pathscope_record_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src/recorders")
    target_compile_options(pathscope_record_${name} PRIVATE -O0 -Wall -Wextra -Wshadow -Wundef -Werror -fno-rtti)
endforeach()
# libtcod's own headers throw.
target_compile_options(pathscope_record_detour PRIVATE -fno-exceptions)
set_target_properties(pathscope_record_detour PROPERTIES CXX_STANDARD 20)
set_target_properties(pathscope_record_libtcod PROPERTIES CXX_STANDARD 17)
target_link_libraries(pathscope_record_detour PRIVATE ${PATHSCOPE_Recast_LIBRARY} ${PATHSCOPE_Detour_LIBRARY} pthread)
target_link_libraries(pathscope_record_libtcod PRIVATE ${PATHSCOPE_tcod_LIBRARY} pthread)
