#include "pathscope/analysis/detail/audit/audit_summary.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <iterator>
#include <tuple>

namespace pathscope::detail {

namespace {

auto sizeOf(const Finding& finding, const RecordedSearch& search) {
    return std::pair(finding.severity, search.events.size() + search.path.size());
}

/// The harm of an item's searches as a sentence, with the worst of them.
std::string harmInAll(const AuditSummary::Item& item) {
    const Harm& harm = item.harm;
    return concat("In all, ", harm.describe(),
                  harm.longPaths > 1 ? concat(", in search ", harm.longest, '.') : ".");
}

} // namespace

bool isSameItem(const Finding& a, const Finding& b) {
    return a.cause || b.cause ? a.cause == b.cause : a.kind == b.kind && a.severity == b.severity;
}

void AuditSummary::Item::merge(const Item& other) {
    if (!smallest || sizeOf(other.finding, *other.smallest) < sizeOf(finding, *smallest)) {
        finding = other.finding;
        smallest = other.smallest;
        smallestNumber = other.smallestNumber;
    }
    searches += other.searches;
    occurrences += other.occurrences;
    harm += other.harm;
    members.insert(members.end(), other.members.begin(), other.members.end());
}

void AuditSummary::addToTotals(const RecordedSearch& search, std::uint64_t number,
                               const Audit& audit) {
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
    gaveUpCount_ += search.gaveUp() && search.path.empty() && search.events.empty() ? 1U : 0U;
    unendedCount_ += search.hasEnded() || audit.hasErrors() ? 0U : 1U;
    expansions_ += search.expansions;
    if (!audit.skipped.empty()) ++skipped_[audit.skipped];
    if (!audit.note.empty()) ++notes_[audit.note];

    harm_ += Harm::of(audit, number);
}

std::string AuditSummary::describe(bool isWhole) const {
    std::string text = concat("Audited ", searchesIn(searchCount_), ": ");
    if (faultyCount_ > 0)
        text += concat(formatCount(faultyCount_), " with errors.");
    else if (unendedCount_ > 0)
        text += concat(formatCount(unendedCount_), " never ended.",
                       unendedCount_ < searchCount_ ? " The others have no error." : "");
    else
        text += model_.steps == StepRules::Unknown
                    ? "no errors in what can be checked without their rules."
                    : concat("no errors", isWhole ? "." : " in what could be read.");

    if (gaveUpCount_ > 0)
        text += concat(' ', formatCount(gaveUpCount_),
                       gaveUpCount_ == 1 ? " gave up or was" : " gave up or were",
                       " canceled, and left nothing to judge.");
    const std::string harm = harm_.describe();
    return harm.empty() ? text : concat(text, ' ', harm, '.');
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
    addToTotals(*search, number, audit);
    for (const Finding& finding : audit.findings) {
        if (finding.effectOf) continue;
        auto item = std::ranges::find_if(
            items_, [&](const Item& known) { return isSameItem(known.finding, finding); });
        if (item == items_.end()) item = items_.emplace(item);
        item->occurrences += finding.evidence->count;
        item->harm += Harm::of(audit, number);
        item->savedExpansions +=
            finding.evidence->actual.value_or(0) - finding.evidence->expected.value_or(0);
        // Leftover state shows only after the searches that left it, and the first to show it has
        // the fewest of those.
        const bool needsEarlier = finding.cause == Cause::StaleState;
        if (item->searches++ > 0 &&
            (needsEarlier || sizeOf(finding, *search) >= sizeOf(item->finding, *item->smallest)))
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

void AuditSummary::addCauseOf(const Group& group) {
    Item whole;
    for (const Item& symptom : group.symptoms) {
        whole.merge(symptom);
        whole.effects.push_back(symptom.finding);
        whole.effects.back().cause.reset();
        whole.effects.back().effectOf = group.cause.cause;
        for (Item& item : items_)
            if (item.members.empty() && isSameItem(item.finding, symptom.finding)) {
                item.searches -= symptom.searches;
                item.occurrences -= symptom.occurrences;
            }
    }
    std::ranges::sort(whole.members);
    Finding& finding = whole.finding;
    finding.cause = group.cause.cause;
    finding.headline = group.cause.headline;
    finding.message = concat(group.cause.message, ' ', harmInAll(whole));
    whole.speaksOfAll = true;
    finding.codeFix = group.cause.codeFix;
    finding.frame = group.cause.frame;
    if (group.cause.cell) finding.cell = group.cause.cell;
    items_.push_back(std::move(whole));
}

void AuditSummary::describeRest(const Group& rest) {
    for (const Item& symptom : rest.symptoms)
        for (Item& item : items_) {
            if (!item.members.empty() || !isSameItem(item.finding, symptom.finding)) continue;
            // Searches with events may have the symptom too, and then only an example is taken.
            const bool isAll = item.searches == symptom.searches;
            if (!isAll && !item.smallest->events.empty()) continue;
            item.finding = symptom.finding;
            item.smallest = symptom.smallest;
            item.smallestNumber = symptom.smallestNumber;
            if (!isAll) continue;
            item.harm = symptom.harm;
            // A round trip where the start is the goal has no percentage, and is not in the harm.
            const Harm& harm = item.harm;
            item.speaksOfAll = item.searches > 1 &&
                               harm.missedRoutes + harm.badPaths + harm.longPaths >= item.searches;
            if (!item.speaksOfAll) continue;
            // The smallest detour is the least telling, but a bad step is worth naming.
            std::string& message = item.finding.message;
            message =
                harmInAll(item) + (item.harm.badPaths > 0
                                       ? concat(" In search ", item.smallestNumber, ": ", message)
                                       : "");
            if (item.finding.kind == FindingKind::FalseNoPath)
                item.finding.message += rest.cause.message;
        }
}

void AuditSummary::regroup(std::span<const Group> groups) {
    for (const Group& group : groups)
        if (!group.cause.headline.empty()) addCauseOf(group);
    std::erase_if(items_, [](const Item& item) { return item.searches == 0; });
    for (const Group& group : groups)
        if (group.cause.headline.empty()) describeRest(group);
}

void AuditSummary::dropAdvice(Cause cause) {
    std::erase_if(items_, [&](const Item& item) { return item.finding.cause == cause; });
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

std::size_t AuditSummary::positionOf(std::span<const Item* const> items, const Finding& finding,
                                     std::uint64_t search) {
    const auto hasSearch = [&](const Item* item) {
        return finding.severity == Severity::Error &&
               std::ranges::binary_search(item->members, search);
    };
    const auto hasFinding = [&](const Item* item) {
        return item->members.empty() && (finding.effectOf ? item->finding.cause == finding.effectOf
                                                          : isSameItem(item->finding, finding));
    };
    auto found = std::ranges::find_if(items, hasSearch);
    if (found == items.end()) found = std::ranges::find_if(items, hasFinding);
    return static_cast<std::size_t>(found - items.begin());
}

} // namespace pathscope::detail
