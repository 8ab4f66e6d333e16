#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/json.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/traces/chrome_trace.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace pathscope::app {

namespace {

Json wasteJson(Waste waste) {
    return waste == Waste::None ? Json() : Json(kWastes[static_cast<std::size_t>(waste)].name);
}

double worstFrameTime(const SessionProfile& session) {
    return session.worstFrames(1).front()->milliseconds;
}

WasteFinding findingFor(const SessionProfile& session, Waste cause) {
    const auto found = std::ranges::find(session.findings, cause, &WasteFinding::cause);
    return found == session.findings.end() ? WasteFinding{} : *found;
}

Json sessionJson(const LoadedSession& loaded) {
    const SessionProfile& session = loaded.profile;
    Json json = {{"searches", session.rows.size()},
                 {"milliseconds", jsonNumber(session.milliseconds)},
                 {"frames", session.frames.size()},
                 {"frame_budget", jsonNumber(session.frameBudget)},
                 {"frames_over_budget", session.framesOverBudget},
                 {"worst_frames", Json::array()},
                 {"findings", Json::array()},
                 {"notes", loaded.notes}};
    for (const FrameRow* frame : session.worstFrames(10))
        json["worst_frames"].push_back({{"frame", frame->frame},
                                        {"milliseconds", jsonNumber(frame->milliseconds)},
                                        {"searches", frame->searches},
                                        {"cause", wasteJson(frame->mainWaste())}});
    for (const WasteFinding& finding : session.findings)
        json["findings"].push_back({{"cause", wasteJson(finding.cause)},
                                    {"searches", finding.searches},
                                    {"milliseconds", jsonNumber(finding.milliseconds)},
                                    {"saving", jsonNumber(finding.saving)},
                                    {"message", finding.message},
                                    {"fix", finding.fix},
                                    {"slowest_search", finding.slowest}});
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

void printSession(const SessionProfile& session, std::ostream& out) {
    out << concat(
        formatCount(session.rows.size()), session.rows.size() == 1 ? " search" : " searches",
        " took ", formatNumber(session.milliseconds, 2), " ms in ",
        countOf(session.frames.size(), "frame"), ", with ", formatCount(session.framesOverBudget),
        " over the budget of ", session.frameBudget, " ms.\n\n");
    constexpr auto kRow = "{:>12}{:>11}{:>10}  {}\n";
    out << fmt::format(kRow, "worst frames", "ms", "searches", "mostly");
    for (const FrameRow* frame : session.worstFrames(10))
        out << fmt::format(kRow, frame->frame, formatNumber(frame->milliseconds, 2),
                           formatCount(frame->searches),
                           frame->mainWaste() == Waste::None
                               ? "-"
                               : kWastes[static_cast<std::size_t>(frame->mainWaste())].name);
    for (const WasteFinding& finding : session.findings)
        out << concat("\n[", kWastes[static_cast<std::size_t>(finding.cause)].name,
                      "] saves about ", formatNumber(finding.saving, 2), " ms\n  ", finding.message,
                      "\n  Fix: ", finding.fix, '\n');
    if (session.findings.empty()) out << "\nNo search has any of the five usual wastes.\n";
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
    for (const WasteFinding& finding : before.findings)
        saving += finding.cause == Waste::LongSearch ? 0 : finding.saving;
    row("searches", before.rows.size(), after.rows.size());
    row("time, ms", before.milliseconds, after.milliseconds, formatNumber(saving, 2));
    row("worst frame, ms", worstFrameTime(before), worstFrameTime(after));
    row("frames over the budget", before.framesOverBudget, after.framesOverBudget);
    for (std::size_t index = 0; index < kWasteCount; ++index) {
        const WasteFinding first = findingFor(before, static_cast<Waste>(index));
        const WasteFinding second = findingFor(after, static_cast<Waste>(index));
        if (first.searches + second.searches > 0)
            row(concat(kWastes[index].name, ", ms"), first.milliseconds, second.milliseconds,
                formatNumber(first.saving, 2));
    }
}

Result<LoadedSession> loadWithNotes(const FilePath& path, const CommonArguments& common,
                                    double frameBudget) {
    Progress progress;
    Result<LoadedSession> loaded = Error{};
    withProgressBar(progress, [&] {
        loaded = loadSession(path, common.overrides.settings, frameBudget, progress);
    });
    if (!loaded) return errorInFile(path, loaded.error());
    const auto untimed = static_cast<std::uint64_t>(
        std::ranges::count(loaded->profile.rows, false, &SearchRow::hasTime));
    if (untimed > 0)
        loaded->notes.push_back(
            concat("Searches without \"seconds\" on their path line count as taking no time: ",
                   formatCount(untimed), " in ", path.filename().string(), '.'));
    if (!loaded->profile.hasFrames)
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
                                 std::vector{file, arguments.against});
        !safe)
        return safe.error();
    const auto session = loadWithNotes(file, common, arguments.frameBudget);
    if (!session) return session.error();
    const bool compares = !arguments.against.empty();
    const auto other = compares ? loadWithNotes(arguments.against, common, arguments.frameBudget)
                                : LoadedSession{};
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
