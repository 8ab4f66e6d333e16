#pragma once

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace pathscope::detail {

/// Prepares the same map under other options. Returns null if they cannot run.
using PrepareOther = std::function<std::shared_ptr<const Prepared>(const SearchOptions&)>;
/// Runs the same query on such a map.
using SolveOther = std::function<SearchResult(const std::shared_ptr<const Prepared>&)>;

/// What each check of the verdict is handed: the figures, and a way to try other options.
struct Inquiry {
    const Diagnosis& diagnosis;
    CellNames names;
    PrepareOther prepareWith;
    SolveOther solveOn;
    const Prepared& map = *diagnosis.map;
    const SearchOptions& options = map.options;

    bool isGraph() const { return names.graph() != nullptr; }
    bool isHex() const { return options.movement.hex != HexLayout::None; }
    bool hasSquares() const { return !isGraph() && !isHex(); }
    /// "3 cells", or "3 nodes".
    std::string countPlaces(std::uint64_t count) const { return countOf(count, names.noun()); }

    /// The result under other options, or the diagnosed one if those cannot run.
    SearchResult resultWith(const SearchOptions& other) const {
        const auto otherMap = prepareWith(other);
        return otherMap ? solveOn(otherMap) : diagnosis.result;
    }
    /// The options once a fix has been applied.
    SearchOptions optionsAfter(const Fix& fix) const {
        return *withSettings(options, fix.settings);
    }

    /// Whether H passes this limit on the weight even without what a weight above 1 adds.
    bool isFaultBeyond(std::optional<double> limit) const {
        return limit && excessOver(std::min(options.weight, 1.0), *limit) > 0;
    }
    bool overestimatesByFault() const {
        return diagnosis.heuristic.overestimatedCells > 0 &&
               isFaultBeyond(diagnosis.heuristic.largestSafeWeight);
    }
    /// H in the user's costs, before the weight.
    double unweightedAt(Cell cell) const {
        return map.scale.toCost(diagnosis.estimator.unweighted(cell));
    }
    /// What a step costs without any turn. The step is legal.
    double stepCost(Cell from, Cell to) const {
        return map.scale.toCost(map.ground->judge(map.ground->nodeAt(from), to).arc.cost);
    }
    /// Whether an edge of the options added this legal step, or changed its cost.
    bool isSetByEdge(Cell from, Cell to) const {
        const Judgment plain = map.lattice->judge(map.lattice->nodeAt(from), to);
        return !plain || map.scale.toCost(plain.arc.cost) != stepCost(from, to);
    }
};

} // namespace pathscope::detail
