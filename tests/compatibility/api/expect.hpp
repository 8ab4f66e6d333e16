#pragma once

// The programs in this folder use the public headers as the docs tell a game to.

#include <cstdio>
#include <cstdlib>

/// Ends the program with a failure if the condition is false.
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void expect(bool holds, const char* condition, const char* file, int line) {
    if (holds) return;
    std::printf("%s:%d: expected %s\n", file, line, condition);
    std::exit(EXIT_FAILURE);
}
