#pragma once

#include <span>

namespace pathscope::detail {

// The build embeds these from shaders/.
std::span<const unsigned char> cellsVertexShader();
std::span<const unsigned char> cellsFragmentShader();

} // namespace pathscope::detail
