#pragma once

#include "pathscope/analysis/detail/finding.hpp"
#include "pathscope/trace/detail/recorded_search.hpp"

#include <bitset>

namespace pathscope::detail {

/// Causes come before their effects, and findings are listed in this order.
enum class Fault : std::uint8_t {
    IllegalMove,
    WrongG,
    HChanged,
    WorseUpdate,
    MissedNeighbor,
    MissedImprovement,
    Overestimate,
    Inconsistent,
    ExpandedTwice,
    WrongOrder,
    EarlyStop,
    BrokenPath,
    FalseNoPath,
    LongerPath
};
inline constexpr std::size_t kFaultCount = 14;

struct FaultKind {
    std::string_view name;
    const char* headline;
    const char* usualFix;
};

const FaultKind& kindOf(Fault fault);
std::vector<std::string_view> namesOf(const std::vector<Fault>& faults);

/// The first time that a fault was seen in a search, and how often.
struct AuditFinding {
    Fault fault = Fault::IllegalMove;
    Severity severity = Severity::Error;
    std::string message;
    Step step = 0;
    /// In the trace's own numbers.
    Cell cell;
    std::optional<double> expected = {};
    std::optional<double> actual = {};
    std::uint64_t count = 0;
};

/// Groups the faults of one search, and ignores those that do not apply to it.
class FaultLog {
public:
    explicit FaultLog(const RecordedSearch& search);

    bool checks(Fault fault) const { return applies_[static_cast<std::size_t>(fault)]; }
    void skip(Fault fault) { applies_.reset(static_cast<std::size_t>(fault)); }
    /// `describe` gives the finding, and is called only for the first error or advice of its kind.
    template <class Describe>
    void report(Fault fault, Severity severity, const Describe& describe) {
        if (!checks(fault)) return;
        AuditFinding& kept = findings_[static_cast<std::size_t>(fault)];
        const std::uint64_t count = kept.count + 1;
        if (count == 1 || severity < kept.severity) {
            kept = describe();
            kept.fault = fault;
            kept.severity = severity;
        }
        kept.count = count;
    }
    bool has(Fault fault) const { return findings_[static_cast<std::size_t>(fault)].count > 0; }
    /// Errors first.
    std::vector<AuditFinding> findings() const;

private:
    std::bitset<kFaultCount> applies_;
    std::array<AuditFinding, kFaultCount> findings_;
};

/// For FaultLog::report.
inline AuditFinding findingAt(Step step, Cell cell, std::string message,
                              std::optional<double> expected = {},
                              std::optional<double> actual = {}) {
    return {{}, {}, std::move(message), step, cell, expected, actual};
}

/// Whether `a` is above `b` by more than 32-bit floats, printed with 7 digits, can be off.
inline bool clearlyAbove(double a, double b, double size = 0) {
    return a - b > 2e-6 * std::max({std::abs(a), std::abs(b), size});
}

} // namespace pathscope::detail
