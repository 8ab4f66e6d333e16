# Cuts the fonts down to the characters that fonts.cpp loads, which is a fifth of their size.

set(loader "${PROJECT_SOURCE_DIR}/src/app/window/platform/fonts.cpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${loader}")
file(READ "${loader}" source)
string(REGEX MATCH "kAllGlyphs = {[^}]*}" table "${source}")
string(REGEX MATCHALL "0x[0-9A-F]+,[ \n]*0x[0-9A-F]+" ranges "${table}")
if(NOT ranges)
    message(FATAL_ERROR "${loader} has no table kAllGlyphs of hexadecimal ranges.")
endif()
list(TRANSFORM ranges REPLACE "0x(.*),[ \n]*0x(.*)" "\\1-\\2")
list(JOIN ranges "," ranges)

find_program(PATHSCOPE_HB_SUBSET hb-subset REQUIRED)
foreach(font PATHSCOPE_FONT_REGULAR PATHSCOPE_FONT_SEMIBOLD)
    cmake_path(GET ${font} FILENAME name)
    # Dear ImGui reads neither hints nor the tables for layout. The names hold the font's license.
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${PATHSCOPE_HB_SUBSET}" "${${font}}" "--unicodes=${ranges}"
        --no-hinting --desubroutinize --layout-features= --drop-tables+=GDEF,GPOS,GSUB --name-IDs=*
        "--output-file=${CMAKE_CURRENT_BINARY_DIR}/new-${name}")
    # A font that is written again would have CMake configure again.
    set(${font} "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(COPY_FILE "${CMAKE_CURRENT_BINARY_DIR}/new-${name}" "${${font}}" ONLY_IF_DIFFERENT)
endforeach()
