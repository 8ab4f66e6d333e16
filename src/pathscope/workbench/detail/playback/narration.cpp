#include "pathscope/workbench/detail/playback/narration.hpp"

#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/analysis/detail/verdict/step_report.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/trace/detail/history.hpp"
#include "pathscope/workbench/detail/wording.hpp"
#include <span>

namespace pathscope::detail {

namespace {

std::pair<CodeLine, std::string> describeFate(const NeighborReport& report) {
    using enum CodeLine;
    switch (report.fate) {
    case NeighborFate::Opened: return {Update, concat("opened, G ", report.offered)};
    case NeighborFate::Improved:
        return {Update, concat("improved, G ", report.known, " to ", report.offered)};
    case NeighborFate::Reopened:
        return {Update, concat("reopened, G ", report.known, " to ", report.offered)};
    case NeighborFate::NoBetter:
        return {SkipNoBetter, concat(report.offered, " is no better than G ", report.known)};
    case NeighborFate::Closed: return {SkipBlocked, "already closed"};
    case NeighborFate::ClosedButCheaper:
        return {SkipBlocked, concat("closed, though ", report.offered, " beats G ", report.known)};
    default: return {SkipBlocked, nameObstacle(*report.obstacle)};
    }
}

StepPart partFor(const NeighborReport& report, const World& names, OpenId opensBefore) {
    const auto [cell, heading] = report.neighbor;
    const auto [line, fate] = describeFate(report);
    return {line,
            cell,
            heading ? std::string(kDirectionNames[indexOf(*heading)]) : names(cell),
            concat(heading || !names.hasGrid() ? "" : "link, ", fate,
                   report.turnCost > 0 && line != CodeLine::SkipBlocked
                       ? concat(" (turn ", report.turnCost, ')')
                       : ""),
            opensBefore + (line == CodeLine::Update ? 1 : 0),
            report.fate == NeighborFate::ClosedButCheaper,
            heading.has_value()};
}

/// How a pane's title tells one option apart.
std::string titlePart(const OptionSpec& spec, const SearchOptions& options) {
    constexpr std::size_t kLongestValue = 32;
    std::string value = spec.title ? spec.title(options) : valueLabel(options, spec.name);
    if (value.size() > kLongestValue) value = value.substr(0, kLongestValue - 3) + "...";
    if (spec.title) return value;
    return concat(spec.label, spec.kind == OptionKind::Text ? " " : ": ", value);
}

std::string whyTaken(const Run& run, Step step, std::string_view noun) {
    const CellInfo info = run.trace().inspectTaken(step);
    if (run.isRecorded()) return concat(", with G ", info.g, " and H ", info.h);
    switch (run.options().algorithm) {
    case Algorithm::Dijkstra: return concat(", the open ", noun, " of least cost so far: ", info.g);
    case Algorithm::Greedy: return concat(", which looks nearest to the goal: H ", info.h);
    case Algorithm::BreadthFirst: return ", which has waited longest";
    default:
        return concat(", the open ", noun, " of least F: ", info.g, " so far + ", info.h, " to go");
    }
}

std::string countTouches(const Trace& trace, Step step, bool jumps, std::string_view noun) {
    std::uint64_t opened = 0;
    for (OpenId id = trace.opensThrough(step - 1); id < trace.opensThrough(step); ++id)
        opened += touchOf(trace, id) == Touch::Opened ? 1U : 0U;
    const std::uint64_t improved = trace.opensThrough(step) - trace.opensThrough(step - 1) - opened;
    const std::string better = "a cheaper way to " + countOf(improved, noun);
    if (opened == 0)
        return improved == 0 ? "It leads nowhere new." : concat("It finds ", better, '.');
    return concat(jumps ? "It jumps to " : "It opens ",
                  countOf(opened, jumps ? "cell" : "neighbor"),
                  improved == 0 ? "" : ", and finds " + better, '.');
}

} // namespace

std::vector<std::string> pseudocodeOf(Algorithm algorithm, std::string_view noun) {
    const bool isTwoSided = algorithm == Algorithm::Bidirectional;
    std::string taken = concat("open ", noun, " of least ",
                               algorithm == Algorithm::Dijkstra ? "G"
                               : algorithm == Algorithm::Greedy ? "H"
                                                                : "G + H");
    if (algorithm == Algorithm::BreadthFirst) taken = concat("oldest open ", noun);
    if (isTwoSided) taken = concat("best ", noun, " of this half");
    return {isTwoSided ? "open the start and the goal" : "open the start",
            isTwoSided ? "for each half in turn:" : concat("while a ", noun, " is open:"),
            concat(" current = ", taken),
            isTwoSided ? " if no meeting can be cheaper: done" : " if current is the goal: done",
            " close current",
            algorithm == Algorithm::JumpPoints ? " for each jump from current:"
                                               : " for each neighbor:",
            "  if blocked or closed: skip it",
            algorithm == Algorithm::ThetaStar ? "  g = from the parent, if in sight"
                                              : "  g = G of current + step cost",
            algorithm == Algorithm::BreadthFirst ? "  if already seen: skip it"
                                                 : "  if g is no better: skip it",
            "  set its G and parent; open it",
            "there is no path"};
}

std::vector<StepPart> partsOf(const Run& run, Step step, const World& names) {
    constexpr std::size_t kMostNeighbors = 48;
    const Trace& trace = run.trace();
    const Cell cell = trace.takenAt(step);
    const OpenId end = trace.opensThrough(step);
    std::vector<StepPart> parts{{trace.tookGoal(step) ? CodeLine::TestGoal : CodeLine::Take, cell,
                                 "", "", trace.opensThrough(step - 1)}};

    if (run.options().algorithm <= Algorithm::Greedy && !run.isRecorded()) {
        for (const NeighborReport& report : reportStep(trace, step, *run.map(), kMostNeighbors + 1))
            parts.push_back(partFor(report, names, parts.back().opensDone));
    } else {
        // Of the other searches, only what they opened is known.
        for (OpenId id = parts.back().opensDone; id < end && parts.size() <= kMostNeighbors + 1;
             ++id) {
            const Visit visit = trace.visit(id);
            const std::string from =
                visit.parent && visit.parent != cell ? concat(" from ", names(*visit.parent)) : "";
            parts.push_back({CodeLine::Update, visit.cell, names(visit.cell),
                             concat(nameOf(touchOf(trace, id)), ", G ", visit.g, from), id + 1});
        }
    }
    if (parts.size() > kMostNeighbors + 1)
        parts.back() = {CodeLine::EachNeighbor, cell, "the rest",
                        concat(countOf(end - parts[kMostNeighbors].opensDone, names.noun()),
                               " opened or improved"),
                        end};
    return parts;
}

std::string nameTaken(const Trace& trace, Step step, const World& names) {
    const Heading heading = trace.headingTakenAt(step);
    return concat(names(trace.takenAt(step)),
                  heading ? concat(" heading ", kDirectionNames[indexOf(*heading)]) : "");
}

CodeLine lineAt(const Run& run, Step step, std::optional<std::size_t> part) {
    if (part) return partsOf(run, step, {})[*part].line;
    const bool isUndecided =
        run.isRecorded() && (run.recording().gaveUp() || !run.recording().hasEnded());
    if (run.hasEnded() && step >= run.steps() && !isUndecided)
        return run.result().found() ? CodeLine::TestGoal : CodeLine::GiveUp;
    return step == 0 ? CodeLine::Begin : CodeLine::EachNeighbor;
}

std::string narrate(const Run& run, Step step, std::optional<std::size_t> part,
                    const Scene& scene) {
    if (!run.error().empty()) return run.error();
    if (!part && run.hasEnded() && step >= run.trace().steps())
        return concat(headlineOf(run), ". ", describeEnd(run, scene));
    if (step == 0)
        return run.isPreparing() ? "Making the search's tables." : "Only the start is open.";
    const Trace& trace = run.trace();
    const World names = scene.world();
    const std::string cell = nameTaken(trace, step, names);
    std::string taking =
        concat(trace.isBackwardStep(step) ? "From the goal's side, take " : "Take ", cell,
               whyTaken(run, step, names.noun()), '.');
    if (!part)
        return concat(taking, ' ',
                      countTouches(trace, step, run.options().algorithm == Algorithm::JumpPoints,
                                   names.noun()));
    if (*part == 0) return taking;
    const StepPart shown = partsOf(run, step, names)[*part];
    return concat("From ", cell, ", look ", shown.isDirection ? "" : "at ", shown.name, ": ",
                  shown.fate, '.');
}

std::string titleOf(const Runs& runs, std::size_t run) {
    if (runs[run].isRecorded()) return "Your search";
    const SearchOptions& options = runs[run].options();
    std::vector<std::string> parts;
    for (const OptionSpec& spec : optionTable()) {
        if (spec.group == OptionGroup::Edges) continue;
        const std::string value = spec.get(options);
        const bool differs = std::ranges::any_of(runs, [&](const Run& other) {
            return !other.isRecorded() && spec.get(other.options()) != value;
        });
        if (!differs || value.empty()) continue;
        if (std::string part = titlePart(spec, options); !part.empty())
            parts.push_back(std::move(part));
    }
    if (std::ranges::any_of(runs, [&](const Run& other) {
            return !other.isRecorded() && other.edgesHash() != runs[run].edgesHash();
        }))
        parts.push_back(options.edges.empty() ? "No edges" : countOf(options.edges.size(), "edge"));
    constexpr std::size_t kMostNamed = 3;
    if (parts.size() > kMostNamed)
        return concat(join(std::span(parts).first(kMostNamed), ", "), " and ",
                      parts.size() - kMostNamed, " more");
    if (!parts.empty()) return join(parts, ", ");
    return concat(valueLabel(options, "algorithm"),
                  options.usesHeuristic() ? ", " + valueLabel(options, "heuristic") : "");
}

} // namespace pathscope::detail
