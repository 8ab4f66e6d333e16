#include "pathscope/workbench/detail/playback/narration.hpp"

#include "pathscope/analysis/detail/findings/obstacle_text.hpp"
#include "pathscope/analysis/detail/verdict/step_report.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/trace/detail/history.hpp"
#include "pathscope/workbench/detail/wording.hpp"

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

std::string whyTaken(const Run& run, Step step) {
    const CellInfo info = run.trace().inspectTaken(step);
    if (run.isRecorded()) return concat(", with G ", info.g, " and H ", info.h);
    switch (run.options().algorithm) {
    case Algorithm::Dijkstra: return concat(", the open cell of least cost so far: ", info.g);
    case Algorithm::Greedy: return concat(", which looks nearest to the goal: H ", info.h);
    case Algorithm::BreadthFirst: return ", which has waited longest";
    default: return concat(", the open cell of least F: ", info.g, " so far + ", info.h, " to go");
    }
}

std::string countTouches(const Trace& trace, Step step, bool jumps) {
    std::uint64_t opened = 0;
    for (OpenId id = trace.opensThrough(step - 1); id < trace.opensThrough(step); ++id)
        opened += touchOf(trace, id) == Touch::Opened ? 1U : 0U;
    const std::uint64_t improved = trace.opensThrough(step) - trace.opensThrough(step - 1) - opened;
    const std::string better = "a cheaper way to " + countOf(improved, "cell");
    if (opened == 0)
        return improved == 0 ? "It leads nowhere new." : concat("It finds ", better, '.');
    return concat(jumps ? "It jumps to " : "It opens ",
                  countOf(opened, jumps ? "cell" : "neighbor"),
                  improved == 0 ? "" : ", and finds " + better, '.');
}

} // namespace

std::vector<std::string> pseudocodeOf(Algorithm algorithm) {
    constexpr std::array kTaken = {"open cell of least G + H", "open cell of least G",
                                   "open cell of least H",     "oldest open cell",
                                   "best cell of this half",   "open cell of least G + H",
                                   "open cell of least G + H"};
    const bool isTwoSided = algorithm == Algorithm::Bidirectional;
    return {isTwoSided ? "open the start and the goal" : "open the start",
            isTwoSided ? "for each half in turn:" : "while a cell is open:",
            concat(" current = ", kTaken[static_cast<std::size_t>(algorithm)]),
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

std::vector<StepPart> partsOf(const Run& run, Step step, const Coordinates& coordinates) {
    const Trace& trace = run.trace();
    const Cell cell = trace.takenAt(step);
    OpenId done = trace.opensThrough(step - 1);
    std::vector<StepPart> parts{
        {trace.tookGoal(step) ? CodeLine::TestGoal : CodeLine::Take, cell, "", "", done}};
    if (run.options().algorithm <= Algorithm::Greedy && !run.isRecorded()) {
        for (const NeighborReport& report : reportStep(trace, step, *run.map())) {
            auto [line, fate] = describeFate(report);
            parts.push_back({line, report.neighbor.cell,
                             report.neighbor.heading
                                 ? std::string(kDirectionNames[indexOf(*report.neighbor.heading)])
                                 : run.map()->names()(report.neighbor.cell),
                             std::move(fate), done += line == CodeLine::Update ? 1 : 0,
                             report.fate == NeighborFate::ClosedButCheaper,
                             report.neighbor.heading.has_value()});
        }
        return parts;
    }
    // Of the other searches, only what they opened is known.
    constexpr std::size_t kMostParts = 17;
    for (; done < trace.opensThrough(step) && parts.size() < kMostParts; ++done) {
        const Visit visit = trace.visit(done);
        const std::string from = visit.parent && visit.parent != cell
                                     ? concat(" from ", coordinates.toUser(*visit.parent))
                                     : "";
        parts.push_back({CodeLine::Update, visit.cell, concat(coordinates.toUser(visit.cell)),
                         concat(nameOf(touchOf(trace, done)), ", G ", visit.g, from), done + 1});
    }
    return parts;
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
    const Cell cell = scene.coordinates().toUser(trace.takenAt(step));
    std::string taking =
        concat(trace.isBackwardStep(step) ? "From the goal's side, take " : "Take ", cell,
               whyTaken(run, step), '.');
    if (!part)
        return concat(taking, ' ',
                      countTouches(trace, step, run.options().algorithm == Algorithm::JumpPoints));
    if (*part == 0) return taking;
    const StepPart shown = partsOf(run, step, scene.coordinates())[*part];
    return concat("From ", cell, ", look ", shown.isDirection ? "" : "at ", shown.name, ": ",
                  shown.fate, '.');
}

std::string titleOf(const Runs& runs, std::size_t run) {
    if (runs[run].isRecorded()) return "Your search";
    const SearchOptions& options = runs[run].options();
    std::vector<std::string> parts;
    for (const OptionSpec& spec : optionTable()) {
        const std::string value = spec.get(options);
        const bool differs = std::ranges::any_of(runs, [&](const Run& other) {
            return !other.isRecorded() && spec.get(other.options()) != value;
        });
        if (!differs || value.empty() || spec.name == "landmark-cells" ||
            (spec.name == "heuristic" && options.namedHeuristic() == Heuristic::Landmarks))
            continue;
        if (spec.name == "algorithm" || spec.name == "heuristic")
            parts.push_back(valueLabel(options, spec.name));
        else if (spec.name == "landmarks")
            parts.push_back(value + " landmarks");
        else
            parts.push_back(concat(spec.label, spec.kind == OptionKind::Text ? " " : ": ",
                                   valueLabel(options, spec.name)));
    }
    if (!parts.empty()) return join(parts, ", ");
    return concat(valueLabel(options, "algorithm"),
                  options.usesHeuristic() ? ", " + valueLabel(options, "heuristic") : "");
}

} // namespace pathscope::detail
