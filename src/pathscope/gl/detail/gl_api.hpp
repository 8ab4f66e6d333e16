#pragma once

// A host with another loader defines PATHSCOPE_GL_HEADER, for example as <GL/glew.h>.
#ifdef PATHSCOPE_GL_HEADER
#include PATHSCOPE_GL_HEADER
#else
#include <glad/gl.h>
#endif
