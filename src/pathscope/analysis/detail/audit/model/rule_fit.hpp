#pragma once

#include "pathscope/analysis/detail/audit/model/rule_evidence.hpp"
#include "pathscope/analysis/detail/audit/replay/audit_rules.hpp"
#include <vector>

namespace pathscope::detail {

/// Some rules, and how far the evidence is from them.
struct RuleFit {
    RuleGuess guess;
    RuleEvidence::Misfit neighbors;
    /// The samples whose cost the rules do not give.
    std::uint64_t wrongCosts = 0;

    bool isExact() const { return neighbors == RuleEvidence::Misfit{} && wrongCosts == 0; }
};

/// Works out the rules that are not declared. The best fit comes first; of equal fits, the one that
/// allows the fewest steps and assumes the least. The list is never empty.
std::vector<RuleFit> fitRules(const RuleEvidence& evidence, const MovementRules& given,
                              DeclaredRules declared, bool isBackward);

/// What the rules charge for a step from one terrain onto another, without any turn.
double stepCostOf(const MovementRules& rules, bool isDiagonalStep, double left, double entered);

} // namespace pathscope::detail
