#include "pathscope/analysis/detail/findings/finding.hpp"

#include "pathscope/trace/detail/recorded_search.hpp"
#include <algorithm>

namespace pathscope::detail {

std::string_view nameOf(FindingKind kind) {
    using enum FindingKind;
    switch (kind) {
    case IllegalMove: return "illegal-move";
    case WrongG: return "wrong-g";
    case HChanged: return "h-changed";
    case WorseUpdate: return "worse-update";
    case MissedNeighbor: return "missed-neighbor";
    case MissedImprovement: return "missed-improvement";
    case Overestimate: return "overestimate";
    case Inconsistent: return "inconsistent";
    case ExpandedTwice: return "expanded-twice";
    case WrongOrder: return "wrong-order";
    case EarlyStop: return "early-stop";
    case BrokenPath: return "broken-path";
    case FalseNoPath: return "false-no-path";
    case LongerPath: return "longer-path";
    case NegativeH: return "negative-h";
    case WrongH: return "wrong-h";
    case Unfinished: return "unfinished";
    case WastedWork: return "wasted-work";

    case UnknownRules: return "unknown-rules";
    case OtherRegion: return "other-region";
    case InexactAlgorithm: return "inexact-algorithm";
    case WrongScale: return "wrong-scale";
    case CheapTerrain: return "cheap-terrain";
    case CornerSqueeze: return "corner-squeeze";
    case WeakHeuristic: return "weak-heuristic";
    case TieFlood: return "tie-flood";
    case ShorterCorridor: return "shorter-corridor";
    case MeshSeam: return "mesh-seam";
    case SquareFormula: return "square-formula";
    case WrongHexLayout: return "wrong-hex-layout";
    case LinkShortcut: return "link-shortcut";
    case OneStateACell: return "one-state-a-cell";
    case OneWay: return "one-way";
    case Zigzag: return "zigzag";
    case CostlyGoal: return "costly-goal";
    case WrongMovement: return "wrong-movement";
    }
    return {};
}

std::string sourceOf(FindingKind kind, const SourceLines& source) {
    using enum FindingKind;
    switch (kind) {
    case IllegalMove:
    case WrongG:
    case HChanged:
    case WorseUpdate:
    case MissedNeighbor:
    case MissedImprovement:
    case Overestimate:
    case Inconsistent:
    case NegativeH:
    case WrongH:
    case WrongScale:
    case CheapTerrain:
    case WeakHeuristic:
    case SquareFormula:
    case LinkShortcut: return source.open;
    case ExpandedTwice:
    case WrongOrder:
    case TieFlood: return source.expand;
    case EarlyStop:
    case BrokenPath:
    case FalseNoPath:
    case LongerPath: return source.path;
    case Unfinished: return source.begin;
    default: return {};
    }
}

bool hasError(std::span<const Finding> findings, FindingKind kind) {
    return std::ranges::any_of(findings, [kind](const Finding& finding) {
        return finding.kind == kind && finding.severity == Severity::Error;
    });
}

bool hasErrors(std::span<const Finding> findings) {
    return std::ranges::count(findings, Severity::Error, &Finding::severity) > 0;
}

} // namespace pathscope::detail
