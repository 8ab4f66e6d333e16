#pragma once

#include "pathscope/search/detail/options/settings.hpp"

namespace pathscope::detail {

enum class Severity : std::uint8_t { Error, Advice };

constexpr std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "advice";
}

/// Sets everything that is needed for a shortest path.
struct Fix {
    std::string label;
    std::string help;
    Settings settings;
    std::optional<Cell> goal = {};
};

struct Finding {
    /// As JSON names it.
    std::string_view kind;
    Severity severity;
    std::string headline;
    std::string message;
    std::optional<Cell> cell = {};
    std::vector<Fix> fixes = {};
};

} // namespace pathscope::detail
