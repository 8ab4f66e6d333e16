#include "pathscope/analysis/detail/audit/answers/belief_search.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace pathscope::detail {

namespace {

using AnswerList = std::vector<const Answer*>;

/// Some of the answers that pass the test, from all over the list.
template <class Test>
AnswerList sampleOf(Answers answers, const Test& test, std::size_t most = 32) {
    AnswerList passing;
    std::ranges::copy_if(answers, std::back_inserter(passing), test);
    if (passing.size() <= most) return passing;
    AnswerList sample;
    for (std::size_t index = 0; index < most; ++index)
        sample.push_back(passing[index * passing.size() / most]);
    return sample;
}

void addRuleBeliefs(BeliefTester& tester, const MovementRules& rules,
                    std::vector<Belief>& beliefs) {
    using enum Belief::Kind;
    const LevelLog& log = tester.log();
    std::vector<Belief> possible;
    if (!log.grid().data().summary().isUniform()) possible.push_back({NoTerrain});
    const bool hasSquareSteps =
        rules.hex == HexLayout::None && log.rules.edges.empty() && rules.turnCost == 0;
    if (hasSquareSteps && rules.moves == Moves::Eight) possible.push_back({FourDirections});
    if (hasSquareSteps && rules.moves == Moves::Eight &&
        rules.cornerCutting != CornerCutting::Never)
        possible.push_back({StrictCorners});
    for (const Direction direction : kDirections)
        if (hasSquareSteps && (rules.moves == Moves::Eight || !isDiagonal(direction)) &&
            log.directions != 0)
            possible.push_back({.kind = MissingDirection, .direction = direction});
    // Such a belief holds for every search, so the right answers must bear it out too.
    for (const Belief& belief : possible) {
        const auto objects = [&](const Answer& witness) {
            return !tester.isRight(belief, witness);
        };
        if (isTenable(belief, log, 0) &&
            20 * std::ranges::count_if(log.witnesses, objects) <= std::ssize(log.witnesses))
            beliefs.push_back(belief);
    }
}

/// The latest edits before an answer that lie on its path or on the shortest route.
void addStaleBeliefs(BeliefTester& tester, const Answer& answer, std::vector<Belief>& beliefs) {
    using enum Belief::Kind;
    constexpr std::size_t kMostEditsLookedAt = 4096;
    constexpr int kMostEditsTried = 2;
    const LevelLog& log = tester.log();
    if (answer.edits == 0) return;
    std::vector<std::size_t> needed;
    for (const Path& route : {answer.passes, tester.shortestRoute({}, answer).path})
        forEachCellNeeded(route, answer.movement,
                          [&](Cell cell) { needed.push_back(log.grid().data().indexOf(cell)); });
    std::ranges::sort(needed);
    int tried = 0;
    for (std::size_t back = 1;
         back <= std::min(answer.edits, kMostEditsLookedAt) && tried < kMostEditsTried; ++back) {
        const std::size_t edit = answer.edits - back;
        const auto change =
            std::ranges::find_if(log.edits[edit].changes, [&](const CellChange& of) {
                return std::ranges::binary_search(needed, log.grid().data().indexOf(of.cell));
            });
        if (change == log.edits[edit].changes.end()) continue;
        ++tried;
        for (const Belief::Kind kind : {OldMap, MissedEdit, LateMap}) {
            const auto isSame = [&](const Belief& other) {
                return other.kind == kind && (other.edit == edit || kind == LateMap);
            };
            if (std::ranges::none_of(beliefs, isSame))
                beliefs.push_back({.kind = kind, .cells = {change->cell}, .edit = edit});
        }
    }
    // A copy that was made when the level began lacks every edit.
    if (tried > 0 && std::ranges::none_of(beliefs, [](const Belief& other) {
            return other.kind == OldMap && other.edit == 0;
        }))
        beliefs.push_back({.kind = OldMap, .cells = {log.edits.front().changes.front().cell}});
}

/// The walls that several paths go through, if those are few.
Belief commonWallsOf(BeliefTester& tester, Answers wrong) {
    std::map<std::pair<int, int>, int> crossings;
    for (const Answer* answer : wrong)
        if (!answer->isMissed() && !answer->isDetour())
            for (const Cell wall : tester.wallsOn(*answer)) ++crossings[{wall.y, wall.x}];
    if (crossings.size() > kMostDifferingCells)
        std::erase_if(crossings, [](const auto& wall) { return wall.second < 2; });
    Belief belief{Belief::Kind::FreeCells};
    if (crossings.size() <= kMostDifferingCells)
        for (const auto& [cell, count] : crossings)
            belief.cells.push_back({cell.second, cell.first});
    return belief;
}

/// Each cell that a belief is free to choose needs answers of its own. And it must explain nearly
/// all that have one symptom, or be so common that another fault can account for the rest.
bool isConvincing(BeliefTester& tester, const Belief& belief, Answers wrong) {
    constexpr std::size_t kManyQueries = 20;
    const std::size_t queries = countExplained(tester, belief, wrong);
    if (queries + 2 < kLeastQueries + 2 * std::max<std::size_t>(1, belief.cells.size()) ||
        !isTenable(belief, tester.log(), queries))
        return false;
    if (queries >= kManyQueries && 10 * queries >= wrong.size()) return true;
    std::map<FindingKind, std::pair<std::size_t, std::size_t>> explainedOfAll;
    for (const Answer* answer : wrong) {
        auto& [explained, all] = explainedOfAll[answer->fault.finding.kind];
        explained += tester.explains(belief, *answer) ? 1U : 0U;
        ++all;
    }
    return std::ranges::any_of(explainedOfAll, [](const auto& symptom) {
        const auto [explained, all] = symptom.second;
        return explained >= kLeastQueries && 10 * explained >= 9 * all;
    });
}

} // namespace

