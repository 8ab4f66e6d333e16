#pragma once

#include "pathscope/analysis/detail/audit/readings/reading.hpp"
#include "pathscope/analysis/detail/audit/replay/search_history.hpp"
#include "pathscope/analysis/detail/findings/finding.hpp"
#include <bitset>
#include <string>
#include <vector>

namespace pathscope::detail {

/// How many kinds of finding the audit checks each search for.
inline constexpr std::size_t kCheckCount = static_cast<std::size_t>(FindingKind::LongerPath) + 1;

std::vector<std::string_view> namesOf(const std::vector<FindingKind>& kinds);

/// What to change for a symptom whose cause is not known.
std::string_view usualFixOf(FindingKind kind);

/// One occurrence of a fault. Its cell is in the trace's own numbers.
struct Sighting {
    Step step;
    Cell cell;
    std::string message;
    std::optional<double> expected = {};
    std::optional<double> actual = {};
};

/// Groups the symptoms of one search by kind, and ignores those that do not apply to it.
class FaultLog {
public:
    FaultLog(const RecordedSearch& search, const SearchHistory& history, StepRules steps);

    bool checks(FindingKind kind) const { return !skipped_[static_cast<std::size_t>(kind)]; }
    void skip(FindingKind kind) { skipped_.set(static_cast<std::size_t>(kind)); }
    void include(FindingKind kind) { skipped_.reset(static_cast<std::size_t>(kind)); }
    /// Makes this kind advice, whether it has been reported yet or not.
    void tolerate(FindingKind kind);
    std::vector<FindingKind> skipped() const;

    /// `describe` gives a Sighting, and is called only for the first error or advice of its kind.
    /// Returns whether the fault counts.
    template <class Describe>
    bool report(FindingKind kind, Severity severity, const Describe& describe) {
        if (!checks(kind)) return false;
        if (tolerated_[static_cast<std::size_t>(kind)]) severity = Severity::Advice;
        Finding* kept = find(kind);
        if (kept != nullptr && severity >= kept->severity)
            ++kept->evidence->count;
        else
            keep(kind, severity, describe());
        return true;
    }
    template <class Describe> bool error(FindingKind kind, const Describe& describe) {
        return report(kind, Severity::Error, describe);
    }

    /// The finding of this kind, or null.
    Finding* find(FindingKind kind);
    std::uint64_t count(FindingKind kind) const;
    bool hasError(FindingKind kind) const { return detail::hasError(findings, kind); }
    bool hasErrors() const { return detail::hasErrors(findings); }
    /// Makes a finding that has the kind's usual headline and fix.
    Finding findingOf(FindingKind kind, Severity severity, Sighting sighting) const;

    std::vector<Finding> findings;

private:
    void keep(FindingKind kind, Severity severity, Sighting sighting);

    Coordinates coordinates_;
    std::bitset<64> skipped_;
    std::bitset<64> tolerated_;
};

} // namespace pathscope::detail
