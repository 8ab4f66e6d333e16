#include "pathscope/analysis/detail/audit/audit.hpp"

#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

namespace {

/// Returns its cost, if it is legal and can be made to run from the start to the goal.
std::optional<double> auditPath(const RecordedSearch& search, const AuditRules& rules,
                                FaultLog& log) {
    if (search.path.empty()) return std::nullopt;
    const auto step = static_cast<Step>(search.expansions);
    const auto reportBroken = [&](Cell cell, const std::string& message) {
        if (search.claimsPath())
            log.report(FindingKind::BrokenPath, Severity::Error,
                       [&] { return Sighting{step, cell, message}; });
    };
    Path path = search.path;
    if (path.front() == search.goal && path.back() != search.goal) {
        reportBroken(path.front(), "The path runs backward, from the goal.");
        std::ranges::reverse(path);
    }
    if (path.front() != search.start) {
        reportBroken(path.front(), concat("The path begins at ", path.front(),
                                          ", and the start is ", search.start, '.'));
        if (rules.judge(search.start, path.front())) path.insert(path.begin(), search.start);
    }
    if (path.back() != search.goal)
        reportBroken(path.back(), concat("The path ends at ", path.back(), ", and the goal is ",
                                         search.goal, '.'));

    double cost = 0;
    bool isWhole =
        search.claimsPath() && path.front() == search.start && path.back() == search.goal;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Judgment leg = rules.judge(path[i - 1], path[i]);
        if (leg) {
            cost += rules.costOf(leg);
            continue;
        }
        isWhole = false;
        const std::string message = concat("The path's step from ", path[i - 1], " to ", path[i],
                                           ' ', describeObstacle(*leg.obstacle), '.');
        log.report(FindingKind::IllegalMove, Severity::Error,
                   [&] { return Sighting{step, path[i], message}; });
        if (leg.obstacle == Obstacle::NotNeighbors) reportBroken(path[i], message);
    }
    return isWhole ? std::optional(cost) : std::nullopt;
}

void auditOutcome(const RecordedSearch& search, const AuditRules& rules, const Audit& audit,
                  FaultLog& log) {
    if (!audit.shortestCost) return;
    const double shortest = *audit.shortestCost;
    const auto step = static_cast<Step>(search.expansions);
    if (search.deniesPath())
        log.report(FindingKind::FalseNoPath, Severity::Error, [&] {
            return Sighting{
                step, search.goal,
                concat("The search found no path, and there is one that costs ", shortest, '.'),
                shortest};
        });

    // Each addition of 32-bit floats can be off by 3e-8 of the sum, on this path and on the
    // shortest.
    const double drift = rules.addsExactly() && shortest < 1.6e7
                             ? 0
                             : 6e-8 * static_cast<double>(search.path.size());
    if (!audit.cost || !clearlyAbove(*audit.cost, shortest * (1 + drift))) return;
    const bool isExplained =
        !clearlyAbove(*audit.cost, shortest * (1 + drift) * search.options.weight);
    log.report(FindingKind::LongerPath, isExplained ? Severity::Advice : Severity::Error, [&] {
        return Sighting{
            step, search.goal,
            concat("The path costs ", *audit.cost, ", and the shortest ", shortest, '.',
                   isExplained ? concat(" The weight of ", search.options.weight, " explains that.")
                               : ""),
            shortest, audit.cost};
    });
}

constexpr std::array kFaultsOfRules = {FindingKind::IllegalMove, FindingKind::WrongG,
                                       FindingKind::MissedNeighbor, FindingKind::MissedImprovement};

bool breaksRules(const FaultLog& log) {
    return std::ranges::any_of(kFaultsOfRules, [&](FindingKind fault) { return log.has(fault); });
}

/// What the first straight and the first diagonal step from the start added to G.
MovementRules costsShownBy(const RecordedSearch& search) {
    MovementRules rules = search.options.movement;
    for (const RecordedEvent& event : search.events) {
        const auto direction =
            event.parent == search.start ? directionOf(event.cell - search.start) : std::nullopt;
        const Terrain terrain = search.grid->at(search.coordinates().toGrid(event.cell));
        if (direction && !terrain.isWall())
            (isDiagonal(*direction) ? rules.diagonal : rules.straight) = event.g / terrain.cost();
    }
    return rules;
}

} // namespace

Result<std::shared_ptr<const Prepared>> Auditor::mapFor(const RecordedSearch& search,
                                                        const MovementRules& movement) {
    SearchOptions declared = search.options;
    declared.movement = movement;
    constexpr std::size_t kMostSizes = 8;
    if (lastMaps_.size() > kMostSizes ||
        (!lastMaps_.empty() && lastMaps_.begin()->second->source != search.grid->share()))
        lastMaps_.clear();
    const auto earlier = lastMaps_.find(declared.agentSize);
    auto map = prepare(*search.grid, shortestPathOptions(declared, search.grid->data()),
                       {.earlier = earlier != lastMaps_.end() ? earlier->second.get() : nullptr});
    if (map) lastMaps_[declared.agentSize] = *map;
    return map;
}

