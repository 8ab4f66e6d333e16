# Writes the file INPUT as the C++ source OUTPUT. See pathscope_embed in targets.cmake.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
string(REGEX MATCH "(.*)::(.*)" parts "${FUNCTION}")
file(WRITE "${OUTPUT}" "#include <span>
namespace ${CMAKE_MATCH_1} {
std::span<const unsigned char> ${CMAKE_MATCH_2}() {
    static const unsigned char bytes[] = {${bytes}};
    return bytes;
}
}
")
