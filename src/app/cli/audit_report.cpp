#include "app/cli/audit_report.hpp"

#include "app/cli/finding_json.hpp"
#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <iterator>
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
        concat(search.events.empty() ? "" : concat("step ", finding.evidence->step, ", "),
               names.noun(), ' ', names(*finding.cell));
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

std::vector<Finding> movementIn(std::span<const Finding> findings) {
    std::vector<Finding> about;
    std::ranges::copy_if(findings, std::back_inserter(about), [](const Finding& finding) {
        return finding.kind == FindingKind::WrongMovement;
    });
    return about;
}

Json causeJson(const Finding& finding, std::uint64_t searches, std::uint64_t count,
               std::uint64_t example) {
    Json json = {{"cause", finding.cause ? Json(nameOf(*finding.cause)) : Json()},
                 {"kind", nameOf(finding.kind)},
                 {"severity", nameOf(finding.severity)},
                 {"searches", searches},
                 {"count", count},
                 {"smallest_search", example},
                 {"message", finding.message},
                 {"fix", finding.codeFix}};
    if (!finding.source.empty()) json["source"] = finding.source;
    addAgentAndFrame(json, finding);
    return json;
}

void writeText(std::ostream& out, const SessionProfile& session,
               const std::vector<std::string>& notes) {
    const AuditSummary& summary = session.audit;
    out << summary.model().describe()
        << (summary.hasMixedRules() ? ". Some searches move by other rules.\n" : ".\n");
    out << describeErrors(session) << '\n';
    for (const Severity severity : {Severity::Error, Severity::Advice}) {
        for (const AuditSummary::Item* item : session.audit.items())
            if (item->finding.severity == severity) printItem(*item, summary.searchCount(), out);
        for (const Finding& finding :
             movementIn(severity == Severity::Error ? session.errors : session.advice))
            printSessionFinding(session, finding, out);
    }
    for (const auto& [kinds, count] : summary.skipped())
        out << "\nThese checks do not apply to " << searchesIn(count) << ": "
            << join(namesOf(kinds), ", ") << ".\n";
    for (const std::string& note : notes) out << '\n' << note << '\n';
}

} // namespace

Json modelJson(const SearchModel& model) {
    const auto settings = model.settings();
    return {{"description", model.describe()},
            {"flags", settings ? Json(formatFlags(*settings)) : Json()}};
}

void printSessionFinding(const SessionProfile& session, const Finding& finding, std::ostream& out) {
    const bool isMovement = finding.kind == FindingKind::WrongMovement;
    out << concat('\n', nameOf(finding.severity), " [", causeOrKindOf(finding), "] in ",
                  isMovement ? countOf(finding.total.agents, "agent")
                             : searchesIn(finding.total.searches),
                  ": ", finding.headline, "\n  ", finding.message, '\n');
    constexpr std::size_t kMostOthers = 5;
    std::vector<std::string> others;
    std::uint64_t more = 0;
    for (const Incident& incident : session.incidents) {
        if (!isMovement || finding.severity != Severity::Error ||
            session.errors[incident.error].cause != finding.cause)
            continue;
        const std::string& agent = session.texts[session.agents[*incident.agent].name];
        if (agent == finding.agent && incident.frame == finding.frame) continue;
        if (others.size() < kMostOthers)
            others.push_back(concat(inQuotes(agent), " in frame ", incident.frame));
        else
            ++more;
    }
    if (!others.empty())
        out << concat("  Also ", join(others, ", "),
                      more > 0 ? concat(", and ", formatCount(more), " more.\n") : ".\n");
    out << "  Fix: " << finding.codeFix << '\n';
}

