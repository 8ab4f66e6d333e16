#include "pathscope/analysis/detail/checks/check_list.hpp"
#include "pathscope/analysis/detail/checks/explain.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>
#include <array>
#include <cmath>

namespace pathscope::detail {

namespace {

class HeuristicCauses {
public:
    explicit HeuristicCauses(Examination& exam) : exam_(exam), fit_(*exam.heuristic) {}

    void run() {
        switch (fit_.bug) {
        case HeuristicBug::NoAbs:
            return nameBug(Cause::HNoAbs, " with the signs of dx and dy left in");
        case HeuristicBug::ToStart:
            return nameBug(Cause::HToStart,
                           concat(" to the start, ", exam_.name(exam_.history.source), ','));
        case HeuristicBug::OfParent:
            return nameBug(Cause::HOfParent, " from the parent to the goal");
        case HeuristicBug::SwappedAxes:
            return nameBug(Cause::HSwappedAxes, " to the goal with x and y swapped");
        case HeuristicBug::NoAbsOfDxMinusDy: return nameLopsided("dx - dy", "dx >= dy");
        case HeuristicBug::NoAbsOfDyMinusDx: return nameLopsided("dy - dx", "dy >= dx");
        case HeuristicBug::Accumulates:
            name(Cause::HAccumulates, equals(" taken a whole number of times"));
            return;
        default: break;
        }
        if (!exam_.log.hasError(FindingKind::Overestimate) &&
            !exam_.log.hasError(FindingKind::Inconsistent))
            return;
        // What else a formula gets wrong depends on the steps that the world has.
        const bool knowsSteps = exam_.takesMapSteps() || exam_.context.steps == StepRules::Events;
        if (explainScale() || !knowsSteps) return;
        // A formula that is barely too high is not to blame for what roads or links do.
        constexpr double kBarely = 1.02;
        if (weight_ <= plainLimit() * kBarely && explainCheapSteps()) return;
        if (!explainFormula() && !explainCheapSteps() && fit_.bug == HeuristicBug::Rounded)
            if (Finding* finding = name(Cause::HRounded, equals(" cut to an integer")))
                finding->codeFix += concat(" For these moves, that is ", rightFormula(), '.');
    }

private:
    std::string equals(std::string_view how = "") const {
        if (exam_.context.own != nullptr) return concat("H is ", fit_.describe(), how, '.');
        return concat("H equals ", fit_.describe(), how,
                      samples_ == 1 ? " in the one value that it has."
                                    : concat(" in all ", formatCount(samples_),
                                             " values that were checked."));
    }

    /// `ownKind` is the kind that the verdict on pathscope's own search has for this cause, if any.
    Finding* name(Cause cause, const std::string& evidence,
                  std::optional<FindingKind> ownKind = {}) {
        using enum FindingKind;
        const FindingKinds symptoms = {HChanged, NegativeH, Overestimate, Inconsistent};
        // An H that grows in place reorders the open list.
        const FindingKinds effects = {LongerPath, EarlyStop,
                                      cause == Cause::HAccumulates ? WrongOrder : EarlyStop};
        return ownKind ? explainAs(exam_, *ownKind, cause, symptoms, effects, evidence)
                       : explain(exam_, cause, symptoms, effects, evidence);
    }

    /// Such a bug is named even in a search that it did not harm.
    void nameBug(Cause cause, const std::string& how) {
        constexpr std::size_t kEnoughSamples = 8;
        if (name(cause, equals(how)) != nullptr || samples_ < kEnoughSamples ||
            fit_.scale != unit_ * exam_.search.options.weight ||
            !exam_.log.checks(FindingKind::HChanged))
            return;
        const Entry& entry = exam_.history.entries.back();
        addCause(exam_, cause, FindingKind::WrongH, Severity::Error,
                 {entry.step, entry.cell, equals(how), {}, entry.h});
    }

    void nameLopsided(std::string_view difference, std::string_view rightWhere) {
        nameBug(Cause::HNoAbs, concat(" with the sign of ", difference,
                                      " left in, which is right only where ", rightWhere, ','));
        for (Finding& finding : exam_.log.findings)
            if (finding.cause == Cause::HNoAbs)
                finding.codeFix = concat("In the heuristic, write abs(", difference, ").");
    }

    /// The options of pathscope's own search with this formula.
    SearchOptions withFormula() const {
        SearchOptions options = map_.options;
        options.heuristic = fit_.formula.kind;
        return options;
    }

