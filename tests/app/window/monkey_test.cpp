#include "support/faulty_search.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"
#include "support/random_scene.hpp"

#include "app/formats/saved_view.hpp"
#include "app/formats/scene_file.hpp"
#include "pathscope/search/detail/spaces/placed_edges.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include "pathscope/trace/recorder.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "support/random_world.hpp"
#include <cstdlib>
#include <malloc.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("monkey");

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace {

std::size_t bytesInUse() {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

/// Clicks, drags, scrolls, types and presses keys at random, one input a frame.
class Monkey {
public:
    Monkey(HeadlessUi& ui, unsigned seed) : ui_(ui), dice_(seed) {}

    void act() {
        ImGuiIO& io = ImGui::GetIO();
        const int roll = dice_.below(1000);
        if (roll < 250)
            io.MousePos = somewhere();
        else if (roll < 650)
            io.MouseDown[0] = !io.MouseDown[0];
        else if (roll < 670)
            io.MouseDown[1] = !io.MouseDown[1] && dice_.below(3) == 0;
        else if (roll < 700)
            io.MouseWheel = toFloat(dice_.below(9) - 4);
        else if (roll < 770)
            io.AddInputCharactersUTF8(dice_.pick({"2", "17", "0", "-1", "0.5 ", "1e9", "dx / dy",
                                                  "sqrt(", "%s%n", "##", "é", "sqrt2"}));
        else if (roll < 775)
            io.DisplaySize = dice_.pick({ImVec2{1280, 720}, ImVec2{1280, 720}, ImVec2{1600, 1000},
                                         ImVec2{320, 200}, ImVec2{64, 64}});
        else if (roll < 780)
            useFiles();

        // The file dialog could lead it to any file on the machine, so it only ever cancels that.
        while (ui_.window().isAskingForFile()) escape();
        if (roll >= 985)
            escape();
        else if (roll >= 780)
            pressKey();
        else
            ui_.frames(1);
        // Huge maps would only make it slow.
        if (ui_.bench().scene().grid.data().size() > 10'000)
            ui_.window().project().open({}, {randomScene(dice_), true, true, true});
    }

    void dragOnTheMap() {
        ui_.frames(1);
        if (!ui_.shown().controls.contains("Map")) return;
        const Box map = ui_.box("Map");
        const Point from = pointIn(map);
        ui_.drag(from, pointIn(map));
    }

    void openTrace() {
        std::string trace;
        for (int search = 0; search < 3; ++search)
            trace += traceOfGameSearch(randomScene(dice_), static_cast<Cause>(dice_.below(14)));
        ui_.window().openFile(folder_.write("game.jsonl", trace));
    }

    /// Opens a play session on this world, in which every other search has its events, and two
    /// units move.
    void openSession(const Scene& scene) {
        const SearchOptions options = scene.onMap(scene.options);
        Recorder recorder;
        recorder.setMap(scene.grid, options);
        const Query query = scene.userQuery();
        for (int number = 0; number < 6; ++number) {
            SearchRecording search = recorder.begin(query.start, query.goal);
            if (number % 2 == 0) {
                search.open(query.start, {}, 0, 0);
                search.expand(query.start);
            }
            search.path({});
        }
        REQUIRE(recorder.save(folder_.path("session.jsonl").c_str()));
        std::string trace = folder_.read("session.jsonl");
        constexpr std::string_view kKey = "\"pathscope_trace\"";
        for (std::size_t at = trace.rfind(kKey); at != std::string::npos;
             at = trace.rfind(kKey, at - 1))
            trace.insert(at, concat("\"frame\":", at / 200, ",\"agent\":", at % 2, ','));
        for (int frame = 0; frame < 200; frame += 20)
            trace += concat(R"({"frame":)", frame, R"(,"agent":0,"at":[)", frame / 50.0, ",1.5]}\n",
                            R"({"frame":)", frame, R"(,"agent":1,"at":[0.5,0.5]})", '\n');
        ui_.window().openFile(folder_.write("session.jsonl", trace));
        ui_.settle();
    }

    /// Opens a level that asks what its tiles mean, or one that has a table and two units.
    void openTileLevel() {
        ui_.window().openFile(folder_.write("tiles.txt", "S.T~\n~~T.\n..%G"));
        if (dice_.below(2) == 0) return;
        for (const char* unit : {"boat", "tank"})
            static_cast<void>(ui_.bench().apply(
                {{"tile", dice_.pick({"other=wall", "other=3"})}, {"save-unit", unit}}));
        ui_.view().asksForTiles = false;
    }

    /// Selects a cell near the far corner, which most changes of the map's shape take away.
    void selectAFarCell() {
        const Grid& grid = ui_.bench().scene().grid;
        ui_.window().ui().reveal({grid.width() - 1, grid.height() - 1});
        ui_.view().tab = Tab::OneCell;
    }

    /// Lets go of the mouse, closes any dialog, and waits until nothing moves.
    void keepStill() {
        std::ranges::fill(ImGui::GetIO().MouseDown, false);
        for (int dialog = 0; dialog < 3; ++dialog) escape();
        ui_.bench().playback().pause();
        ui_.settle();
    }

    /// The same state after every round, so that what memory is in use can be compared.
    void rest() {
        keepStill();
        ui_.view().panels = {};
        ui_.window().project().open({}, {sceneOf("S.\n.G"), true, true, true});
        ui_.settle();
    }

private:
    Point somewhere() {
        const auto& controls = ui_.shown().controls;
        const Box screen{{-20, -20}, Point(ImGui::GetIO().DisplaySize) + Point{20, 20}};
        const Box box =
            controls.empty() || dice_.below(3) == 0
                ? screen
                : std::next(controls.begin(), dice_.below(static_cast<int>(controls.size())))
                      ->second;
        return pointIn(box);
    }

    Point pointIn(Box box) {
        return box.min + Point{box.size().x * toFloat(dice_.below(100)) / 100,
                               box.size().y * toFloat(dice_.below(100)) / 100};
    }

    void escape() {
        std::ranges::fill(ImGui::GetIO().MouseDown, false);
        ui_.escape();
    }

    void pressKey() {
        const auto actions = app::allActions();
        const auto& keys =
            actions[static_cast<std::size_t>(dice_.below(static_cast<int>(actions.size())))].keys;
        // A presentation has few controls, so it is mostly left again at once.
        if (ui_.view().isPresenting && dice_.below(4) == 0)
            ui_.press('P');
        else if (!keys.empty())
            ui_.press(keys[0].key, keys[0].modifiers);
    }

    void useFiles() {
        app::MainWindow& window = ui_.window();
        const int roll = dice_.below(5);
        if (roll == 0) window.project().save(folder_.path("saved.json"));
        if (roll == 1) window.openFile(folder_.path("saved.json"));
        if (roll == 2)
            window.openFile(
                testData(dice_.pick({"levels/groups.tmx", "levels/world.ldtk", "cases/wall.txt"})));
        if (roll == 3) openTrace();
        if (roll == 4) openTileLevel();
    }

    HeadlessUi& ui_;
    Dice dice_;
    ScratchFolder folder_;
};

/// The scene, the search on show and the figures of its runs and its session, as text.
std::string figuresOf(HeadlessUi& ui) {
    Scene scene = ui.bench().scene();
    scene.name.clear();
    // Opening a scene may name a comparison's heuristic after its other settings.
    for (Settings& comparison : scene.comparisons)
        std::ranges::stable_sort(comparison, {}, &Setting::name);
    std::string text = valueOf(app::writeSceneFile(scene, {}));
    text += concat("step ", ui.cursor(), ", budget ", ui.view().frameBudget, ", session ",
                   int{ui.view().session.isShown}, ", frame ", ui.view().session.frame.value_or(-1),
                   ", unit ", ui.view().session.unit, '\n');
    if (scene.recording) text += traceText(*scene.recording);
    for (std::size_t run = 0; run < ui.bench().runs().size(); ++run)
        if (const Diagnosis* diagnosis = ui.bench().diagnoses().diagnosis(run))
            text += concat("cost ", diagnosis->result.cost, ", expanded ",
                           diagnosis->result.expanded, '\n');
    if (const SessionListing* listing = ui.bench().searches().listing())
        text += concat(join(listing->rows, " "), "; ", listing->snapshot->profile.framesOverBudget,
                       " over, ", listing->snapshot->profile.audit.faultyCount(), " faulty\n");
    return text;
}

/// Opens a file or a link, and discards any edits.
void openOver(HeadlessUi& ui, app::Source source) {
    app::Document document = valueOf(source.load());
    ui.window().project().open(std::move(source), std::move(document));
    ui.settle();
}

std::int64_t numberFromEnvironment(const char* name, std::int64_t usual) {
    const char* text = std::getenv(name);
    return parseInteger(text != nullptr ? text : "").value_or(usual);
}

} // namespace

TEST_CASE("random inputs crash nothing, and memory does not grow") {
    constexpr std::size_t kRounds = 10;
    const std::int64_t inputs = numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000);
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    Monkey monkey(ui, static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1)));
    std::vector<std::size_t> kibibytes;
    while (kibibytes.size() < kRounds) {
        for (std::int64_t input = 0; input < inputs / std::int64_t{kRounds}; ++input) monkey.act();
        monkey.rest();
        kibibytes.push_back(bytesInUse() / 1024);
    }
    MESSAGE("KiB in use after each round: ", join(kibibytes, " "));
    // Buffers are kept at their largest, so the first half may still grow.
    CHECK(kibibytes.back() < std::ranges::max(std::span(kibibytes).first(kRounds / 2)) + 3072);
}

