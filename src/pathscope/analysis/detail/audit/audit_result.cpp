#include "pathscope/analysis/detail/audit/audit_result.hpp"

#include "pathscope/analysis/detail/audit/caller_advice.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <bit>
#include <cmath>

namespace pathscope::detail {

namespace {

/// Returns nothing where no search of pathscope's would show a difference.
std::optional<Fix> correctedSearch(const Examination& exam, SearchModel model,
                                   const Finding& finding) {
    const std::optional<Cause> cause = finding.cause;
    const bool isAdvice = cause == Cause::NeverEnded || cause >= Cause::UnknownRules;
    if (finding.effectOf ||
        (isAdvice ? cause != Cause::HeadingNotInState && cause != Cause::WeakHeuristic &&
                        cause != Cause::TieFlood
                  : finding.severity != Severity::Error) ||
        cause == Cause::StartBlocked || exam.history.expansions.empty() || !exam.takesMapSteps() ||
        exam.context.reading.changesWorld())
        return std::nullopt;
    const Prepared& map = exam.rules.map();
    model.options.movement = map.options.movement;
    model.options.edges.clear();
    model.options.turnState = TurnState::Heading;
    if (cause == Cause::TieFlood) model.options.ties = TieRule::HighG;
    Settings settings = model.ruleSettings();
    settings.push_back({"stop", "expanded"});
    const bool hasFaultyH = std::ranges::any_of(exam.log.findings, [](const Finding& other) {
        return (other.cause && isAboutH(*other.cause)) ||
               (other.kind == FindingKind::Overestimate && other.severity == Severity::Error);
    });
    const Settings safe{{"heuristic", optionValue(map.options, "heuristic")},
                        {"weight", formatExact(roundWeightDown(map.options.weight))}};
    const Settings estimate = hasFaultyH ? safe : model.heuristicSettings().value_or(safe);
    settings.insert(settings.end(), estimate.begin(), estimate.end());
    return Fix{"Compare with the fix",
               "Runs the same search without this fault beside yours, and goes to the first step "
               "at which they take different cells, or else to the end.",
               std::move(settings)};
}

/// Whether the start's H, which no check reads, is not what the formula for the others gives.
bool startKeepsOldH(const Examination& exam) {
    const SearchHistory& history = exam.history;
    const Entry& start = history.entries.front();
    constexpr std::size_t kEnoughValues = 6;
    if (exam.heuristicSamples < kEnoughValues || !exam.takesMapSteps() || !exam.heuristic ||
        exam.heuristic->bug != HeuristicBug::None || start.givenH == 0 || start.h != start.givenH)
        return false;
    const double expected = exam.heuristic->at(positionOf(exam.search, history.source),
                                               positionOf(exam.search, history.target));
    return std::abs(start.givenH - expected) > 0.01 * expected + exam.precision.slack;
}

std::vector<std::string> readingsOf(const Examination& exam) {
    std::vector<std::string> lines = exam.context.reading.describe(exam.context.steps);
    if (exam.history.baseG != 0)
        lines.emplace_back(
            "The start has a G other than 0, as when it keeps an old one, which does no harm");
    if (startKeepsOldH(exam)) lines.emplace_back("The start keeps an old H, which does no harm");
    return lines;
}

SearchModel modelOf(const Examination& exam) {
    const TraceMemory& memory = exam.context.memory;
    const RecordedSearch& search = exam.search;
    const Reading& reading = exam.context.reading;
    SearchModel model{search.options,
                      !search.world().hasGrid(),
                      exam.history.hasOpens(),
                      exam.ruleFaults() == 0,
                      !exam.rules.map().terrain.isUniform(),
                      exam.history.isBackward,
                      false,
                      exam.heuristic,
                      unitCostOf(*search.grid, exam.rules.movement())};
    model.hasTerrain = model.hasTerrain && !model.isGraph;
    model.steps = exam.context.steps;
    model.pricesPath = model.steps == StepRules::Abstract && exam.path.cost;
    model.readings = readingsOf(exam);
    model.rulesFit = model.rulesFit && exam.takesMapSteps() && !reading.wrapsX && !reading.wrapsY;
    SearchOptions& options = model.options;
    if (reading.wrapsX || reading.wrapsY) options.edges.clear();
    options.movement = exam.rules.movement();
    const bool hasOneState =
        std::ranges::count(exam.log.findings, Cause::HeadingNotInState, &Finding::cause) > 0;
    options.turnState = hasOneState ? TurnState::Cell : TurnState::Heading;
    options.reopen = options.reopen || (exam.history.reopenings > 0 && exam.closedButCheaper == 0 &&
                                        options.movement.turnCost == 0 &&
                                        exam.log.count(FindingKind::Inconsistent) > 0);
    if (!model.hasEvents) return model;
    if (!model.isGraph)
        options.neighbors = neighborOrderOf(memory.evidence().offsetOrder(), options);
    const unsigned ties = memory.tieRules();
    model.knowsTies = ties != 0 && ties != kEveryTieRule &&
                      options.algorithm != Algorithm::BreadthFirst && !exam.history.isTwoSided;
    if (model.knowsTies) options.ties = static_cast<TieRule>(std::countr_zero(ties));
    return model;
}

Misfit misfitOf(const Examination& exam) {
    Misfit misfit;
    for (const IllegalStep& step : exam.illegalSteps) {
        const Obstacle obstacle = step.obstacle;
        const bool isLong = exam.search.world().hasGrid() && !directionOf(step.to - step.from);
        if (obstacle == Obstacle::NoEdge || isLong)
            ++misfit.jumps;
        else if (obstacle == Obstacle::Wall || obstacle == Obstacle::OffMap ||
                 obstacle == Obstacle::TooTight)
            ++misfit.walls;
    }
    const auto isOnMap = [&](Cell end) {
        return exam.rules.map().grid->contains(exam.rules.toGrid(end));
    };
    const RecordedSearch& search = exam.search;
    misfit.walls += !isOnMap(search.start) || !isOnMap(search.goal) ||
                            (search.claimsPath() && !exam.rules.isFree(search.start))
                        ? 1U
                        : 0U;
    misfit.missed = exam.log.count(FindingKind::MissedNeighbor);
    misfit.steps = exam.ruleFaults();
    misfit.failed = exam.log.count(FindingKind::FalseNoPath);
    misfit.detours = exam.path.isLonger && !exam.history.hasOpens() ? 1 : 0;
    misfit.otherRules = exam.needsOtherRules && !exam.history.hasOpens() ? 1 : 0;
    return misfit;
}

std::string noteOn(const Examination& exam) {
    const RecordedSearch& search = exam.search;
    for (const auto& [end, word] : {std::pair(search.start, "start"), {search.goal, "goal"}})
        if (search.deniesPath() && !exam.rules.isFree(end) &&
            search.grid->isFree(exam.rules.toGrid(end)))
            return concat("The ", word,
                          " has no room for the agent, so the search is right to find no path.");
    return {};
}

} // namespace

void fitSearchHeuristic(Examination& exam) {
    constexpr std::size_t kMostValues = 400;
    const bool isGraph = !exam.search.world().hasGrid();
    const MovementRules& rules = exam.rules.movement();
    const double unit = unitCostOf(*exam.search.grid, rules) * exam.search.options.weight;
    std::vector<EstimateSample> values;
    if (exam.history.hasOpens()) addEstimateSamples(values, exam.search, exam.history, kMostValues);
    exam.heuristicSamples = values.size();
    exam.heuristic = fitHeuristic(values, rules, isGraph, unit);

    // Few values may fit several formulas, which the rest of the trace tells apart.
    constexpr std::size_t kEnoughSamples = 100;
    if (!exam.heuristic || values.size() >= kEnoughSamples) return;
    const auto others = exam.context.memory.estimates();
    values.insert(values.end(), others.begin(), others.end());
    const auto pooled = fitHeuristic(values, rules, isGraph, unit);
    if (pooled && (pooled->bug != HeuristicBug::Accumulates || exam.heuristic->bug == pooled->bug))
        exam.heuristic = pooled;
}

std::string describeOtherRules(const MovementRules& declared, const MovementRules& other) {
    SearchOptions options;
    options.movement = other;
    const bool isHex = other.hex != HexLayout::None;
    const bool hasDiagonals = !isHex && other.moves == Moves::Eight;
    std::vector<std::string> parts;
    if (other.hex != declared.hex)
        parts.push_back(concat(isHex ? "other cells" : "square cells", " (hex \"",
                               optionValue(options, "hex"), "\")"));
    if (!isHex && other.moves != declared.moves)
        parts.emplace_back(hasDiagonals ? "8 directions (moves 8)" : "4 directions (moves 4)");
    if (hasDiagonals && other.cornerCutting != declared.cornerCutting)
        parts.push_back(concat("another corner rule (corner_cutting \"",
                               optionValue(options, "corner-cutting"), "\")"));
    const auto differ = [](double a, double b) { return std::abs(a - b) > Precision::kShare * a; };
    if (differ(other.straight, declared.straight) ||
        (hasDiagonals && differ(other.diagonal, declared.diagonal)))
        parts.push_back(concat("other step costs (costs [", formatDigits(other.straight, 7), ',',
                               formatDigits(other.diagonal, 7), "])"));
    if (other.terrainRule != declared.terrainRule)
        parts.push_back(concat("another terrain rule (terrain_rule \"",
                               optionValue(options, "terrain-rule"), "\")"));
    if (other.turnCost != declared.turnCost)
        parts.push_back(concat("another turn cost (turn_cost ", other.turnCost, ')'));
    return join(parts, " and ");
}

Misfit& Misfit::operator+=(const Misfit& other) {
    walls += other.walls;
    jumps += other.jumps;
    missed += other.missed;
    steps += other.steps;
    failed += other.failed;
    detours += other.detours;
    otherRules += other.otherRules;
    return *this;
}

Audit resultOf(Examination& exam) {
    Audit audit;
    audit.model = modelOf(exam);
    audit.misfit = misfitOf(exam);
    audit.note = noteOn(exam);
    audit.skipped = exam.log.skipped();
    audit.isUnreachable = exam.isUnreachable;
    audit.hasBadPath = exam.search.claimsPath() &&
                       (exam.path.isIllegal || exam.log.hasError(FindingKind::BrokenPath));
    const StepRules steps = exam.context.steps;
    if (steps == StepRules::Map || steps == StepRules::Abstract || steps == StepRules::Events)
        audit.cost = exam.path.cost;
    if (steps == StepRules::Map || audit.model.pricesPath) audit.shortestCost = exam.shortestCost;
    if (exam.line) {
        audit.cost = exam.line->walked;
        audit.shortestCost = exam.line->shortest;
    }
    audit.passes = std::move(exam.path.passes);
    for (Cell& cell : audit.passes) cell = exam.rules.toGrid(cell);
    const Reading& reading = exam.context.reading;
    audit.isOnPlainMap = exam.takesMapSteps() && exam.search.options.agentSize == 1 &&
                         !reading.freesEnds && !reading.wrapsX && !reading.wrapsY;
    audit.allowedRatio = exam.allowedRatio();
    if (exam.search.events.empty() && exam.context.own == nullptr)
        for (Finding& finding : exam.log.findings) adviseCaller(finding);
    for (Finding& finding : exam.log.findings)
        if (auto fix = exam.context.own == nullptr ? correctedSearch(exam, audit.model, finding)
                                                   : std::nullopt)
            finding.fixes.push_back(*std::move(fix));
    if (exam.otherRules) {
        audit.model.options.movement = *exam.otherRules;
        audit.model.unit = exam.otherRules->straight;
        audit.model.rulesFit = true;
    }
    audit.findings = std::move(exam.log.findings);
    for (Finding& finding : audit.findings)
        finding.source = sourceOf(finding.kind, exam.search.source);
    std::ranges::stable_sort(audit.findings, {},
                             [](const Finding& finding) { return rankOf(finding); });
    return audit;
}

} // namespace pathscope::detail
