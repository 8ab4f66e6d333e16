#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/analysis/detail/navmesh/seam_finding.hpp"
#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include <algorithm>
#include <iterator>

namespace pathscope::detail {
namespace {

/// Runs the search again to record it. A large one is recorded without its events, and the figures
/// of the whole map stand in for them.
Result<RecordedSearch> recordOf(const Grid& grid, const Diagnosis& diagnosis) {
    constexpr std::uint64_t kMostExpansions = 100'000;
    const PreparedMap map(diagnosis.map);
    const auto [start, goal] = diagnosis.query;
    const bool keepsEvents = diagnosis.result.expanded <= kMostExpansions;
    Trace trace;
    if (!trace.reset(traceHeader(map, start, goal)))
        return Error{"there is not enough memory for the verdict"};
    if (keepsEvents) {
        Search search;
        search.start(map, start, goal, &trace.log());
        search.finish();
    }
    trace.catchUp();
    RecordedSearch record = recordingOf(trace, grid, map.options(), diagnosis.result);
    record.declared = DeclaredRules::all();
    if (!keepsEvents) record.expansions = diagnosis.result.expanded;
    return record;
}

/// The verdict is about the query and its settings, not about one step of somebody's code.
void putInOwnTerms(const Diagnosis& diagnosis, Finding& finding) {
    finding.evidence.reset();
    if (finding.fixes.empty()) finding.fixes = fixesFor(diagnosis, finding);
    if (!finding.cause && finding.kind <= FindingKind::LongerPath) finding.codeFix.clear();
    if (finding.kind != FindingKind::LongerPath) return;
    finding.message = diagnosis.describePath();
    finding.cell =
        *std::prev(std::ranges::mismatch(diagnosis.result.path, diagnosis.shortestPath).in1);
}

/// These say more about the query than any error that comes with them.
bool leadsVerdict(const Finding& finding) {
    return finding.cause == Cause::UnreachableGoal || finding.kind == FindingKind::WrongScale ||
           finding.kind == FindingKind::InexactAlgorithm;
}

} // namespace

Result<Diagnosis> diagnose(const Grid& grid, const SearchOptions& options, Query query,
                           Progress& progress, const Prepared* earlier) {
    auto diagnosis = measureQuery(grid, options, query, progress, earlier);
    if (!diagnosis || diagnosis->result.status == Status::StartBlocked ||
        diagnosis->result.status == Status::GoalBlocked)
        return diagnosis;
    const auto record = recordOf(grid, *diagnosis);
    auto audit = record ? Auditor({.own = &*diagnosis}).audit(*record, progress) : record.error();
    if (!audit) return audit.error();

    std::vector<Finding>& findings = diagnosis->findings = std::move(audit->findings);
    for (Finding& finding : findings) putInOwnTerms(*diagnosis, finding);
    std::ranges::stable_partition(findings, leadsVerdict);
    if (auto seam = findDecidingSeam(*diagnosis->map, query, progress))
        findings.insert(diagnosis->shortestCost ? findings.end() : findings.begin(),
                        *std::move(seam));
    diagnosis->mesh = findShorterCorridor(*diagnosis->map, diagnosis->result.path, progress);
    if (diagnosis->mesh && diagnosis->mesh->shorter)
        findings.push_back(shorterCorridorFinding(*diagnosis->mesh, diagnosis->map->world()));
    if (progress.isCanceled()) return Error{"the diagnosis was canceled"};
    return diagnosis;
}

} // namespace pathscope::detail
