#include "app/cli/audit_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <utility>

namespace pathscope::app {

namespace {

Result<std::vector<std::string>> auditFile(const CommonArguments& common, AuditOptions options,
                                           AuditReport& report, Progress& progress) {
    SearchStore store(options);
    return readIntoStore(common.traceIn(common.files.front()), store, progress,
                         [&](const SearchStore::Audited& audited) -> Result<void> {
                             const auto& [search, number, audit] = audited;
                             if (!audit)
                                 return Error{
                                     concat("search ", number, ": ", audit.error().message)};
                             report.add(search, number, *audit);
                             return {};
                         });
}

/// Returns a sentence on what was written.
Result<std::string> writeSmallestSearch(const AuditSummary& summary, const FilePath& path) {
    const auto items = summary.items();
    if (items.empty())
        return std::string("There is no finding to minimize, so nothing was written.");
    const AuditSummary::Item& first = *items.front();
    std::string text;
    TraceWriter writer;
    EditedMaps maps;
    for (const SharedRecording& search : first.before) writer.append(text, *maps.apply(search));
    writer.append(text, *maps.apply(first.smallest));
    if (auto written = writeFile(path, text); !written) return errorInFile(path, written.error());
    return concat("Wrote search ", first.smallestNumber,
                  first.before.empty() ? "" : ", with those that left their state to it,", " to ",
                  path.string(), '.');
}

} // namespace

Result<ExitStatus> runAudit(const CommonArguments& common, const AuditArguments& arguments,
                            std::ostream& out) {
    const std::string& file = common.files.front();
    if (auto safe =
            checkOutputs({{"--minimize", arguments.minimize}}, common.withLevelFiles({file}));
        !safe)
        return safe.error();
    AuditReport report(common.json);
    Result<std::vector<std::string>> notes = Error{};
    Progress progress;
    withProgressBar(progress,
                    [&] { notes = auditFile(common, {arguments.maxExcess}, report, progress); });
    if (!notes) return errorInFile(file, notes.error());
    if (!arguments.minimize.empty()) {
        const auto note = writeSmallestSearch(report.summary(), arguments.minimize);
        if (!note) return note.error();
        notes->push_back(*note);
    }
    report.write(out, *notes);
    return report.summary().faultyCount() > 0 ? ExitStatus::AnswerIsNo : ExitStatus::Done;
}

} // namespace pathscope::app