void AuditReport::add(const SharedRecording& search, std::uint64_t number, const Audit& audit) {

    if (!isJson_) return;
    for (const Finding& finding : audit.findings) {
        Json json = findingJson(finding, search->world());
        json["search"] = number;
        addAgentAndFrame(
            json, {.headline = {}, .message = {}, .agent = search->agent, .frame = search->frame});
        Finding key{finding.kind, finding.severity, {}, {}};
        key.cause = finding.cause;
        key.effectOf = finding.effectOf;
        findings_.push_back({std::move(key), jsonText(json), number});
    }
    searches_ += searches_.empty() ? "" : ",";
    searches_ += jsonText(
        {{"name", search->name},
         {"ended", search->hasEnded()},
         {"expansions",
          search->events.empty() && search->expansions == 0 ? Json() : Json(search->expansions)},
         {"cost", jsonNumber(audit.cost)},
         {"optimal_cost", jsonNumber(audit.shortestCost)},
         {"skipped", namesOf(audit.skipped)},
         {"fits", audit.fits.empty() ? Json() : Json(audit.fits)}});
}

void AuditReport::writeJson(std::ostream& out, const SessionProfile& session,
                            const std::vector<std::string>& notes) {
    const std::vector<const AuditSummary::Item*> items = session.audit.items();
    Json causes = Json::array();
    for (const Severity severity : {Severity::Error, Severity::Advice}) {
        for (const AuditSummary::Item* item : items)
            if (item->finding.severity == severity)
                causes.push_back(causeJson(item->finding, item->searches, item->occurrences,
                                           item->smallestNumber));
        for (const Finding& finding :
             movementIn(severity == Severity::Error ? session.errors : session.advice))
            causes.push_back(causeJson(finding, finding.total.searches, finding.total.searches,
                                       finding.total.worst));
    }
    // A cause that shows only across searches was not known when their findings were written.
    for (WrittenFinding& finding : findings_) {
        const std::size_t position = AuditSummary::positionOf(items, finding.key, finding.search);
        const AuditSummary::Item* item = position < items.size() ? items[position] : nullptr;
        if (item == nullptr || item->members.empty() || !item->finding.cause ||
            finding.key.effectOf)
            continue;
        Json json = Json::parse(finding.json);
        json["cause"] = nameOf(*item->finding.cause);
        json["fix"] = item->finding.codeFix;
        finding.key.cause = item->finding.cause;
        finding.json = jsonText(json);
    }
    // Advice that the summary leaves out goes here too, and unknown rules are said once.
    bool saidUnknown = false;
    std::erase_if(findings_, [&](const WrittenFinding& finding) {
        if (finding.key.cause == Cause::UnknownRules) return std::exchange(saidUnknown, true);
        return finding.key.cause &&
               AuditSummary::positionOf(items, finding.key, finding.search) == items.size();
    });
    const auto addMovement = [&](const Finding& finding, std::optional<std::uint32_t> search) {
        Json json = findingJson(finding, {});
        json["search"] = search ? Json(*search) : Json();
        findings_.push_back({{.kind = finding.kind,
                              .severity = finding.severity,
                              .headline = {},
                              .message = {},
                              .cause = finding.cause},
                             jsonText(json)});
    };
    for (const Incident& incident : session.incidents)
        if (session.errors[incident.error].kind == FindingKind::WrongMovement)
            addMovement(findingOf(session, incident), incident.search);
    for (const Finding& advice : movementIn(session.advice))
        addMovement(advice, advice.total.worst);
    std::ranges::stable_sort(findings_, {}, [&](const WrittenFinding& finding) {
        const Finding& key = finding.key;
        return std::tuple(key.severity, !key.cause, key.effectOf.has_value(),
                          AuditSummary::positionOf(items, key, finding.search));
    });
    out << "{\"model\":" << jsonText(modelJson(session.audit.model()))
        << ",\"summary\":" << jsonText(describeErrors(session)) << ",\"findings\":[";
    for (const WrittenFinding& finding : findings_)
        out << (&finding == findings_.data() ? "" : ",") << finding.json;
    out << "],\"causes\":" << jsonText(causes) << ",\"searches\":[" << searches_
        << "],\"notes\":" << jsonText(notes) << "}\n";
}

void AuditReport::write(std::ostream& out, const SessionProfile& session,
                        std::vector<std::string> notes) {
    for (std::string& note : session.audit.notes()) notes.push_back(std::move(note));
    if (isJson_)
        writeJson(out, session, notes);
    else
        writeText(out, session, notes);
}

} // namespace pathscope::app
