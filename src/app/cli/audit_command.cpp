#include "app/cli/audit_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <utility>

namespace pathscope::app {

namespace {

Result<LoadedSession> auditFile(const CommonArguments& common, const Tolerances& tolerances,
                                AuditReport& report, Progress& progress) {
    const auto visit = [&](const SearchStore::Audited& audited) -> Result<void> {
        const auto& [search, number, audit] = audited;
        if (!audit) return Error{concat("search ", number, ": ", audit.error().message)};
        report.add(search, number, *audit);
        return {};
    };
    return loadSession(common.traceIn(common.files.front()), tolerances.makeStore(common.memory), 1,
                       progress, visit);
}

/// Returns a sentence on what was written.
Result<std::string> writeSmallestSearch(const AuditSummary& summary, const FilePath& path) {
    const auto items = summary.items();
    if (items.empty())
        return std::string("No search has a finding to minimize, so nothing was written.");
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
    Result<LoadedSession> loaded = Error{};
    Progress progress;
    withProgressBar(progress,
                    [&] { loaded = auditFile(common, arguments.tolerances, report, progress); });
    if (!loaded) return errorInFile(file, loaded.error());
    const SessionProfile& session = loaded->profile;
    if (!arguments.minimize.empty()) {
        const auto note = writeSmallestSearch(session.audit, arguments.minimize);
        if (!note) return note.error();
        loaded->notes.push_back(*note);
    }
    report.write(out, session, loaded->notes);
    return session.errors.empty() && session.audit.faultyCount() == 0 ? ExitStatus::Done
                                                                      : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
