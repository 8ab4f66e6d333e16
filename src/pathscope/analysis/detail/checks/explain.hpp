#pragma once

#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include <initializer_list>
#include <string>
#include <vector>

namespace pathscope::detail {

// How a check names a cause. It does so only when the cause explains its symptoms better than a
// correct search does.

using FindingKinds = std::initializer_list<FindingKind>;

/// Gives the cause to the gravest of `symptoms` that has no explanation yet, and marks the others,
/// and any of `effects`, as its effects. `evidence` goes before the symptom's own message. Returns
/// that finding, or null if there is none.
Finding* explain(Examination& exam, Cause cause, FindingKinds symptoms, FindingKinds effects,
                 const std::string& evidence);

/// The same for a cause that the verdict on pathscope's own search reports under a kind of its own.
/// There, every symptom is an effect.
Finding* explainAs(Examination& exam, FindingKind kind, Cause cause, FindingKinds symptoms,
                   FindingKinds effects, const std::string& evidence);

/// A cause that fits, and the evidence for it.
struct Suspect {
    Cause cause;
    std::string evidence;
};

/// Names each of these causes, unless other searches of the trace have told them apart.
void explainEither(Examination& exam, std::vector<Suspect> suspects, FindingKinds symptoms,
                   FindingKinds effects);

/// Whether an error of this kind has no explanation yet.
bool hasUnexplained(const Examination& exam, FindingKind kind);

/// Adds a finding with a cause that no symptom showed.
Finding& addCause(Examination& exam, Cause cause, FindingKind kind, Severity severity,
                  Sighting sighting);

/// A change that saves fewer expansions than this is not worth advice.
inline constexpr std::uint64_t kLeastSaving = 10;

/// Whether going from `before` down to `after` saves this share of it.
constexpr bool savesAtLeast(double share, std::uint64_t after, std::uint64_t before) {
    return static_cast<double>(after) <= (1 - share) * static_cast<double>(before) + 1e-9;
}

/// The expansions of a search, without any that only takes the goal.
std::uint64_t expansionsOf(const Examination& exam);

} // namespace pathscope::detail
