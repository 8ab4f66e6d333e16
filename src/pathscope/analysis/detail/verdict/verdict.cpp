#include "pathscope/analysis/detail/verdict/verdict.hpp"

#include "pathscope/analysis/detail/verdict/fixes.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

#include <numbers>

namespace pathscope::detail {

namespace {

/// H this many times above or below the cost of a step is in other units, not merely weighted.
constexpr double kOtherUnits = 5;
/// A change that saves fewer expansions than this is not worth advice.
constexpr std::uint64_t kWorthSaving = 10;

class Verdict {
public:
    Verdict(const Diagnosis& diagnosis, Coordinates coordinates, const TryOptions& tryOptions)
        : diagnosis_(diagnosis), coordinates_(coordinates), tryOptions_(tryOptions) {}

    std::vector<Finding> findings() && {
        const Status status = diagnosis_.result.status;
        if (status == Status::StartBlocked || status == Status::GoalBlocked) return {};
        if (!diagnosis_.shortestCost) checkRegion();
        const bool seeksShortest = algorithmSeeksShortest(options_, *diagnosis_.map->grid);
        if (seeksShortest) {
            checkScale();
            checkOverestimate();
            checkStopRule();
            checkConsistency();
        } else {
            reportAlgorithm();
        }
        checkPathLength();
        checkSqueeze();
        if (diagnosis_.result.found() && seeksShortest) {
            checkWeakness();
            checkTies();
        }
        return std::move(findings_);
    }

private:
    /// Whether H passes this limit on the weight even without what a weight above 1 adds.
    bool isFaultBeyond(std::optional<double> limit) const {
        return limit && excessOver(std::min(options_.weight, 1.0), *limit) > 0;
    }

    bool knowsTerrain() const { return knowsTheMap(options_.chosenHeuristic()); }

    double estimateBesideGoal() const {
        const Cell goal = diagnosis_.query.goal;
        for (const Direction direction : std::span(kDirections).first(4))
            if (diagnosis_.map->grid->isFree(goal + offsetOf(direction)))
                return std::max(0.0, diagnosis_.estimateAt(goal + offsetOf(direction)) -
                                         diagnosis_.estimateAt(goal));
        return 0;
    }

    std::vector<Fix> heuristicFixes() const {
        std::vector<Fix> fixes{safeHeuristicFix(diagnosis_)};
        if (auto fix = safeWeightFix(diagnosis_);
            fix && fix->label != fixes[0].label && check_.overestimatedCells > 0)
            fixes.push_back(*std::move(fix));
        return fixes;
    }

    void checkRegion() {
        const GridData& grid = *diagnosis_.map->grid;
        const auto [start, goal] = diagnosis_.query;
        const auto regionOf = [&](Cell cell) {
            return diagnosis_.regions.labels[grid.indexOf(cell)];
        };
        const auto distance = [to = goal](Cell cell) {
            return (cell.x - to.x) * (cell.x - to.x) + (cell.y - to.y) * (cell.y - to.y);
        };
        Cell nearest = start;
        grid.bounds().forEach([&, region = regionOf(start)](Cell cell) {
            if (regionOf(cell) == region && distance(cell) < distance(nearest)) nearest = cell;
        });
        Fix fix = fixWith(diagnosis_, "Move the goal", options_);
        fix.goal = nearest;
        fix.help = concat("Moves it to ", coordinates_.toUser(nearest),
                          ", the nearest cell that can be reached. ", fix.help);
        findings_.push_back(
            {FindingKind::OtherRegion,
             Severity::Error,
             "The goal is in another region",
             concat("No route joins the start to the goal, so the search floods the start's ",
                    countOf(diagnosis_.regions.sizes[regionOf(start)], "cell"),
                    " before it fails. Label the regions once, and compare the labels before "
                    "searching."),
             goal,
             {fix}});
    }

    void reportAlgorithm() {
        findings_.push_back(
            {FindingKind::InexactAlgorithm,
             Severity::Advice,
             "May miss the shortest path",
             options_.algorithm == Algorithm::Greedy
                 ? "Greedy best-first follows H alone, and ignores what the way so far has cost."
                 : "Breadth-first search counts moves, and here some moves cost more than others.",
             {},
             {safeHeuristicFix(diagnosis_)}});
    }

    void checkScale() {
        const Heuristic heuristic = options_.chosenHeuristic();
        if (heuristic == Heuristic::Zero || options_.weight == 0 || knowsTerrain()) return;
        // A formula's own scale shows in what it gives one step from the goal.
        const double weight = heuristic == Heuristic::Custom
                                  ? estimateBesideGoal() / options_.movement.straight
                                  : options_.weight;
        if (weight == 0) return;
        const double cheapest = diagnosis_.map->terrain.cheapest;
        const double scale = weight / cheapest;
        const bool isHigh = weight >= kOtherUnits && scale >= kOtherUnits;
        if (!isHigh && scale > 1 / kOtherUnits) return;
        const double times = isHigh ? scale : 1 / scale;
        const std::string factor = formatNumber(times) == "10" ? "ten" : formatNumber(times);
        const double straight = options_.movement.straight;
        findings_.push_back(
            {FindingKind::WrongScale,
             Severity::Advice,
             "H is in other units than G",
             concat(isHigh ? "H is on " : "G is on ", factor, " times the scale of ",
                    isHigh ? "G" : "H", ": H counts ", weight * straight, " for a step that costs ",
                    cheapest * straight,
                    isHigh ? ", so the search is greedy. One click makes it safe."
                           : ", so it hardly steers the search."),
             {},
             heuristicFixes()});
    }

