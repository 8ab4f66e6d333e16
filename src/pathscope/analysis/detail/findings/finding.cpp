#include "pathscope/analysis/detail/findings/finding.hpp"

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
    }
    return {};
}

bool hasErrors(std::span<const Finding> findings) {
    return std::ranges::count(findings, Severity::Error, &Finding::severity) > 0;
}

} // namespace pathscope::detail
