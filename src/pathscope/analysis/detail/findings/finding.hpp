#pragma once

#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/trace/detail/trace.hpp"

#include "pathscope/analysis/detail/findings/cause.hpp"
#include <span>
#include <tuple>

namespace pathscope::detail {

enum class Severity : std::uint8_t { Error, Advice };

constexpr std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "advice";
}

/// What was seen. An audit lists its findings in this order, which puts the likelier origin first.
enum class FindingKind : std::uint8_t {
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
    LongerPath,
    // The kinds from here on are not among the audit's checks of each event.
    NegativeH,
    WrongH,
    Unfinished,
    WastedWork,
    UnknownRules,

    OtherRegion,
    InexactAlgorithm,
    WrongScale,
    CheapTerrain,
    CornerSqueeze,
    WeakHeuristic,
    TieFlood,
    SquareFormula,
    WrongHexLayout,
    LinkShortcut,
    OneStateACell,
    OneWay,
    Zigzag,
    CostlyGoal,
    ShorterCorridor,
    MeshSeam,
    /// An agent does not go where its path leads.
    WrongMovement
};

/// As JSON names it.
std::string_view nameOf(FindingKind kind);

/// A change of settings that removes a finding, with whatever else a shortest path needs.
struct Fix {
    std::string label;
    std::string help;
    Settings settings;
    std::optional<Cell> goal = {};
};

/// Where in a recorded search a finding first shows, and the numbers that show it.
struct Evidence {
    Step step = 0;
    std::optional<double> expected = {};
    std::optional<double> actual = {};
    /// How often it happens in the search.
    std::uint64_t count = 1;
};

/// What a finding about a play session comes to over all its searches.
struct SessionTotal {
    std::uint64_t searches = 0;
    /// How many different agents asked for those searches, or have that error.
    std::uint64_t agents = 0;
    double milliseconds = 0;
    /// An estimate, in milliseconds. The fix says how it was made.
    double saving = 0;
    /// The number of the search that shows it best: the slowest, or the one that is most wrong.
    std::uint32_t worst = 0;
};

/// Something wrong or wasteful, in pathscope's own search, a recorded one or a play session.
struct Finding {
    FindingKind kind = FindingKind::IllegalMove;
    Severity severity = Severity::Error;
    std::string headline;
    std::string message;
    /// Counted from the top left. A faulty recording's may lie outside the map.
    std::optional<Cell> cell = {};
    std::vector<Fix> fixes = {};
    std::optional<Evidence> evidence = {};
    /// What to change in the user's own code, in words.
    std::string codeFix = {};
    /// A finding has a cause where the trace shows one, or is the effect of one, or stands alone.
    std::optional<Cause> cause = {};
    std::optional<Cause> effectOf = {};
    SessionTotal total = {};
    /// The file and line of the user's call that is nearest to the fault, if the trace has it.
    std::string source = {};
    /// In a play session: who it happened to, and when. These are of the worst case.
    std::string agent = {};
    std::optional<std::int64_t> frame = {};
};

/// The cause's name, or else the kind's.
inline std::string_view causeOrKindOf(const Finding& finding) {
    return finding.cause ? nameOf(*finding.cause) : nameOf(finding.kind);
}

struct SourceLines;
/// The line of the call that shows this kind of symptom, or an empty text.
std::string sourceOf(FindingKind kind, const SourceLines& source);

bool hasErrors(std::span<const Finding> findings);
bool hasError(std::span<const Finding> findings, FindingKind kind);

/// Orders the findings of an audit: errors before advice and, among them, causes first and effects
/// last.
inline auto rankOf(const Finding& finding) {
    return std::tuple(finding.severity, !finding.cause, finding.effectOf.has_value(), finding.cause,
                      finding.kind);
}

} // namespace pathscope::detail
