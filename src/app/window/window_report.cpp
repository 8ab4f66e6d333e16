#include "app/window/window_report.hpp"

#include "app/formats/json.hpp"
#include "app/formats/levels/graph_json.hpp"
#include "app/formats/places.hpp"
#include "app/window/actions/view_command.hpp"
#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/wording.hpp"

namespace pathscope::app {

namespace {

std::string describeSession(const SessionProfile& profile) {
    return concat(formatCount(profile.rows.size()),
                  profile.rows.size() == 1 ? " search in " : " searches in ",
                  countOf(profile.frames.size(), "frame"), ", with ",
                  formatCount(profile.framesOverBudget), " over the budget.");
}

Json describeInterface(const Probe& probe) {
    Json controls = Json::object();
    for (const auto& [name, box] : probe.controls)
        controls[name] = {jsonNumber(box.min.x), jsonNumber(box.min.y), jsonNumber(box.size().x),
                          jsonNumber(box.size().y)};
    return {{"controls", controls}, {"text", probe.text}};
}

} // namespace

void FrameStatistics::add(double frameMilliseconds) {
    constexpr std::size_t kMostKept = 10'000;
    if (milliseconds.size() < kMostKept) milliseconds.emplace_back();
    milliseconds[frames++ % kMostKept] = frameMilliseconds;
    slowest = std::max(slowest, frameMilliseconds);
}

double FrameStatistics::median() const {
    std::vector<double> sorted = milliseconds;
    std::ranges::sort(sorted);
    return sorted.empty() ? 0 : sorted[sorted.size() / 2];
}

std::string windowReport(MainWindow& window, const FrameStatistics& statistics,
                         const WindowOptions& options) {
    const Scene& scene = window.bench().scene();
    const Playback& playback = window.bench().playback();
    const SearchResult& result = window.bench().mainRun().result();
    const SessionListing* listing = window.bench().searches().listing();
    const SessionProfile* played = listing != nullptr ? &listing->snapshot->profile : nullptr;
    if (!options.json) {
        const std::string outcome = window.bench().mainRun().hasEnded()
                                        ? concat(headlineOf(window.bench().mainRun()), ". ",
                                                 describeEnd(window.bench().mainRun(), scene))
                                        : concat("Stopped at step ", playback.cursor(), '.');
        return concat(
            played != nullptr && window.ui().showsSession() ? describeSession(*played) : outcome,
            '\n',
            options.screenshot.empty()
                ? ""
                : concat("Saved the picture as ", options.screenshot.string(), '\n'),
            options.gif.empty() ? ""
                                : concat("Saved the recording as ", options.gif.string(), '\n'));
    }
    const GridData& grid = scene.grid.data();
    Json report = {{"frames", statistics.frames},
                   {"steps", playback.cursor()},
                   {"frame_ms", jsonNumber(statistics.median())},
                   {"slowest_frame_ms", jsonNumber(statistics.slowest)},
                   {"status", statusName(result.status)},
                   {"cost", result.path.empty() ? Json() : jsonNumber(result.cost)},
                   {"expanded", result.expanded},
                   {"start", cellJson(scene.world(), scene.start)},
                   {"goal", cellJson(scene.world(), scene.goal)},
                   {"walls", scene.world().placeCount() - grid.summary().freeCells},
                   {"flags", formatFlags(withIdsShown(differences({}, scene.options), scene.grid))},
                   {"uploaded_texels", statistics.uploadedTexels},
                   {"searches", window.bench().searches().count()},
                   {"command", window.project().canBeOpenedByCommand()
                                   ? Json(commandForView(window))
                                   : Json()}};
    if (window.ui().probe != nullptr) report["interface"] = describeInterface(*window.ui().probe);
    return jsonText(report) + '\n';
}

} // namespace pathscope::app