TEST_CASE("random inputs crash nothing on very thin and very wide maps, or with a trace open") {
    constexpr int kInputsPerVisit = 60;
    const std::int64_t visits = numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 1000;
    HeadlessUi ui(sceneOf("S.\n.G"));
    Monkey monkey(ui, static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1)));
    ui.click("The map");
    // The monkey soon opens something else, so it is brought back often.
    const auto play = [&] {
        monkey.selectAFarCell();
        for (int input = 0; input < kInputsPerVisit; ++input) {
            monkey.act();
            const std::optional<Cell> selected = ui.view().selected;
            REQUIRE((!selected || ui.bench().scene().grid.contains(*selected)));
        }
        monkey.rest();
    };
    for (std::int64_t visit = 0; visit < std::max<std::int64_t>(visits, 1); ++visit) {
        for (const Cell size : {Cell{5, 1900}, {1900, 5}, {1, kMaxGridSide}, {kMaxGridSide, 1}}) {
            Scene scene;
            scene.grid = valueOf(Grid::filled(size.x, size.y));
            scene.goal = size - Cell{1, 1};
            ui.window().project().open({}, {scene, true, true, true});
            play();
        }
        monkey.openTrace();
        // A search with stale state comes with the one before it.
        ui.settle();
        REQUIRE(ui.bench().searches().count() >= 3);
        play();
    }
}

