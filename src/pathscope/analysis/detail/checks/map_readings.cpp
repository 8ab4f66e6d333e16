#include "pathscope/analysis/detail/checks/map_readings.hpp"

#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/editing/reshape.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

namespace {

using Lookup = MapReadings::Lookup;

/// The map as a program with one wrong lookup sees it.
class MisreadMap {
public:
    MisreadMap(const RecordedSearch& search, Lookup lookup, bool keepsBounds)
        : search_(search), grid_(*search.grid), lookup_(lookup), keepsBounds_(keepsBounds) {}

    bool swapsSides() const {
        return lookup_ != Lookup::Flipped && lookup_ != Lookup::TransposedInPlace &&
               lookup_ != Lookup::ColumnByColumn;
    }
    int width() const { return swapsSides() ? grid_.height() : grid_.width(); }
    int height() const { return swapsSides() ? grid_.width() : grid_.height(); }
    Coordinates coordinates() const {
        return {search_.options.origin, height(), search_.options.offset};
    }

    Terrain at(Cell cell) const {
        if (!CellRect{{0, 0}, {width(), height()}}.contains(cell) ||
            (keepsBounds_ &&
             !grid_.contains(search_.coordinates().toGrid(coordinates().toUser(cell)))))
            return Terrain::wall();
        const Cell last{grid_.width() - 1, grid_.height() - 1};
        switch (lookup_) {
        case Lookup::Transposed:
        case Lookup::TransposedInPlace: return grid_.at({cell.y, cell.x});
        case Lookup::ColumnByColumn:
            return grid_.data()
                .cells()[cellCount(cell.x, height()) + static_cast<std::size_t>(cell.y)];
        case Lookup::SwappedFromBottom: return grid_.at({last.x - cell.y, last.y - cell.x});
        case Lookup::Flipped: return grid_.at({cell.x, last.y - cell.y});
        case Lookup::TurnedLeft: return grid_.at({cell.y, last.y - cell.x});
        default: return grid_.at({last.x - cell.y, cell.x});
        }
    }

private:
    const RecordedSearch& search_;
    const Grid& grid_;
    Lookup lookup_;
    bool keepsBounds_;
};

/// On a map one cell wider than high, a bounds test that is off by one looks like swapped sides.
bool missesOnlyLastLine(const Examination& exam) {
    const Grid& grid = *exam.search.grid;
    const Cell last = exam.search.options.offset + Cell{grid.width() - 1, grid.height() - 1};
    return exam.illegalSteps.empty() && exam.wrongSteps.empty() &&
           std::abs(grid.width() - grid.height()) == 1 && !exam.misses.empty() &&
           std::ranges::all_of(exam.misses, [&](const Miss& miss) {
               return grid.width() > grid.height() ? miss.to.x == last.x : miss.to.y == last.y;
           });
}

} // namespace

bool MapReadings::fits(const Examination& exam, const RuleGuess& guess, Lookup lookup) {
    const RecordedSearch& search = exam.search;
    for (const bool keepsBounds : {false, true}) {
        const MisreadMap map(search, lookup, keepsBounds);
        if (keepsBounds && (!map.swapsSides() || map.width() == map.height())) break;
        // Most readings put a wall under some cell of the search, which is quick to see.
        const auto isFree = [&](Cell cell) {
            return cell == exam.history.source || !map.at(map.coordinates().toGrid(cell)).isWall();
        };
        if (!std::ranges::all_of(exam.history.entries, isFree, &Entry::cell) ||
            !std::ranges::all_of(search.path, isFree))
            continue;

        auto reading = std::ranges::find_if(readings_, [&](const Reading& known) {
            return known.lookup == lookup && known.keepsBounds == keepsBounds;
        });
        if (reading == readings_.end()) {
            if (search.grid->data().size() > 4'000'000) readings_.clear();
            reading = readings_.insert(
                readings_.end(),
                {lookup,
                 keepsBounds,
                 makeGrid(map.width(), map.height(), [&](Cell cell) { return map.at(cell); }),
                 {}});
        }
        RuleEvidence evidence;
        evidence.add(search, exam.history, reading->grid);
        for (const RuleGuess& rules : {guess, fitRules(evidence, search.options.movement,
                                                       search.stated(), exam.history.isBackward)
                                                  .front()
                                                  .guess}) {
            const auto held = reading->maps.rulesFor(search, reading->grid, rules);
            if (!held) continue;
            Examination other(search, exam.history, *held, exam.context);
            findStepSymptoms(other, 0);
            findPathSymptoms(other);
            if (other.ruleFaults() == 0 &&
                (!search.events.empty() || reading->grid.contains(held->toGrid(search.goal))))
                return true;
        }
    }
    return false;
}

std::string MapReadings::explain(Examination& exam, const RuleGuess& guess) {
    using enum FindingKind;
    const RecordedSearch& search = exam.search;
    if (!search.world().hasGrid() || missesOnlyLastLine(exam)) return {};
    if (std::exchange(source_, search.grid) != search.grid) readings_.clear();
    const bool countsUp = search.options.origin == Origin::BottomLeft;
    const bool isFlipped = fits(exam, guess, Lookup::Flipped);
    const bool isSwapped = fits(exam, guess, Lookup::Transposed) ||
                           fits(exam, guess, Lookup::ColumnByColumn) ||
                           (countsUp && (fits(exam, guess, Lookup::TransposedInPlace) ||
                                         fits(exam, guess, Lookup::SwappedFromBottom)));
    const bool isBoth =
        !isSwapped && !isFlipped &&
        (fits(exam, guess, Lookup::TurnedLeft) || fits(exam, guess, Lookup::TurnedRight));
    if (!isSwapped && !isFlipped && !isBoth) return {};

    const std::string faults =
        concat(countOf(exam.ruleFaults(), "step"), exam.ruleFaults() == 1 ? " is" : " are",
               " wrong on the map as written, and none on the map ");
    const FindingKinds symptoms = {IllegalMove, WrongG, MissedNeighbor, MissedImprovement};
    const FindingKinds effects = {BrokenPath, FalseNoPath, LongerPath, EarlyStop};
    std::vector<Suspect> suspects;
    if (isSwapped) suspects.push_back({Cause::SwappedAxes, faults + "with x and y swapped."});
    if (isFlipped) suspects.push_back({Cause::FlippedY, faults + "upside down."});
    explainEither(exam, std::move(suspects), symptoms, effects);
    if (const Finding* main = isBoth
                                  ? detail::explain(exam, Cause::SwappedAxes, symptoms, effects,
                                                    faults + "with x and y swapped and y flipped.")
                                  : nullptr)
        addCause(exam, Cause::FlippedY, main->kind, Severity::Error,
                 {main->evidence->step, exam.rules.toUser(*main->cell), main->message});
    if (isBoth) return "swapped axes and a flipped y";
    if (!isFlipped)
        return "swapped axes (cells written as [y,x], or a map written column by column)";
    return concat("a flipped y (origin \"", countsUp ? "top-left" : "bottom-left", "\")",
                  isSwapped ? " or swapped axes" : "");
}

} // namespace pathscope::detail
