#pragma once

#include "pathscope/analysis/detail/findings/finding.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

#include <bitset>

namespace pathscope::detail {

/// How many kinds of finding the audit checks each search for.
inline constexpr std::size_t kCheckCount = static_cast<std::size_t>(FindingKind::LongerPath) + 1;

std::vector<std::string_view> namesOf(const std::vector<FindingKind>& kinds);

/// One occurrence of a fault. Its cell is in the trace's own numbers.
struct Sighting {
    Step step;
    Cell cell;
    std::string message;
    std::optional<double> expected = {};
    std::optional<double> actual = {};
};

/// Groups the faults of one search, and ignores those that do not apply to it.
class FaultLog {
public:
    explicit FaultLog(const RecordedSearch& search);

    bool checks(FindingKind fault) const { return applies_[static_cast<std::size_t>(fault)]; }
    void skip(FindingKind fault) { applies_.reset(static_cast<std::size_t>(fault)); }
    /// `describe` gives the finding, and is called only for the first error or advice of its kind.
    template <class Describe>
    void report(FindingKind fault, Severity severity, const Describe& describe) {
        if (!checks(fault)) return;
        std::optional<Finding>& kept = findings_[static_cast<std::size_t>(fault)];
        if (kept && severity >= kept->severity)
            ++kept->evidence->count;
        else
            keep(fault, severity, describe());
    }

    bool has(FindingKind fault) const {
        return findings_[static_cast<std::size_t>(fault)].has_value();
    }
    /// Errors first.
    std::vector<Finding> findings() const;

private:
    void keep(FindingKind kind, Severity severity, Sighting sighting);

    Coordinates coordinates_;
    std::bitset<kCheckCount> applies_;
    std::array<std::optional<Finding>, kCheckCount> findings_;
};

/// Whether `a` is above `b` by more than 32-bit floats, printed with 7 digits, can be off.
inline bool clearlyAbove(double a, double b, double size = 0) {
    return a - b > 2e-6 * std::max({std::abs(a), std::abs(b), size});
}

} // namespace pathscope::detail
