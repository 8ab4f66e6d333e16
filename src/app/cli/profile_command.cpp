#include "app/cli/audit_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/finding_json.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/json.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/traces/chrome_trace.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/analysis/detail/session/session_errors.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace pathscope::app {

namespace {

Json wasteJson(Waste waste) { return waste ? Json(nameOf(*waste)) : Json(); }

Json findingsJson(std::span<const Finding> findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"cause", causeOrKindOf(finding)},
                        {"searches", finding.total.searches},
                        {"agents", finding.total.agents},
                        {"message", finding.message},
                        {"fix", finding.codeFix}});
        addAgentAndFrame(list.back(), finding);
    }
    return list;
}

double worstFrameTime(const SessionProfile& session) {
    return session.worstFrames(1).front()->milliseconds;
}

SessionTotal totalOf(const SessionProfile& session, Cause cause) {
    const auto found = std::ranges::find(session.findings, cause, &Finding::cause);
    return found == session.findings.end() ? SessionTotal{} : found->total;
}

Json sessionJson(const LoadedSession& loaded) {
    const SessionProfile& session = loaded.profile;
    Json json = {{"searches", session.rows.size()},
                 {"milliseconds", jsonNumber(session.milliseconds)},
                 {"frames", session.frames.size()},
                 {"frame_budget", jsonNumber(session.frameBudget)},
                 {"frames_over_budget", session.framesOverBudget},
                 {"worst_frames", Json::array()},
                 {"errors", findingsJson(session.errors)},
                 {"findings", Json::array()},
                 {"advice", findingsJson(session.advice)},
                 {"notes", loaded.notes}};
    for (const FrameRow* frame : session.worstFrames(10))
        json["worst_frames"].push_back({{"frame", frame->frame},
                                        {"milliseconds", jsonNumber(frame->milliseconds)},
                                        {"searches", frame->searches},
                                        {"cause", wasteJson(frame->mainWaste())}});
    for (const Finding& finding : session.findings) {
        json["findings"].push_back({{"cause", wasteJson(finding.cause)},
                                    {"searches", finding.total.searches},
                                    {"milliseconds", jsonNumber(finding.total.milliseconds)},
                                    {"saving", jsonNumber(finding.total.saving)},
                                    {"message", finding.message},
                                    {"fix", finding.codeFix},
                                    {"slowest_search", finding.total.worst}});
        addAgentAndFrame(json["findings"].back(), finding);
    }
    return json;
}

Json changeJson(const SessionProfile& before, const SessionProfile& after) {
    const auto difference = [](auto first, auto second) {
        return jsonNumber(static_cast<double>(second) - static_cast<double>(first));
    };
    return {
        {"searches", difference(before.rows.size(), after.rows.size())},
        {"milliseconds", difference(before.milliseconds, after.milliseconds)},
        {"frames_over_budget", difference(before.framesOverBudget, after.framesOverBudget)},
        {"worst_frame_milliseconds", difference(worstFrameTime(before), worstFrameTime(after))}};
}

void printFrames(const SessionProfile& session, std::ostream& out) {
    out << concat(searchesIn(session.rows.size()), " took ", formatNumber(session.milliseconds, 2),
                  " ms in ", countOf(session.frames.size(), "frame"), ", with ",
                  formatCount(session.framesOverBudget), " over the budget of ",
                  session.frameBudget, " ms.\n\n");
    constexpr auto kRow = "{:>12}{:>11}{:>10}  {}\n";
    out << fmt::format(kRow, "worst frames", "ms", "searches", "mostly");
    for (const FrameRow* frame : session.worstFrames(10))
        out << fmt::format(kRow, frame->frame, formatNumber(frame->milliseconds, 2),
                           formatCount(frame->searches),
                           frame->mainWaste() ? nameOf(*frame->mainWaste()) : "-");
}

void printSession(const SessionProfile& session, std::ostream& out) {
    out << describeErrors(session) << '\n';
    for (const Finding& error : session.errors) printSessionFinding(session, error, out);
    out << '\n';
    if (session.hasTimes)
        printFrames(session, out);
    else
        out << concat(
            "There are no times for the ", searchesIn(session.rows.size()),
            ", so nothing is known of frames or the budget. Put \"seconds\" on each path line.\n");
    for (const Finding& finding : session.findings)
        out << concat("\n[", nameOf(*finding.cause), ']',
                      session.hasTimes
                          ? concat(" saves about ", formatNumber(finding.total.saving, 2), " ms")
                          : "",
                      "\n  ", finding.message, "\n  Fix: ", finding.codeFix, '\n');
    if (session.findings.empty() && session.hasTimes)
        out << "\nNo search has any of the usual wastes.\n";
    for (const Finding& advice : session.advice) printSessionFinding(session, advice, out);
}

