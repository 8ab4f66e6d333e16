#include "app/check/check_report.hpp"
#include "app/check/process/program_pathfinder.hpp"
#include "app/cli/audit_report.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/finding_json.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/junit.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/system/system_files.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/cell_rect.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::app {

namespace {

/// Reads --map into the options.
Result<void> readLevelToCheck(const CommonArguments& common, const std::vector<Output>& outputs,
                              CheckOptions& options) {
    const auto document = loadInput(common, outputs);
    if (!document) return document.error();
    const auto refuse = [&](const char* why) { return errorInFile(common.files.front(), {why}); };
    const Grid& grid = document->scene.grid;
    if (grid.graph() != nullptr) return refuse("check sends maps of cells, and this is a graph");
    bool hasFreeCell = false;
    CellRect{{}, {grid.width(), grid.height()}}.forEach(
        [&](Cell cell) { hasFreeCell = hasFreeCell || grid.isFree(cell); });
    if (!hasFreeCell) return refuse("the map has no free cell");
    if (options.hasTerrain && !fitsPackedText(grid))
        return refuse("with --terrain, each cost must be a whole number from 1 to 9");
    options.level = std::make_shared<const Grid>(options.hasTerrain ? grid : withoutTerrain(grid));
    if (!(*options.level == grid))
        common.warn("the map's terrain is sent as plain ground; --terrain sends its costs");
    if (!document->scene.options.edges.empty())
        common.warn("the map's edges are not sent, and paths are judged without them");
    if (!options.declared.hex) options.rules.movement.hex = document->scene.options.movement.hex;
    return {};
}

Result<CheckOptions> checkOptionsFrom(const CommonArguments& common,
                                      const CheckArguments& arguments) {
    CheckOptions options = arguments.options;
    const auto blank = std::make_shared<RecordedSearch>();
    blank->declared = {};
    const SharedRecording flagged = withOverrides(blank, common.overrides.settings);
    options.declared = flagged->stated();
    options.rules.movement = flagged->options.movement;
    options.rules.algorithm = flagged->options.algorithm;
    options.rules.weight = flagged->options.weight;
    options.rules.stop = flagged->options.stop;
    options.rules.reopen = flagged->options.reopen;
    if (flagged->options.agentSize > 1)
        return Error{"--agent-size: check asks about an agent of one cell"};

    const std::vector<Output> outputs{{"--minimize", arguments.minimize},
                                      {"--junit", arguments.junit}};
    // Any word of the command may name one of the user's files.
    const std::vector<FilePath> words(arguments.command.begin(), arguments.command.end());
    if (auto safe = checkOutputs(outputs, words); !safe) return safe.error();
    if (!common.files.empty())
        if (auto read = readLevelToCheck(common, outputs, options); !read) return read.error();
    return options;
}

Json jsonOfQuestion(const Question& question) {
    return {{"map", question.rows()},
            {"start", jsonCell(question.start)},
            {"goal", jsonCell(question.goal)}};
}

Json jsonOfSmallest(const Failure& failure) {
    Json json = jsonOfQuestion(failure.smallest.back());
    json["before"] = Json::array();
    for (const Question& before : std::span(failure.smallest).first(failure.smallest.size() - 1))
        json["before"].push_back(jsonOfQuestion(before));
    return json;
}

Json jsonOfCheck(const CheckResult& result) {
    Json findings = Json::array();
    for (const Failure& failure : result.failures)
        for (const Finding& finding : failure.findings) {
            Json json = findingJson(finding, failure.answer().search.world());
            if (&finding == failure.findings.data())
                json.update({{"queries", failure.count},
                             {"flaky", failure.isFlaky},
                             {"smallest", jsonOfSmallest(failure)}});
            if (!failure.answer().errors.empty()) json["error_output"] = failure.answer().errors;
            findings.push_back(std::move(json));
        }
    for (const Finding& finding : result.advice) findings.push_back(findingJson(finding, {}));
    Json model = modelJson(result.model);
    model["description"] = result.rules;
    return {
        {"queries", result.queries},
        {"failures", result.failedQueries},
        {"model", std::move(model)},
        {"summary", summaryOf(result)},
        {"findings", std::move(findings)},
        {"smallest", result.failures.empty() ? Json() : jsonOfSmallest(result.failures.front())},
        {"notes", result.notes}};
}

std::string junitOfCheck(const CheckResult& result, const std::string& program) {
    std::vector<JunitCase> cases;
    for (const Failure& failure : result.failures) {
        const Finding& finding = failure.findings.front();
        cases.push_back({std::string(causeOrKindOf(finding)), finding.headline, textOf(failure)});
    }
    if (cases.empty()) cases.push_back({"every answer is right", "", ""});
    return junitText("pathscope check " + program, cases,
                     concat(result.rules, '\n', summaryOf(result), '\n', join(result.notes, "\n")));
}

/// Quotes a file's name for a command that the user will paste.
std::string shellWord(const std::string& word) {
    const auto isPlain = [](char c) {
        return isLetter(c) || isDigit(c) || std::string_view("_-+./:").find(c) != std::string::npos;
    };
    if (std::ranges::all_of(word, isPlain)) return word;
    // No file on Windows has a quote in its name, and its shell knows only double ones.
    if (FilePath::preferred_separator == '\\') return concat('"', word, '"');
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

/// Writes the smallest case, and adds a note with the command that opens it.
Result<void> writeSmallestCase(CheckResult& result, const FilePath& asked, bool isJson) {
    if (result.failures.empty()) {
        if (!asked.empty()) result.notes.emplace_back("Nothing failed, so no case was written.");
        return {};
    }
    const Failure& failure = result.failures.front();
    FilePath path = asked;
    if (asked.empty()) {
        if (isJson) return {};
        path = keepSmallestCase(failure, userStateFolder()).value_or(FilePath());
    } else if (auto written = writeFile(path, traceOf(failure)); !written) {
        return errorInFile(path, written.error());
    }
    const std::size_t last = failure.rulings.size() - 1;
    result.notes.push_back(path.empty() ? "To open it in the window, add --minimize FILE."
                                        : concat("Open it: pathscope ", shellWord(path.string()),
                                                 last > 0 ? concat(" --search ", last) : ""));
    return {};
}

} // namespace

Result<ExitStatus> runCheck(const CommonArguments& common, const CheckArguments& arguments,
                            std::ostream& out) {
    const auto options = checkOptionsFrom(common, arguments);
    if (!options) return options.error();
    Progress progress;
    Result<CheckResult> result = Error{};
    withProgressBar(progress, [&] {
        ProgramPathfinder program(arguments.command, arguments.timeout, progress);
        result = checkPathfinder(program, *options, progress);
    });
    if (!result) return result.error();

    if (!arguments.junit.empty())
        if (auto written =
                writeFile(arguments.junit, junitOfCheck(*result, join(arguments.command, " ")));
            !written)
            return errorInFile(arguments.junit, written.error());
    if (auto written = writeSmallestCase(*result, arguments.minimize, common.json); !written)
        return written.error();
    out << (common.json ? jsonText(jsonOfCheck(*result)) + '\n' : textOf(*result));
    return result->failures.empty() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
}

} // namespace pathscope::app