std::optional<Belief> findBelief(BeliefTester& tester, Answers wrong) {
    if (wrong.size() < kLeastQueries) return std::nullopt;
    const LevelLog& log = tester.log();
    const auto any = [](const Answer* /*answer*/) { return true; };
    // The more a belief tells, the earlier it comes, which decides between those that explain as
    // much.
    std::vector<Belief> beliefs;
    addRuleBeliefs(tester, wrong.front()->movement, beliefs);
    for (const Answer* answer : sampleOf(wrong, any, 3)) addStaleBeliefs(tester, *answer, beliefs);
    if (Belief walls = commonWallsOf(tester, wrong); !walls.cells.empty())
        beliefs.push_back(std::move(walls));

    // A limit on the search explains a missed route that is longer than any path, and needs no
    // wall.
    const AnswerList detours = sampleOf(wrong, &Answer::isDetour);
    const AnswerList shortMisses = sampleOf(wrong, [&](const Answer* answer) {
        return answer->isMissed() && answer->shortestCost <= log.longestCost;
    });
    for (const AnswerList* evidence : {&detours, &shortMisses})
        if (Belief walls = findHiddenWalls(tester, *evidence, wrong.size() / 100);
            !walls.cells.empty())
            beliefs.push_back(std::move(walls));

    AnswerList sample = sampleOf(wrong, [](const Answer* answer) { return !answer->isDetour(); });
    sample.insert(sample.end(), detours.begin(), detours.end());
    std::ranges::sort(sample, {}, &Answer::number);
    std::vector<std::pair<std::ptrdiff_t, std::size_t>> ranking;
    for (const Belief& belief : beliefs) {
        const auto isExplained = [&](const Answer* answer) {
            return tester.explains(belief, *answer);
        };
        ranking.emplace_back(-std::ranges::count_if(sample, isExplained), ranking.size());
    }
    std::ranges::sort(ranking);
    constexpr std::size_t kMostVerified = 3;
    ranking.resize(std::min(ranking.size(), kMostVerified));
    for (const auto& [rank, index] : ranking)
        if (rank < 0 && isConvincing(tester, beliefs[index], wrong)) return beliefs[index];
    // This one is the easiest to satisfy, so it comes last and must explain every detour.
    Belief roads{Belief::Kind::NoCheapGround};
    if (log.grid().data().summary().cheapest < 1 && detours.size() >= kLeastQueries &&
        std::ranges::all_of(
            detours, [&](const Answer* answer) { return tester.explains(roads, *answer); }) &&
        isConvincing(tester, roads, wrong))
        return roads;
    return std::nullopt;
}

} // namespace pathscope::detail
