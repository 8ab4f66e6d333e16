#include "app/cli/commands.hpp"
#include "app/cli/finding_json.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/json.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/workbench/detail/wording.hpp"

#include <map>
#include <ostream>

namespace pathscope::app {

namespace {

Json auditJson(const TraceReader& trace, const std::vector<Audit>& audits) {
    const std::vector<SharedRecording> searches = trace.searches();
    Json json = {
        {"findings", Json::array()}, {"searches", Json::array()}, {"notes", trace.notes()}};
    for (std::size_t index = 0; index < audits.size(); ++index) {
        const Audit& audit = audits[index];
        for (const Finding& finding : audit.findings) {
            json["findings"].push_back(findingJson(finding, searches[index]->names()));
            json["findings"].back()["search"] = index;
        }
        json["searches"].push_back({{"name", searches[index]->name},
                                    {"ended", searches[index]->hasEnded()},
                                    {"expansions", searches[index]->expansions},
                                    {"cost", jsonNumber(audit.cost)},
                                    {"optimal_cost", jsonNumber(audit.shortestCost)},
                                    {"skipped", namesOf(audit.skipped)},
                                    {"fits", audit.fits.empty() ? Json() : Json(audit.fits)}});
    }
    return json;
}

/// A fault that many searches have is told once, by the first of them.
void printAudits(const TraceReader& trace, const std::vector<Audit>& audits, std::ostream& out) {
    struct Group {
        std::size_t firstSearch = 0;
        const Finding* first = nullptr;
        std::uint64_t searches = 0;
        std::uint64_t count = 0;
    };
    std::map<std::pair<Severity, FindingKind>, Group> groups;
    std::map<std::vector<FindingKind>, std::uint64_t> skipped;
    for (std::size_t index = 0; index < audits.size(); ++index) {
        if (!audits[index].skipped.empty()) ++skipped[audits[index].skipped];
        for (const Finding& finding : audits[index].findings) {
            Group& group =
                groups.try_emplace({finding.severity, finding.kind}, Group{index, &finding})
                    .first->second;
            ++group.searches;
            group.count += finding.evidence->count;
        }
    }

    const auto searchesIn = [](std::uint64_t count) {
        return concat(formatCount(count), count == 1 ? " search" : " searches");
    };
    const auto faulty =
        static_cast<std::uint64_t>(std::ranges::count_if(audits, &Audit::hasErrors));
    out << "Audited " << searchesIn(audits.size()) << ": "
        << (faulty == 0 ? "no errors" : formatCount(faulty) + " with errors") << ".\n";
    const std::vector<SharedRecording> searches = trace.searches();
    for (const auto& [key, group] : groups) {
        const Finding& finding = *group.first;
        const std::string& name = searches[group.firstSearch]->name;
        out << concat('\n', nameOf(finding.severity), " [", nameOf(finding.kind),
                      "]: ", finding.headline, "\n  ", finding.message, "\n  First at step ",
                      finding.evidence->step, " of search ", group.firstSearch,
                      name.empty() ? "" : ' ' + inQuotes(name), ", cell ",
                      searches[group.firstSearch]->coordinates().toUser(*finding.cell), "; ",
                      countOf(group.count, "time"), " in ", searchesIn(group.searches),
                      ".\n  Usual fix: ", finding.codeFix, '\n');
    }
    for (const auto& [faults, count] : skipped)
        out << "\nThese checks do not apply to " << searchesIn(count) << ": "
            << join(namesOf(faults), ", ") << ".\n";
    for (const std::string& note : trace.notes()) out << '\n' << note << '\n';
}

} // namespace

Result<ExitStatus> runAudit(const CommonArguments& common, std::ostream& out) {
    const std::string& file = common.files.front();
    const auto bytes = readFile(file);
    const auto trace = bytes ? readTrace(*bytes) : bytes.error();
    if (!trace) return errorInFile(file, trace.error());

    const std::vector<SharedRecording> searches = trace->searches();
    std::vector<Audit> audits;
    std::optional<Error> error;
    Progress progress;
    progress.total = searches.size();
    withProgressBar(progress, [&] {
        Auditor auditor;
        for (; audits.size() < searches.size() && !error; progress.advance(1)) {
            auto audit =
                auditor.audit(*withOverrides(searches[audits.size()], common.overrides), progress);
            if (audit)
                audits.push_back(*std::move(audit));
            else
                error = {concat("search ", audits.size(), ": ", audit.error().message)};
        }
    });
    if (error) return errorInFile(file, *error);
    if (common.json)
        out << jsonText(auditJson(*trace, audits)) << '\n';
    else
        printAudits(*trace, audits, out);
    return std::ranges::any_of(audits, &Audit::hasErrors) ? ExitStatus::AnswerIsNo
                                                          : ExitStatus::Done;
}

} // namespace pathscope::app