    /// The largest weight at which the formula is consistent on plain ground.
    double plainLimit() const {
        const MovementRules& rules = map_.options.movement;
        if (fit_.formula.kind == Heuristic::Hex) return fit_.formula.hex == rules.hex ? 1 : 0.5;
        if (isGraph_)
            return fit_.formula.kind == Heuristic::Euclidean ||
                           fit_.formula.kind == Heuristic::Chebyshev
                       ? 1
                       : 0.5;
        if (fit_.formula.kind != Heuristic::Octile)
            return consistentWeightOnPlainGround(withFormula());
        if (rules.hex != HexLayout::None) return 1 / fit_.formula.diagonal;
        const double counted = fit_.formula.diagonal;
        const double overStraights = 1 / std::max(1.0, counted - 1);
        return rules.moves == Moves::Four
                   ? overStraights
                   : std::min(overStraights,
                              rules.diagonal / rules.straight / std::max(counted, 2 - counted));
    }

    std::string rightFormula() const {
        const bool hasRoads = !isGraph_ && map_.terrain.cheapest < 1;
        return hasRoads
                   ? concat(plainFormula(), ", times the cheapest terrain, ", map_.terrain.cheapest)
                   : plainFormula();
    }

    std::string plainFormula() const {
        const MovementRules& rules = map_.options.movement;
        const std::string scale = formatDigits(unit_, 7);
        if (isGraph_) return concat(scale, " * sqrt(dx * dx + dy * dy + dz * dz)");
        constexpr std::array kAxial = {"",
                                       "q = x - (y >> 1), r = y",
                                       "q = x - ((y + 1) >> 1), r = y",
                                       "q = x, r = y - (x >> 1)",
                                       "q = x, r = y - ((x + 1) >> 1)",
                                       "q = x, r = y"};
        if (rules.hex != HexLayout::None)
            return concat(
                scale, " * (abs(dq) + abs(dr) + abs(dq + dr)) / 2, with both cells converted by ",
                kAxial[static_cast<std::size_t>(rules.hex)]);
        if (rules.moves == Moves::Four || rules.diagonal >= 2 * rules.straight)
            return concat(scale, " * (dx + dy)");
        if (rules.diagonal <= rules.straight)
            return concat(formatDigits(rules.diagonal, 7), " * max(dx, dy)");
        return concat(scale, " * max(dx, dy) + ", formatDigits(rules.diagonal - rules.straight, 7),
                      " * min(dx, dy)");
    }

    bool explainScale() {
        // Where all ground is dear, H may be scaled up with it.
        const double allowed = isGraph_ || map_.options.movement.terrainRule == TerrainRule::Added
                                   ? 1
                                   : std::max(1.0, map_.terrain.cheapest);
        if (weight_ <= allowed * kTieBreakingWeight * (1 + 1e-9)) return false;
        Finding* finding = name(
            Cause::HScale,
            concat(equals(), isGraph_ ? " An edge costs " : " A straight step costs ",
                   formatDigits(unit_, 7), isGraph_ ? " for each unit of length" : "", ", so H is ",
                   formatDigits(fit_.scale / unit_, 4), " times as large as it should be."),
            FindingKind::WrongScale);
        if (finding != nullptr)
            finding->codeFix = concat("In the heuristic, return ", rightFormula(),
                                      ". If the weight is meant, to trade length for speed, "
                                      "declare it in the header: \"weight\": ",
                                      formatDigits(fit_.scale / unit_, 6), '.');
        return true;
    }

