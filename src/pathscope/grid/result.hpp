// Result lives in the base layer. Programs may include it by either path.
#pragma once

#include "pathscope/base/result.hpp"