    /// Why the heuristic's formula can exceed the cost on plain ground.
    std::string formulaFault() const {
        const double s = options_.movement.straight;
        const double d = options_.movement.diagonal;
        switch (options_.chosenHeuristic()) {
        case Heuristic::Manhattan:
            return concat("Manhattan prices a diagonal at ", 2 * s, "; yours costs ", d, '.');
        case Heuristic::Euclidean:
            return concat("Euclidean prices a diagonal at ", std::numbers::sqrt2 * s,
                          "; yours costs ", d, '.');
        case Heuristic::Custom:
            return concat("At ", coordinates_.toUser(check_.mostOverestimated),
                          " the formula gives ", diagnosis_.estimateAt(check_.mostOverestimated),
                          ", and the true remaining cost is ",
                          diagnosis_.remainingFrom(check_.mostOverestimated).value_or(0), '.');
        case Heuristic::EuclideanSquared:
            return "Squared Euclidean grows with the square of the distance, and the cost does "
                   "not.";
        default:
            return d < s ? "A diagonal costs less than a straight step, so a zigzag beats what H "
                           "assumes."
                         : "A diagonal costs more than two straight steps, which H assumes that "
                           "the path will not take.";
        }
    }

    void checkOverestimate() {
        if (check_.overestimatedCells == 0) return;
        const Cell worst = check_.mostOverestimated;
        const std::string extent =
            concat(" H overestimates on ", countOf(check_.overestimatedCells, "cell"), '.');
        const bool isFault = isFaultBeyond(check_.largestSafeWeight);
        const double limitOnPlainGround = consistentWeightOnPlainGround(options_);
        const bool formulaIsAtFault = isFault && isFaultBeyond(limitOnPlainGround);
        const double cheapest = diagnosis_.map->terrain.cheapest;

        std::string cause =
            concat("Weight ", options_.weight,
                   " trades length for speed: a path may cost up to that many times the shortest.");
        if (isFault)
            cause = formulaIsAtFault ? formulaFault() : "H is above the true remaining cost.";
        if (isFault && cheapest < 1 &&
            (!formulaIsAtFault || excessOver(limitOnPlainGround, *check_.largestSafeWeight) > 0))
            findings_.push_back({FindingKind::CheapTerrain, Severity::Error,
                                 "Terrain is cheaper than H assumes",
                                 concat("H prices all ground at 1, but some costs ", cheapest,
                                        ", so the search can overlook roads."),
                                 worst, heuristicFixes()});
        findings_.push_back(
            {FindingKind::Overestimate, isFault ? Severity::Error : Severity::Advice,
             "May miss the shortest path", cause + extent, worst, heuristicFixes()});
    }

    void checkStopRule() {
        if (options_.stop != StopRule::Opened || !diagnosis_.result.found()) return;
        const Profile& profile = diagnosis_.profile;
        const bool leftBetter =
            profile.bestOpenCell && excessOver(diagnosis_.result.cost, profile.bestOpenF) > 0;
        // With 4 moves the last step costs the same from every side, so stopping loses nothing.
        if (options_.movement.moves == Moves::Four &&
            options_.algorithm != Algorithm::Bidirectional)
            return;
        findings_.push_back({FindingKind::EarlyStop,
                             leftBetter ? Severity::Error : Severity::Advice,
                             "Stops when the goal is first seen",
                             leftBetter
                                 ? concat("The search ended at cost ", diagnosis_.result.cost,
                                          " while ", coordinates_.toUser(*profile.bestOpenCell),
                                          " was open with F ", profile.bestOpenF, '.')
                                 : "The first way to reach the goal need not be the cheapest. That "
                                   "cut nothing short here, but can elsewhere.",
                             leftBetter ? profile.bestOpenCell : std::nullopt,
                             {fixWith(diagnosis_, "Stop when taken", options_)}});
    }

    void checkConsistency() {
        if (check_.inconsistentEdges == 0) return;
        const bool isFault = isFaultBeyond(check_.largestConsistentWeight) && !options_.reopen;
        findings_.push_back(
            {FindingKind::Inconsistent,
             isFault ? Severity::Error : Severity::Advice,
             "H is inconsistent",
             concat("H falls by more than the step costs on ",
                    countOf(check_.inconsistentEdges, "step"),
                    ", so a cell can be closed too early and ",
                    options_.reopen ? "expanded again." : "keep a G that is too high."),
             check_.mostInconsistent,
             {safeHeuristicFix(diagnosis_)}});
    }