TEST_CASE("random inputs crash nothing on hexes, edges and graphs") {
    const auto seed = static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1));
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    Monkey monkey(ui, seed);
    Dice dice(seed);
    for (std::int64_t visit = 0;
         visit < numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 100; ++visit) {
        ui.window().project().open({}, {randomWorld(dice), true, true, true});
        ui.view().tool = dice.pick({Tool::Inspect, Tool::Wall, Tool::Edges, Tool::Edges});
        ui.view().edgeTool = static_cast<EdgeTool>(dice.below(4));
        ui.view().coloring = static_cast<Coloring>(dice.below(static_cast<int>(kColorings.size())));
        for (int input = 0; input < 60; ++input) {
            if (input % 20 == 0) monkey.dragOnTheMap();
            monkey.act();
            for (const Run& run : ui.bench().runs())
                REQUIRE(errorOf(placeEdges(ui.bench().scene().grid.data(), run.options())) ==
                        "no error");
        }
        monkey.rest();
    }
}

TEST_CASE("random inputs crash nothing in the table of tile types") {
    HeadlessUi ui(sceneOf("S.\n.G"));
    Monkey monkey(ui, static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1)));
    ui.window().openFile(testData("levels/groups.tmx"));
    ui.settle();
    ui.click("Tile types");
    for (std::int64_t visit = 0;
         visit < numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 500; ++visit) {
        monkey.openTileLevel();
        REQUIRE(ui.bench().scene().tiles);
        for (int input = 0; input < 100; ++input) monkey.act();
        monkey.rest();
    }
}

TEST_CASE("random inputs crash nothing in any tab, the tree, the start card or a lesson") {
    const auto seed = static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1));
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    Monkey monkey(ui, seed);
    Dice dice(seed);
    const auto visits =
        static_cast<std::size_t>(numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 180);
    for (std::size_t visit = 0; visit < visits; ++visit) {
        if (visit % 2 == 0)
            ui.window().openBuiltIn(lessons()[visit / 2 % lessons().size()].name);
        else
            ui.window().project().open({}, {randomWorld(dice), true, true, true});
        ui.view().isPresenting = false;
        ui.view().showsTree = true;
        ui.view().tab = static_cast<Tab>(visit % 7);
        ui.bench().playback().seek(static_cast<Step>(dice.below(40)));
        if (visit % 4 == 0) ui.window().showStartCard();
        if (visit % 9 == 0) ui.window().showRecorders();
        for (int input = 0; input < 40; ++input) monkey.act();
        monkey.rest();
        REQUIRE(ui.bench().scene().grid.contains(ui.bench().scene().goal));
    }
}

