#pragma once

// A host with another loader defines PATHSCOPE_GL_HEADER, for example as <GL/glew.h>.
#ifdef PATHSCOPE_GL_HEADER
#include PATHSCOPE_GL_HEADER
#else
#include <glad/gl.h>
#endif

namespace pathscope::detail {

/// OpenGL ES and WebGL need an extension to filter a texture of floats, so there the shader does
/// it.
#ifdef GL_ES_VERSION_3_0
inline constexpr bool kFiltersFloats = false;
#else
inline constexpr bool kFiltersFloats = true;
#endif

} // namespace pathscope::detail
