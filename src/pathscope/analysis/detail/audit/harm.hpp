#pragma once

#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include <cstdint>
#include <string>

namespace pathscope::detail {

/// "1 search", or "2 searches".
std::string searchesIn(std::uint64_t count);

/// What was wrong with the answers of some searches.
struct Harm {
    std::uint64_t missedRoutes = 0;
    std::uint64_t badPaths = 0;
    std::uint64_t longPaths = 0;
    /// In percent.
    double totalExcess = 0;
    double largestExcess = 0;
    /// The number of the search with the largest excess.
    std::uint64_t longest = 0;

    static Harm of(const Audit& audit, std::uint64_t number);
    Harm& operator+=(const Harm& other);
    /// A sentence without its period, or nothing if no answer was wrong.
    std::string describe() const;
};

} // namespace pathscope::detail
