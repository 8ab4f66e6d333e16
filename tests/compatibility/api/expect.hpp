#pragma once

// The programs in this folder use the public headers as a game written for release 0.1.0 does.
// They must go on compiling and passing unchanged, so add to them but do not adapt them.

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

/// Ends the program with a failure if the condition is false.
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void expect(bool holds, const char* condition, const char* file, int line) {
    if (holds) return;
    std::printf("%s:%d: expected %s\n", file, line, condition);
    std::exit(EXIT_FAILURE);
}

/// Returns whether the values of an enum are 0, 1, 2 and so on, as a game may have stored them.
template <class Enum> constexpr bool countFromZero(std::initializer_list<Enum> values) {
    int next = 0;
    for (const Enum value : values)
        if (static_cast<int>(value) != next++) return false;
    return sizeof(Enum) == 1;
}