void printChange(const SessionProfile& before, const SessionProfile& after, std::ostream& out) {
    constexpr auto kRow = "{:<26}{:>12}{:>12}{:>12}{:>18}\n";
    out << fmt::format(kRow, "", "before", "after", "change", "estimated saving");
    const auto row = [&](std::string_view name, auto first, auto second,
                         const std::string& estimate = "") {
        const double change = static_cast<double>(second) - static_cast<double>(first);
        out << fmt::format(kRow, name, formatNumber(static_cast<double>(first), 2),
                           formatNumber(static_cast<double>(second), 2),
                           (change > 0 ? "+" : "") + formatNumber(change, 2), estimate);
    };
    double saving = 0;
    for (const Finding& finding : before.findings)
        saving += finding.cause == Cause::LongSearch ? 0 : finding.total.saving;
    row("searches", before.rows.size(), after.rows.size());
    row("time, ms", before.milliseconds, after.milliseconds, formatNumber(saving, 2));
    row("worst frame, ms", worstFrameTime(before), worstFrameTime(after));
    row("frames over the budget", before.framesOverBudget, after.framesOverBudget);
    for (const WasteKind& waste : kWastes) {
        const SessionTotal first = totalOf(before, waste.cause);
        const SessionTotal second = totalOf(after, waste.cause);
        if (first.searches + second.searches > 0)
            row(concat(nameOf(waste.cause), ", ms"), first.milliseconds, second.milliseconds,
                formatNumber(first.saving, 2));
    }
}

Result<LoadedSession> loadWithNotes(const FilePath& path, const CommonArguments& common,
                                    const ProfileArguments& arguments) {
    const bool needsTimes = arguments.maxFrame || !arguments.against.empty();
    Progress progress;
    Result<LoadedSession> loaded = Error{};
    withProgressBar(progress, [&] {
        loaded = loadSession(common.traceIn(path), arguments.tolerances.makeStore(common.memory),
                             arguments.frameBudget, progress);
    });
    if (!loaded) return errorInFile(path, loaded.error());
    if (needsTimes && !loaded->profile.hasTimes)
        return errorInFile(path, {"there are no times for --max-frame or --against to judge; put "
                                  "\"seconds\" on each path line"});
    const auto untimed = static_cast<std::uint64_t>(
        std::ranges::count(loaded->profile.rows, false, &SearchRow::hasTime));
    if (untimed > 0)
        loaded->notes.push_back(
            concat("Searches without \"seconds\" on their path line count as taking no time: ",
                   formatCount(untimed), " in ", path.filename().string(), '.'));
    if (!loaded->profile.hasFrames && loaded->profile.hasTimes)
        loaded->notes.push_back(
            concat("No header in ", path.filename().string(),
                   " has a \"frame\", so each search counts as a frame of its own."));
    return loaded;
}

} // namespace

Result<ExitStatus> runProfile(const CommonArguments& common, const ProfileArguments& arguments,
                              std::ostream& out) {
    const FilePath file = common.files.front();
    if (auto safe = checkOutputs({{"--chrome-trace", arguments.chromeTrace}},
                                 common.withLevelFiles({file, arguments.against}));
        !safe)
        return safe.error();
    const auto session = loadWithNotes(file, common, arguments);
    if (!session) return session.error();
    const bool compares = !arguments.against.empty();
    const auto other =
        compares ? loadWithNotes(arguments.against, common, arguments) : LoadedSession{};
    if (!other) return other.error();
    if (!arguments.chromeTrace.empty())
        if (auto written = writeFile(arguments.chromeTrace, chromeTraceText(session->profile));
            !written)
            return errorInFile(arguments.chromeTrace, written.error());

    // After a change, it is the new session that must keep the limit.
    const FrameRow& worst = *(compares ? other : session)->profile.worstFrames(1).front();
    std::vector<std::string> failures;
    if (arguments.maxFrame && worst.milliseconds > *arguments.maxFrame * (1 + 1e-9))
        failures.push_back(concat("--max-frame failed: frame ", worst.frame, " took ",
                                  worst.milliseconds, " ms, over the limit of ",
                                  *arguments.maxFrame, " ms."));
    if (common.json) {
        Json json = sessionJson(*session);
        json["failures"] = failures;
        if (compares)
            json.update({{"against", sessionJson(*other)},
                         {"change", changeJson(session->profile, other->profile)}});
        out << jsonText(json) << '\n';
    } else {
        if (compares)
            printChange(session->profile, other->profile, out);
        else
            printSession(session->profile, out);
        for (const auto* lines : {&session->notes, &other->notes, &std::as_const(failures)})
            for (const std::string& line : *lines) out << '\n' << line << '\n';
    }
    return failures.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
