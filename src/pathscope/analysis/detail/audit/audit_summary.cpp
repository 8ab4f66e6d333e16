#include "pathscope/analysis/detail/audit/audit_summary.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <iterator>
#include <tuple>

namespace pathscope::detail {

namespace {

bool isSameItem(const Finding& a, const Finding& b) {
    return a.cause || b.cause ? a.cause == b.cause : a.kind == b.kind && a.severity == b.severity;
}

} // namespace

std::string searchesIn(std::uint64_t count) {
    return concat(formatCount(count), count == 1 ? " search" : " searches");
}

void AuditSummary::addToTotals(const RecordedSearch& search, const Audit& audit) {
    hasMixedRules_ = hasMixedRules_ ||
                     (modelEvents_ > 0 && audit.model.hasEvents && !audit.hasErrors() &&
                      model_.rulesFit && audit.model.options.movement != model_.options.movement);
    std::vector<std::string> readings = model_.readings;
    for (const std::string& line : audit.model.readings)
        if (std::ranges::count(readings, line) == 0) readings.push_back(line);
    if (searchCount_++ == 0 || std::pair(audit.model.pricesPath, search.events.size()) >
                                   std::pair(model_.pricesPath, modelEvents_)) {
        model_ = audit.model;
        modelEvents_ = search.events.size();
    }
    model_.readings = std::move(readings);
    faultyCount_ += audit.hasErrors() ? 1U : 0U;
    unendedCount_ += search.hasEnded() || audit.hasErrors() ? 0U : 1U;
    expansions_ += search.expansions;
    if (!audit.skipped.empty()) ++skipped_[audit.skipped];
    if (!audit.note.empty()) ++notes_[audit.note];

    harm_.missedRoutes += audit.hasError(FindingKind::FalseNoPath) ? 1U : 0U;
    harm_.badPaths += audit.hasBadPath ? 1U : 0U;
    const auto longer = std::ranges::find(audit.findings, FindingKind::LongerPath, &Finding::kind);
    if (longer == audit.findings.end() || !audit.cost || !audit.shortestCost ||
        *audit.shortestCost <= 0)
        return;
    const double excess = excessOver(*audit.cost, *audit.shortestCost);
    ++harm_.longPaths;
    harm_.totalExcess += excess;
    harm_.largestExcess = std::max(harm_.largestExcess, excess);
}

std::string AuditSummary::describe() const {
    std::string text = concat("Audited ", searchesIn(searchCount_), ": ");
    if (faultyCount_ > 0)
        text += concat(formatCount(faultyCount_), " with errors.");
    else if (unendedCount_ > 0)
        text += concat(formatCount(unendedCount_), " never ended.",
                       unendedCount_ < searchCount_ ? " The others have no error." : "");
    else
        text += model_.steps == StepRules::Unknown
                    ? "no errors in what can be checked without their rules."
                    : "no errors.";

    std::vector<std::string> harms;
    if (harm_.missedRoutes > 0)
        harms.push_back(searchesIn(harm_.missedRoutes) + " wrongly found no path");
    if (harm_.badPaths > 0)
        harms.push_back(searchesIn(harm_.badPaths) +
                        " gave a path that cannot be walked from the start to the goal");
    if (harm_.longPaths > 0)
        harms.push_back(concat(
            searchesIn(harm_.longPaths), " gave a path longer than the shortest, by ",
            harm_.longPaths > 1
                ? formatPercent(harm_.totalExcess / static_cast<double>(harm_.longPaths), 1) +
                      " on average and at most "
                : "",
            formatPercent(harm_.largestExcess, 1)));
    return harms.empty() ? text : concat(text, ' ', join(harms, "; "), '.');
}

std::vector<std::string> AuditSummary::notes() const {
    std::vector<std::string> lines;
    lines.reserve(notes_.size());
    for (const auto& [note, count] : notes_)
        lines.push_back(searchCount_ > 1 ? concat(note, " That holds for ", searchesIn(count), '.')
                                         : note);
    return lines;
}

bool AuditSummary::matters(const Item& item) const {
    const std::optional<Cause> cause = item.finding.cause;
    if (searchCount_ == 1) return true;
    if (cause == Cause::Zigzag) return 2 * item.searches >= searchCount_;
    return (cause != Cause::TieFlood && cause != Cause::WeakHeuristic) ||
           3 * item.savedExpansions >= static_cast<double>(expansions_);
}

void AuditSummary::add(const SharedRecording& search, std::uint64_t number, const Audit& audit) {
    addToTotals(*search, audit);
    for (const Finding& finding : audit.findings) {
        if (finding.effectOf) continue;
        auto item = std::ranges::find_if(
            items_, [&](const Item& known) { return isSameItem(known.finding, finding); });
        if (item == items_.end()) item = items_.emplace(item);
        item->occurrences += finding.evidence->count;
        item->savedExpansions +=
            finding.evidence->actual.value_or(0) - finding.evidence->expected.value_or(0);
        // Leftover state shows only after the searches that left it, and the first to show it has
        // the fewest of those.
        const bool needsEarlier = finding.cause == Cause::StaleState;
        const auto size = [](const Finding& of, const RecordedSearch& in) {
            return std::pair(of.severity, in.events.size() + in.path.size());
        };
        if (item->searches++ > 0 &&
            (needsEarlier || size(finding, *search) >= size(item->finding, *item->smallest)))
            continue;
        item->finding = finding;
        item->smallest = search;
        item->smallestNumber = number;
        item->effects.clear();
        std::ranges::copy_if(audit.findings, std::back_inserter(item->effects),
                             [&](const Finding& other) {
                                 return other.effectOf && other.effectOf == finding.cause;
                             });
        if (needsEarlier) item->before.assign(recent_.begin(), recent_.end());
    }
    constexpr std::size_t kMostRecent = 4;
    recent_.push_back(search);
    if (recent_.size() > kMostRecent) recent_.pop_front();
}

std::vector<const AuditSummary::Item*> AuditSummary::items() const {
    std::vector<const Item*> sorted;
    sorted.reserve(items_.size());
    for (const Item& item : items_)
        if (matters(item)) sorted.push_back(&item);
    std::ranges::stable_sort(sorted, {}, [](const Item* item) {
        const Finding& finding = item->finding;
        return std::tuple(finding.severity, !finding.cause, finding.cause ? ~item->searches : 0,
                          rankOf(finding));
    });
    return sorted;
}

std::size_t AuditSummary::positionOf(std::span<const Item* const> items, const Finding& finding) {
    return static_cast<std::size_t>(
        std::ranges::find_if(items,
                             [&](const Item* item) {
                                 return finding.effectOf ? item->finding.cause == finding.effectOf
                                                         : isSameItem(item->finding, finding);
                             }) -
        items.begin());
}

} // namespace pathscope::detail
