#include "app/cli/audit_report.hpp"

#include "app/cli/finding_json.hpp"
#include "app/formats/json.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <tuple>
#include <utility>

namespace pathscope::app {

namespace {

void printItem(const AuditSummary::Item& item, std::uint64_t searchCount, std::ostream& out) {
    const Finding& finding = item.finding;
    const RecordedSearch& search = *item.smallest;
    const World names = search.world();
    out << concat('\n', nameOf(finding.severity), " [", causeOrKindOf(finding),
                  "]: ", finding.headline, "\n  ", finding.message, '\n');
    const std::string place =
        concat("step ", finding.evidence->step, ", ", names.noun(), ' ', names(*finding.cell));
    if (searchCount == 1)
        out << concat("  First at ", place, "; ", countOf(item.occurrences, "time"), ".\n");
    else
        out << concat("  In ", searchesIn(item.searches), " of ", formatCount(searchCount),
                      ". The smallest is search ", item.smallestNumber,
                      search.name.empty() ? "" : ' ' + inQuotes(search.name), ", from ",
                      names.ofUser(search.start), " to ", names.ofUser(search.goal), ": see ",
                      place, ".\n");
    if (!finding.source.empty()) out << "  Near " << finding.source << '\n';
    out << (finding.cause ? "  Fix: " : "  Usual fix: ") << finding.codeFix << '\n';
    for (const Finding& effect : item.effects)
        out << concat("  Effect [", nameOf(effect.kind), "]: ", effect.message, '\n');
}

} // namespace

Json modelJson(const SearchModel& model) {
    const auto settings = model.settings();
    return {{"description", model.describe()},
            {"flags", settings ? Json(formatFlags(*settings)) : Json()}};
}

void AuditReport::add(const SharedRecording& search, std::uint64_t number, const Audit& audit) {
    summary_.add(search, number, audit);
    if (!isJson_) return;
    for (const Finding& finding : audit.findings) {
        Json json = findingJson(finding, search->world());
        json["search"] = number;
        Finding key{finding.kind, finding.severity, {}, {}};
        key.cause = finding.cause;
        key.effectOf = finding.effectOf;
        findings_.push_back({std::move(key), jsonText(json)});
    }
    searches_ += searches_.empty() ? "" : ",";
    searches_ += jsonText({{"name", search->name},
                           {"ended", search->hasEnded()},
                           {"expansions", search->expansions},
                           {"cost", jsonNumber(audit.cost)},
                           {"optimal_cost", jsonNumber(audit.shortestCost)},
                           {"skipped", namesOf(audit.skipped)},
                           {"fits", audit.fits.empty() ? Json() : Json(audit.fits)}});
}

void AuditReport::writeJson(std::ostream& out, const std::vector<std::string>& notes) {
    const std::vector<const AuditSummary::Item*> items = summary_.items();
    Json causes = Json::array();
    for (const AuditSummary::Item* item : items) {
        const Finding& finding = item->finding;
        causes.push_back({{"cause", finding.cause ? Json(nameOf(*finding.cause)) : Json()},
                          {"kind", nameOf(finding.kind)},
                          {"severity", nameOf(finding.severity)},
                          {"searches", item->searches},
                          {"count", item->occurrences},
                          {"smallest_search", item->smallestNumber},
                          {"message", finding.message},
                          {"fix", finding.codeFix}});
        if (!finding.source.empty()) causes.back()["source"] = finding.source;
    }
    // Advice that the summary leaves out goes here too, and unknown rules are said once.
    bool saidUnknown = false;
    std::erase_if(findings_, [&](const WrittenFinding& finding) {
        if (finding.key.cause == Cause::UnknownRules) return std::exchange(saidUnknown, true);
        return finding.key.cause && AuditSummary::positionOf(items, finding.key) == items.size();
    });
    std::ranges::stable_sort(findings_, {}, [&](const WrittenFinding& finding) {
        const Finding& key = finding.key;
        return std::tuple(key.severity, !key.cause, key.effectOf.has_value(),
                          AuditSummary::positionOf(items, key));
    });
    out << "{\"model\":" << jsonText(modelJson(summary_.model()))
        << ",\"summary\":" << jsonText(summary_.describe()) << ",\"findings\":[";
    for (const WrittenFinding& finding : findings_)
        out << (&finding == findings_.data() ? "" : ",") << finding.json;
    out << "],\"causes\":" << jsonText(causes) << ",\"searches\":[" << searches_
        << "],\"notes\":" << jsonText(notes) << "}\n";
}

void AuditReport::writeText(std::ostream& out, const std::vector<std::string>& notes) const {
    out << summary_.model().describe()
        << (summary_.hasMixedRules() ? ". Some searches move by other rules.\n" : ".\n");
    out << summary_.describe() << '\n';
    for (const AuditSummary::Item* item : summary_.items())
        printItem(*item, summary_.searchCount(), out);
    for (const auto& [kinds, count] : summary_.skipped())
        out << "\nThese checks do not apply to " << searchesIn(count) << ": "
            << join(namesOf(kinds), ", ") << ".\n";
    for (const std::string& note : notes) out << '\n' << note << '\n';
}

void AuditReport::write(std::ostream& out, std::vector<std::string> notes) {
    for (std::string& note : summary_.notes()) notes.push_back(std::move(note));
    if (isJson_)
        writeJson(out, notes);
    else
        writeText(out, notes);
}

} // namespace pathscope::app
