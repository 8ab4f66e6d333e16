// The part of the Examiner that asks whether a search ran between other places than its header's.

#include "pathscope/analysis/detail/audit/examiner.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"

namespace pathscope::detail {

namespace {

/// The query that the events and the path are about, if that is not the header's.
std::optional<Query> queryShownBy(const RecordedSearch& search, const Audit& audit) {
    if (search.events.empty() || !audit.hasErrors()) return std::nullopt;
    const RecordedEvent& first = search.events.front();
    const Cell start =
        first.kind == RecordedEvent::Kind::Open ? first.parent.value_or(first.cell) : first.cell;
    if (start == search.goal || first.cell == search.goal) return std::nullopt;
    if (start == search.start && !audit.hasError(FindingKind::BrokenPath)) return std::nullopt;
    const Path& path = search.path;
    if (!search.claimsPath() || path.empty())
        return Query{start,
                     search.goal + (search.world().hasGrid() ? start - search.start : Cell{})};
    const auto distanceOf = [&](Cell cell) {
        return lengthOf(positionOf(search, cell) - positionOf(search, start));
    };
    return Query{start,
                 distanceOf(path.front()) > distanceOf(path.back()) ? path.front() : path.back()};
}

} // namespace

void Examiner::tryOtherQuery(const RecordedSearch& search, Audit& audit, const Progress& progress) {
    const auto query = queryShownBy(search, audit);
    if (!query || search.isWorldFromEvents || query->start == query->goal) return;
    RecordedSearch moved = search;
    moved.start = query->start;
    moved.goal = query->goal;
    auto other = auditAsRead(moved, progress);
    if (!other || other->misfit.steps > 0 || other->hasBadPath) return;
    // Another goal alone shows only in an H that aims at it.
    const auto& heuristic = other->model.heuristic;
    if (moved.start == search.start &&
        (!heuristic || heuristic->scale == 0 || heuristic->bug > HeuristicBug::Rounded ||
         other->hasErrors()))
        return;

    const auto isKeptOrBlocked = [&](Cell asked, Cell used) {
        return asked == used || !search.grid->isFree(search.coordinates().toGrid(asked));
    };
    audit = *std::move(other);
    if (isKeptOrBlocked(search.start, moved.start) && isKeptOrBlocked(search.goal, moved.goal)) {
        audit.model.readings.emplace_back("An end that lies in a wall is moved to a free cell");
        return;
    }
    const World names = search.world();
    const Cell shift = moved.start - search.start;
    const bool isShifted = search.world().hasGrid() && moved.goal - search.goal == shift;
    const CauseText& text = textOf(Cause::OtherQuery);
    audit.hasBadPath = search.claimsPath();
    audit.findings.insert(
        audit.findings.begin(),
        {FindingKind::BrokenPath,
         Severity::Error,
         std::string(text.headline),
         concat("It ran from ", names.ofUser(moved.start),
                search.claimsPath() ? concat(" to ", names.ofUser(moved.goal)) : "",
                ", and the header asks for ", names.ofUser(search.start), " to ",
                names.ofUser(search.goal),
                isShifted && search.claimsPath() ? concat(": both ends are off by ", shift, '.')
                                                 : "."),
         search.coordinates().toGrid(moved.start),
         {},
         Evidence{},
         std::string(text.fix),
         Cause::OtherQuery});
}

} // namespace pathscope::detail