    void checkPathLength() {
        if (diagnosis_.excess() == 0) return;
        const bool isExplained =
            (options_.weight > 1 || !algorithmSeeksShortest(options_, *diagnosis_.map->grid)) &&
            !hasErrors(findings_);
        const auto parting =
            std::ranges::mismatch(diagnosis_.result.path, diagnosis_.shortestPath).in1;
        findings_.push_back({FindingKind::LongerPath,
                             isExplained ? Severity::Advice : Severity::Error,
                             "The path is not the shortest", diagnosis_.describePath(),
                             *std::prev(parting), heuristicFixes()});
    }

    void checkSqueeze() {
        const Path& path = diagnosis_.result.path;
        const auto squeeze = std::ranges::adjacent_find(path, [&](Cell from, Cell to) {
            const Direction direction = directionOf(to - from).value_or(Direction::N);
            return isDiagonal(direction) &&
                   wallsBeside(diagnosis_.map->grid->freeNeighbors(from), direction) == 2;
        });
        if (squeeze == path.end()) return;
        SearchOptions stricter = options_;
        stricter.movement.cornerCutting = CornerCutting::OneWall;
        findings_.push_back(
            {FindingKind::CornerSqueeze,
             Severity::Advice,
             "The path squeezes between two walls",
             concat("From ", coordinates_.toUser(squeeze[0]), " to ",
                    coordinates_.toUser(squeeze[1]),
                    " it passes where two walls touch, as no body with a width could."),
             *squeeze,
             {fixWith(diagnosis_, "Forbid it", stricter)}});
    }

    void checkWeakness() {
        const Fix fix = safeHeuristicFix(diagnosis_);
        const SearchOptions strong = *withSettings(options_, fix.settings);
        const Query query = diagnosis_.query;
        const auto strongEstimate =
            LinearEstimate::of(strong.chosenHeuristic(), diagnosis_.map->scale, strong.weight);
        if (!strongEstimate) return;
        const auto possible = static_cast<double>((*strongEstimate)(query.start - query.goal));
        const auto actual = static_cast<double>(diagnosis_.estimator(query.start));
        if (actual >= 0.99 * possible) return;

        const std::uint64_t expanded = diagnosis_.result.expanded;
        const std::uint64_t fewer = tryOptions_(strong);
        if (fewer >= expanded ||
            (actual > possible / 2 && (2 * fewer > expanded || expanded - fewer < kWorthSaving)))
            return;
        SearchOptions dijkstra = options_;
        dijkstra.algorithm = Algorithm::Dijkstra;
        const std::uint64_t percent =
            100 * expanded / std::max<std::uint64_t>(tryOptions_(dijkstra), 1);
        findings_.push_back(
            {FindingKind::WeakHeuristic,
             Severity::Advice,
             percent >= 60 && options_.usesHeuristic() ? "This is nearly Dijkstra"
                                                       : "A stronger heuristic is safe",
             concat(options_.usesHeuristic() ? concat("H is so low that the search does ", percent,
                                                      "% of Dijkstra's work.")
                                             : "Without an estimate the search spreads evenly.",
                    " The fix expands ", countOf(fewer, "cell"), " instead of ",
                    formatCount(expanded), '.'),
             {},
             {fix}});
    }

    void checkTies() {
        const std::uint64_t expanded = diagnosis_.result.expanded;
        const std::uint64_t ties = diagnosis_.profile.count(Work::Tie);
        const std::uint64_t pathCells = diagnosis_.result.path.size();
        if (ties < pathCells + kWorthSaving || 4 * (ties - pathCells) < expanded) return;
        SearchOptions best = options_;
        std::uint64_t fewest = expanded;
        for (const TieRule rule : {TieRule::HighG, TieRule::Newest, TieRule::Straight}) {
            SearchOptions other = options_;
            other.ties = rule;
            if (const std::uint64_t count = tryOptions_(other); count < fewest) {
                fewest = count;
                best = other;
            }
        }
        if (expanded - fewest < kWorthSaving || 4 * (expanded - fewest) < expanded) return;
        findings_.push_back(
            {FindingKind::TieFlood,
             Severity::Advice,
             "Ties flood the open ground",
             concat(formatCount(ties), " of ", countOf(expanded, "expansion"),
                    " have the same F as the path. With --ties ", optionValue(best, "ties"),
                    " the search expands ", countOf(fewest, "cell"), '.'),
             {},
             {fixWith(diagnosis_, valueLabel(best, "ties"), best)}});
    }

    const Diagnosis& diagnosis_;
    Coordinates coordinates_;
    const TryOptions& tryOptions_;
    const SearchOptions& options_ = diagnosis_.map->options;
    const HeuristicCheck& check_ = diagnosis_.heuristic;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> findCauses(const Diagnosis& diagnosis, Coordinates coordinates,
                                const TryOptions& tryOptions) {
    return Verdict(diagnosis, coordinates, tryOptions).findings();
}

} // namespace pathscope::detail