    bool explainFormula() {
        // The straight line is 1% too long against 10/14, which is little beside what rounding
        // does.
        if (weight_ <= plainLimit() * (fit_.bug == HeuristicBug::Rounded ? 1.02 : 1 + 1e-4))
            return false;
        const MovementRules& rules = map_.options.movement;
        std::string why = " That is more than the way can cost on open ground.";
        std::optional<FindingKind> ownKind;
        if (fit_.formula.kind == Heuristic::Hex) {
            SearchOptions other;
            other.movement.hex = fit_.formula.hex;
            why = concat(" It converts the cells as for ", optionValue(other, "hex"),
                         ", and this map is ", optionValue(map_.options, "hex"), '.');
            ownKind = FindingKind::WrongHexLayout;
        } else if (rules.hex != HexLayout::None) {
            why = " That is a formula for squares, and on hexes one step can change both x and y.";
            ownKind = FindingKind::SquareFormula;
        } else if (!isGraph_ && rules.diagonal < rules.straight) {
            why = " A diagonal costs less than a straight step, so a zigzag beats what H assumes.";
        } else if (!isGraph_ && fit_.formula.kind != Heuristic::EuclideanSquared) {
            const double diagonal =
                fit_.formula.kind == Heuristic::Octile
                    ? fit_.formula.diagonal
                    : lengthOf({1, 1, 0}, metricOf(fit_.formula.kind).value_or(Metric::Euclidean));
            why = concat(" It prices a diagonal at ", fit_.scale * diagonal, ", and yours costs ",
                         rules.diagonal, '.');
        }
        if (Finding* finding = name(Cause::HFormula, equals() + why, ownKind)) {
            finding->codeFix = concat("In the heuristic, return ", rightFormula(), '.');
            if (ownKind)
                finding->headline = ownKind == FindingKind::SquareFormula
                                        ? "A formula for squares, on hexes"
                                        : "H is for another hex layout";
        }
        return true;
    }

    /// The link that undercuts H most, if H is above what any link costs.
    const Shortcut* worstLink() const {
        const auto links = map_.space->shortcuts().listed();
        const double groundShare =
            isGraph_ ? 1 : map_.scale.toCost(map_.cheapestStep(Direction::E)) / unit_;
        return !links.empty() && links.front().share * groundShare <
                                     weight_ * (isGraph_ ? unit_ : 1) * (1 - 1e-4)
                   ? links.data()
                   : nullptr;
    }

    bool explainCheapSteps() {
        SearchOptions withoutEdges = withFormula();
        withoutEdges.edges.clear();
        const bool hasRoads =
            !isGraph_ && map_.terrain.cheapest < 1 &&
            weight_ * consistentWeightOnPlainGround(withoutEdges) > 0 &&
            weight_ > plainLimit() * provablyConsistentWeight(withoutEdges, *map_.grid) /
                          consistentWeightOnPlainGround(withoutEdges) * (1 + 1e-4);
        const Shortcut* link = worstLink();
        const World names = map_.world();
        if (link != nullptr && (!hasRoads || link->share < map_.terrain.cheapest))
            name(Cause::LinkShortcut,
                 concat(equals(), " It does not know the ", map_.world().linkNoun(), " from ",
                        names(link->from), " to ", names(link->to), ", which costs only ",
                        map_.scale.toCost(link->cost), '.'),
                 FindingKind::LinkShortcut);
        else if (hasRoads)
            name(Cause::CheapTerrain,
                 concat(equals(), " That prices all ground at ", formatDigits(weight_, 4),
                        ", and some costs ", map_.terrain.cheapest, '.'),
                 FindingKind::CheapTerrain);
        return link != nullptr || hasRoads;
    }

    Examination& exam_;
    const HeuristicFit& fit_;
    std::size_t samples_ = exam_.heuristicSamples;
    const Prepared& map_ = exam_.rules.map();
    bool isGraph_ = map_.grid->graph() != nullptr;
    double unit_ = unitCostOf(*exam_.search.grid, map_.options.movement);
    /// The weight that H has beyond the declared one.
    double weight_ = fit_.scale / unit_ / exam_.declaredWeight();
};

/// Whether each later H of a cell is its first one taken several times.
bool growsByItself(const Examination& exam) {
    const auto& entries = exam.history.entries;
    std::vector<double> first(exam.history.cells.size());
    return std::ranges::all_of(entries, [&](const Entry& entry) {
        if (!entry.hasH) return true;
        double& once = first[entry.cellId];
        if (entry.previous == kNoId) once = entry.givenH;
        return entry.previous == kNoId || once <= 0 ||
               (entry.givenH > entries[entry.previous].givenH &&
                exam.precision.isEqual(entry.givenH, once * std::round(entry.givenH / once)));
    });
}

} // namespace

void checkHeuristicFormula(Examination& exam) {
    using enum FindingKind;
    if (exam.heuristic && exam.heuristic->formula.kind != Heuristic::Zero)
        HeuristicCauses(exam).run();
    if (exam.log.count(HChanged) > 0 && growsByItself(exam))
        explain(exam, Cause::HAccumulates, {HChanged},
                {Overestimate, Inconsistent, LongerPath, EarlyStop},
                "Each later H of a cell is its first one taken several times.");
}

} // namespace pathscope::detail
