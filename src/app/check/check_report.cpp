#include "app/check/check_report.hpp"

#include "app/check/judging/paths.hpp"
#include "app/formats/file_io.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

bool fitsTerminal(const Question& question) {
    return std::max(question.grid->width(), question.grid->height()) <= 32;
}

/// A title and the rows of a map.
using DrawnMap = std::vector<std::string>;

/// A path is drawn as *, and as X where it lies in a wall.
DrawnMap drawMap(std::string title, const Question& question, const Path& path) {
    std::vector<std::string> rows = question.rows();
    const auto mark = [&](Cell cell, char symbol) {
        if (question.grid->contains(cell))
            rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] = symbol;
    };
    const Path whole = everyCellOf(path);
    for (const Cell cell : whole.empty() ? path : whole)
        mark(cell, question.grid->isFree(cell) ? '*' : 'X');
    mark(question.goal, 'G');
    mark(question.start, 'S');
    DrawnMap drawn{std::move(title)};
    for (const std::string& row : rows) drawn.push_back(join(row, " "));
    return drawn;
}

std::string sideBySide(const std::vector<DrawnMap>& maps) {
    std::string text;
    for (std::size_t row = 0; row < maps.front().size(); ++row) {
        std::string line;
        for (const DrawnMap& map : maps) {
            const std::size_t end = line.size() + 4 + std::max(map[0].size(), map[1].size());
            (line += "    " + map[row]).resize(end, ' ');
        }
        text += concat("    ", trim(line), '\n');
    }
    return text;
}

std::string drawFailure(const Failure& failure, const Path& shortest) {
    const Question& question = failure.smallest.back();
    if (!fitsTerminal(question)) return {};
    const Path& path = failure.answer().search.path;
    std::vector<DrawnMap> maps;
    if (!question.grid->data().summary().isUniform()) maps.push_back(drawMap("Map", question, {}));
    if (failure.answer().mishap == Mishap::None)
        maps.push_back(drawMap(path.empty() ? "It has no path" : "Its path", question, path));
    maps.push_back(drawMap(shortest.empty() ? "No route" : "Shortest", question, shortest));
    return concat('\n', sideBySide(maps), '\n');
}

std::string jsonOfPath(const Path& path) {
    std::vector<std::string> cells;
    for (const Cell cell : path) cells.push_back(concat('[', cell.x, ", ", cell.y, ']'));
    return path.empty() ? "null" : concat('[', join(cells, ", "), ']');
}

std::string headOf(const Finding& finding) {
    return concat(nameOf(finding.severity), " [", causeOrKindOf(finding), "]: ", finding.headline,
                  "\n  ", finding.message, '\n');
}

std::string fixOf(const Finding& finding) {
    return concat(finding.cause ? "  Fix: " : "  Usual fix: ", finding.codeFix, '\n');
}

} // namespace

std::string summaryOf(const CheckResult& result) {
    return concat(
        "Asked ", formatCount(result.queries), result.queries == 1 ? " query: " : " queries: ",
        result.failedQueries == 0 ? "none" : formatCount(result.failedQueries), " failed.");
}

std::string textOf(const Failure& failure) {
    const Finding& finding = failure.findings.front();
    const Question& question = failure.smallest.back();
    const Path shortest = shortestPathFor(failure.answer().search);
    const std::string harm =
        failure.harmfulCount == failure.count
            ? ""
            : concat(", ", failure.harmfulCount == 0 ? "none" : formatCount(failure.harmfulCount),
                     " of them with a wrong answer");
    std::string text = headOf(finding);
    text += concat("  In ", formatCount(failure.count), " of the queries", harm,
                   ". The smallest case found is ", question.grid->width(), 'x',
                   question.grid->height(), ", from ", question.start, " to ", question.goal, ".\n",
                   drawFailure(failure, shortest));
    // The drawing does not show where a path begins, or a cell that is off the map.
    const Path& path = failure.answer().search.path;
    const auto isOnMap = [&](Cell cell) { return question.grid->contains(cell); };
    if (!path.empty() && path.size() <= 20 &&
        (path.front() != question.start || !std::ranges::all_of(path, isOnMap)))
        text += concat("  Its path is ", jsonOfPath(path), ".\n");
    if (!finding.source.empty()) text += concat("  Near ", finding.source, '\n');
    text += fixOf(finding);
    for (const Finding& other : std::span(failure.findings).subspan(1))
        text += concat(other.effectOf ? "  Effect [" : "  Also [", causeOrKindOf(other),
                       "]: ", other.message, '\n');
    if (const std::string& errors = failure.answer().errors; !errors.empty())
        text += concat("  Its error output ends:\n    ", join(split(errors, "\n"), "\n    "), '\n');
    if (!std::ranges::all_of(failure.smallest, fitsTerminal))
        return text + "  The map is too large to print; --json has it.\n";
    for (const Question& before : std::span(failure.smallest).first(failure.smallest.size() - 1))
        text += concat("  Ask first: {", before.jsonMembers(), "}\n");
    return text + concat("  For a test: {", question.jsonMembers(), R"(, "shortest": )",
                         jsonOfPath(shortest), "}\n");
}

std::string textOf(const CheckResult& result) {
    std::string text = concat(result.rules, '\n', summaryOf(result), '\n');
    for (const Failure& failure : result.failures) text += '\n' + textOf(failure);
    for (const Finding& finding : result.advice)
        text += concat('\n', headOf(finding), fixOf(finding));
    for (const std::string& note : result.notes) text += concat('\n', note, '\n');
    return text;
}

std::string traceOf(const Failure& failure) {
    std::string text;
    TraceWriter writer;
    for (const Ruling& ruling : failure.rulings) {
        RecordedSearch search = ruling.answer.search;
        search.declared = DeclaredRules::usual(search.options.movement);
        if (const Finding& finding = failure.findings.front(); &ruling == &failure.rulings.back())
            search.checked = std::make_shared<CheckedCause>(
                CheckedCause{std::string(causeOrKindOf(finding)), finding.headline, finding.message,
                             finding.codeFix});
        writer.append(text, search);
    }
    return text;
}

std::optional<FilePath> keepSmallestCase(const Failure& failure, const FilePath& stateFolder) {
    if (stateFolder.empty()) return std::nullopt;
    std::error_code failsBelow;
    std::filesystem::create_directories(stateFolder, failsBelow);
    const FilePath path = stateFolder / "smallest-case.jsonl";
    return writeFile(path, traceOf(failure)) ? std::optional(path) : std::nullopt;
}

} // namespace pathscope::app