std::string Auditor::findOtherRules(const RecordedSearch& search, const Progress& progress) {
    const auto fits = [&](const MovementRules& movement, bool flipsY, Swap swap) {
        const auto map = mapFor(search, movement);
        if (!map) return false;
        Coordinates coordinates = search.coordinates();
        if (flipsY)
            coordinates.origin =
                coordinates.origin == Origin::TopLeft ? Origin::BottomLeft : Origin::TopLeft;
        const AuditRules rules(*map, search.options.algorithm, coordinates, swap);
        FaultLog log(search);
        auditPath(search, rules, log);
        if (!breaksRules(log)) auditEvents(search, rules, nullptr, {}, log, progress);
        return !breaksRules(log) && (*map)->grid->isFree(rules.toGrid(search.start)) &&
               (*map)->grid->contains(rules.toGrid(search.goal));
    };
    const MovementRules declared = search.options.movement;
    MovementRules other = declared;
    for (const Choice& corners : findOption("corner-cutting")->choices) {
        other.cornerCutting =
            static_cast<CornerCutting>(&corners - findOption("corner-cutting")->choices.data());
        if (other != declared && fits(other, false, Swap::Nothing))
            return concat("another corner rule (corner_cutting \"", corners.name, "\")");
    }
    other = declared;
    other.moves = declared.moves == Moves::Four ? Moves::Eight : Moves::Four;
    if (fits(other, false, Swap::Nothing))
        return other.moves == Moves::Four ? "4 directions (moves 4)" : "8 directions (moves 8)";
    other = costsShownBy(search);
    if (other != declared && fits(other, false, Swap::Nothing))
        return concat("other step costs (costs [", formatDigits(other.straight, 7), ',',
                      formatDigits(other.diagonal, 7), "])");
    if (fits(declared, true, Swap::Nothing))
        return search.options.origin == Origin::TopLeft ? "a flipped y (origin \"bottom-left\")"
                                                        : "a flipped y (origin \"top-left\")";
    if (fits(declared, false, Swap::Cells) || fits(declared, false, Swap::Map))
        return "swapped axes (cells written as [y,x], or a map written column by column)";
    return fits(declared, true, Swap::Cells) || fits(declared, true, Swap::Map)
               ? "swapped axes and a flipped y"
               : "";
}

Result<Audit> Auditor::audit(const RecordedSearch& search, const Progress& progress) {
    const auto map = mapFor(search, search.options.movement);
    if (!map) return map.error();
    const AuditRules rules(*map, search.options.algorithm, search.coordinates(), Swap::Nothing);
    const Query query{rules.toGrid(search.start), rules.toGrid(search.goal)};
    const bool hasTruth = (*map)->grid->isFree(query.start) && (*map)->grid->isFree(query.goal);
    if (hasTruth && !truth_.aim(*map, query))
        return Error{"there is not enough memory for the ground truth"};

    FaultLog log(search);
    Audit audit;
    if (!hasTruth)
        for (const FindingKind fault :
             {FindingKind::Overestimate, FindingKind::FalseNoPath, FindingKind::LongerPath})
            log.skip(fault);
    for (const Cell end : {search.start, search.goal})
        if (!(*map)->grid->contains(rules.toGrid(end)))
            log.report(FindingKind::IllegalMove, Severity::Error, [&] {
                return Sighting{0, end,
                                concat(end == search.start ? "The start, " : "The goal, ", end,
                                       ", is outside the map.")};
            });
    // The events come first in time, so a fault that both have is placed where it began.
    FaultLog pathLog(search);
    audit.cost = auditPath(search, rules, pathLog);
    // A search that gave up may be far shorter than finding its shortest path would be.
    if (hasTruth && search.hasEnded() && !search.gaveUp())
        audit.shortestCost = truth_.from(query.start);
    auditOutcome(search, rules, audit, log);
    auditEvents(search, rules, hasTruth ? &truth_ : nullptr, audit.cost, log, progress);
    auditPath(search, rules, log);
    if (breaksRules(log)) audit.fits = findOtherRules(search, progress);
    if (progress.cancelled) return Error{"the audit was cancelled"};

    audit.findings = log.findings();
    if (!audit.fits.empty())
        audit.findings.front().message +=
            concat(" The trace fits ", audit.fits, ", so the header may be what is wrong.");
    for (std::size_t index = 0; index < kCheckCount; ++index)
        if (!log.checks(static_cast<FindingKind>(index)))
            audit.skipped.push_back(static_cast<FindingKind>(index));
    return audit;
}

} // namespace pathscope::detail