TEST_CASE("random inputs crash nothing in the replay") {
    const auto seed = static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1));
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    Monkey monkey(ui, seed);
    Dice dice(seed);
    for (std::int64_t visit = 0;
         visit < numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 250; ++visit) {
        ui.view().isPresenting = false;
        monkey.openSession(randomWorld(dice));
        REQUIRE_MESSAGE(ui.window().ui().offersSession(), ui.view().message);
        for (int input = 0; input < 80; ++input) {
            if (input % 20 == 0) ui.view().session.isShown = true;
            monkey.act();
        }
        monkey.rest();
    }
}

TEST_CASE("whatever is on show is saved or shared, and opens with the same view and figures") {
    const auto seed = static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1));
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("S.\n.G"), {1280, 720});
    Monkey monkey(ui, seed);
    Dice dice(seed);
    app::Project& project = ui.window().project();
    for (std::int64_t visit = 0;
         visit < numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 300; ++visit) {
        if (visit % 4 == 0) project.open({}, {randomWorld(dice), true, true, true});
        if (visit % 4 == 1) monkey.openTrace();
        if (visit % 4 == 2) monkey.openSession(randomWorld(dice));
        if (visit % 4 == 3) monkey.openTileLevel();
        ui.settle();
        for (int input = 0; input < 30; ++input) monkey.act();
        monkey.keepStill();
        // A link moves the camera if that is needed to show the start and the goal.
        const auto viewOf = [&](bool isLink) {
            app::SavedView view = project.currentView();
            if (isLink && view.camera) view.camera = app::SavedView::Camera{0, 0, 1};
            return figuresOf(ui) + app::jsonText(app::savedViewJson(view));
        };
        const std::array shown = {viewOf(false), viewOf(true)};
        const app::SavedWork link = valueOf(project.packView(app::kMaxLinkLength));
        const std::string file = folder.path(concat(visit, ".json"));
        project.exportTo(file);
        // The monkey may have written over the trace, and then the user is told.
        if (link.leavesSearchesOut) CHECK_CONTAINS(ui.view().message, "left out");
        for (const app::Source& saved : {app::Source{file}, {{}, "#scene=" + link.text}}) {
            monkey.rest();
            openOver(ui, saved);
            const bool isLink = saved.path.empty();
            if (!link.leavesSearchesOut) REQUIRE(viewOf(isLink) == shown[isLink ? 1 : 0]);
        }
        monkey.rest();
    }
}

TEST_CASE("a file opens the same whatever was open before") {
    const auto seed = static_cast<unsigned>(numberFromEnvironment("PATHSCOPE_MONKEY_SEED", 1));
    const ScratchFolder folder;
    const std::vector<std::string> files = {
        folder.write("a.txt", "S.T~\n~~T.\n..%G"),
        folder.write("b.txt", "ST.\n~.G"),
        folder.write("c.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
        testData("cases/levels/property-solid.tmx"),
        testData("cases/levels/tile-class.tmx"),
        testData("cases/traces/summary-with-a-detour.jsonl")};
    std::vector<std::string> fresh;
    for (const std::string& file : files) {
        HeadlessUi ui(sceneOf("SG"), {1280, 720});
        openOver(ui, {file});
        fresh.push_back(figuresOf(ui));
    }
    HeadlessUi ui(sceneOf("SG"), {1280, 720});
    Monkey monkey(ui, seed);
    Dice dice(seed);
    for (std::int64_t visit = 0;
         visit < numberFromEnvironment("PATHSCOPE_MONKEY_INPUTS", 5000) / 300; ++visit) {
        if (dice.below(3) == 0)
            ui.window().project().open({}, {randomWorld(dice), true, true, true});
        static_cast<void>(ui.bench().apply({{"tile", "other=3"}}));
        ui.view().frameBudget = 7;
        for (int input = 0; input < 20; ++input) monkey.act();
        monkey.keepStill();
        const std::size_t index = static_cast<std::size_t>(visit) % files.size();
        openOver(ui, {files[index]});
        REQUIRE(figuresOf(ui) == fresh[index]);
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
