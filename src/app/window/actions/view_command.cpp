#include "app/window/actions/view_command.hpp"

#include "app/formats/levels/graph_json.hpp"
#include "app/formats/places.hpp"
#include "app/window/window_options.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

namespace pathscope::app {

namespace {

void addReadingFlags(const LoadOptions& options, Settings& flags) {
    const LoadOptions usual;
    if (options.text.wall != usual.text.wall)
        flags.push_back({"wall", formatExact(options.text.wall)});
    if (options.text.width != usual.text.width)
        flags.push_back({"width", concat(options.text.width)});
    for (const std::string& layer : options.layers) flags.push_back({"layer", layer});
    if (!options.level.empty()) flags.push_back({"level", options.level});
    if (options.pixelsPerCell != usual.pixelsPerCell)
        flags.push_back({"pixels-per-cell", concat(options.pixelsPerCell)});
    const NavmeshOptions& navmesh = options.navmesh;
    if (navmesh.nodes != usual.navmesh.nodes) flags.push_back({"nodes", "edges"});
    if (navmesh.join != usual.navmesh.join) flags.push_back({"join", "godot"});
    if (navmesh.climb > 0) flags.push_back({"climb", formatExact(navmesh.climb)});
    if (navmesh.gap) flags.push_back({"gap", formatExact(*navmesh.gap)});
    if (options.grayCost != usual.grayCost)
        flags.push_back({"gray-cost", formatExact(options.grayCost)});
    if (options.up)
        flags.push_back({"up", std::string(kUpAxes[static_cast<std::size_t>(*options.up)].name)});
}

void addSearchFlags(MainWindow& window, Settings& flags) {
    const Scene& scene = window.bench().scene();
    if (scene.searchNumber && (scene.recording || window.project().scenePath().empty()))
        flags.push_back({"search", concat(*scene.searchNumber)});
    if (!scene.recording) {
        flags.push_back({"start", scene.world()(scene.start)});
        flags.push_back({"goal", scene.world()(scene.goal)});
        // Another origin would rewrite the file's own layout and edges, so these are then stated.
        SearchOptions rules = window.project().source().rules;
        if (rules.origin != scene.options.origin) {
            if (rules.movement.hex != HexLayout::None &&
                scene.options.movement.hex != HexLayout::None)
                rules.movement.hex = HexLayout::None;
            if (!scene.options.edges.empty()) rules.edges.clear();
        }
        std::ranges::copy(withIdsShown(differences(rules, scene.options), scene.grid),
                          std::back_inserter(flags));
    }
    for (const Settings& comparison : scene.comparisons)
        flags.push_back({"compare", formatFlags(withIdsShown(comparison, scene.grid))});
}

void addViewFlags(MainWindow& window, Settings& flags) {
    const ViewState& view = window.ui().view;
    // A scene file has a view of its own, which even the usual values must override.
    const bool isScene = !window.project().scenePath().empty();
    flags.push_back({"step", concat(window.bench().playback().cursor())});
    if (view.coloring != Coloring::State || isScene)
        flags.push_back(
            {"color-by", std::string(kColorings[static_cast<std::size_t>(view.coloring)].name)});
    const Camera& camera = view.camera;
    if (!camera.fitted || isScene)
        flags.push_back({"camera", camera.fitted ? "fit"
                                                 : concat(camera.x, ',', camera.y, ',',
                                                          formatNumber(camera.cellSize, 6))});

    std::vector<std::string_view> shown;
    bool isUsual = !isScene;
    for (const auto& [name, member] : kViewSwitches) {
        if (view.*member) shown.push_back(name);
        isUsual = isUsual && view.*member == ViewState{}.*member;
    }
    if (!isUsual) flags.push_back({"show", shown.empty() ? "none" : join(shown, ",")});
    if (window.bench().scene().art.bitmap)
        flags.push_back({"art", concat(std::round(100.0 * view.artShare))});
    if (window.preferences().isLight) flags.push_back({"theme", "light"});
    if (window.preferences().scale != 1)
        flags.push_back({"scale", concat(window.preferences().scale)});
}

} // namespace

std::string commandForView(MainWindow& window) {
    const Project& project = window.project();
    const Source& source = project.source();
    const bool isScene = !project.scenePath().empty();
    std::string command = "pathscope ";
    Settings flags;
    if (!isScene && !source.builtIn.empty()) {
        command += "--lesson " + source.builtIn;
    } else {
        std::error_code ignored;
        command += shellWord(FilePath(std::filesystem::absolute(
                                          isScene ? project.scenePath() : source.path, ignored))
                                 .string());
        if (!isScene) addReadingFlags(source.options, flags);
        for (const Reorientation how : source.reorientations)
            command += concat(" --", kReorientationChoices[static_cast<std::size_t>(how)].name);
    }
    if (const double budget = window.ui().view.frameBudget; budget != 1)
        flags.push_back({"frame-budget", formatExact(budget)});
    if (window.ui().showsSession())
        return std::string(trim(concat(command, ' ', formatFlags(flags))));
    addSearchFlags(window, flags);
    addViewFlags(window, flags);
    return concat(command, ' ', formatFlags(flags),
                  window.ui().view.isPresenting ? " --present" : "");
}

} // namespace pathscope::app
