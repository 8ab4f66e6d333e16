#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/overlay/detail/overlay_parts.hpp"
#include "pathscope/trace/recorder.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

/// A host with ImGui's defaults, and a renderer that has only 16-bit indices.
struct PlainHost {
    PlainHost() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {1920, 1080};
        ImGui::GetIO().Fonts->Build();
    }
    PlainHost(const PlainHost&) = delete;
    PlainHost& operator=(const PlainHost&) = delete;
    ~PlainHost() { ImGui::DestroyContext(); }

    /// Returns the most vertices in any one draw list.
    static int frames(const std::function<void()>& draw) {
        int most = 0;
        for (int frame = 0; frame < 4; ++frame) {
            ImGui::NewFrame();
            draw();
            ImGui::Render();
            const ImDrawData& data = *ImGui::GetDrawData();
            for (int list = 0; list < data.CmdListsCount; ++list)
                most = std::max(most, data.CmdLists[list]->VtxBuffer.Size);
        }
        return most;
    }

    /// Draws until the overlay's workers have nothing left to do.
    static void settle(Overlay& overlay, const std::function<void()>& draw) {
        for (frames(draw); overlay.parts().bench.searches().isBusy();) frames(draw);
        frames(draw);
    }
};

} // namespace

TEST_CASE("two overlays keep apart, and fit 16-bit indices at every zoom") {
    const PlainHost host;
    Overlay noise(valueOf(generate(Generator::Noise, 600, 600, 1)),
                  optionsOf("--algorithm dijkstra"));
    Overlay small(sceneOf("...\n...").grid);
    small.setQuery({0, 0}, {2, 0});
    small.setCell({1, 0}, Terrain::wall());
    noise.parts().bench.playback().seek(kNever);
    noise.parts().bench.playback().pursue(Deadline::never());
    for (const double cellSize : {1.0, 4.0, 9.0, 26.0, 40.0}) {
        noise.parts().view.ui().view.camera = {300, 300, cellSize, false};
        const int vertices = PlainHost::frames([&] {
            noise.draw();
            small.draw();
            noise.drawOver([](float x, float y) { return ImVec2{x, y}; });
        });
        CHECK(vertices < 65'536);
        CHECK(vertices > 10'000);
    }
    CHECK(small.parts().bench.mainRun().result().cost == 40);
    CHECK(small.parts().view.canvas().viewport().cellSize > 40);
}

TEST_CASE("an overlay profiles the searches that the recorder keeps, within 16-bit indices") {
    const PlainHost host;
    Recorder recorder(3);
    recorder.setMap(valueOf(generate(Generator::Noise, 300, 300, 1)));
    Overlay overlay;
    overlay.watch(recorder);
    for (int x = 0; x < 5; ++x) {
        SearchRecording search = recorder.begin({x, 0}, {9, 9});
        search.open({x, 0}, {}, 0, 0);
        search.expand({x, 0});
        search.path({});
    }
    const auto draw = [&] { overlay.draw(); };
    PlainHost::settle(overlay, draw);
    overlay.parts().view.ui().view.session.isShown = true;
    const RecordedSearches& session = overlay.parts().bench.searches();
    PlainHost::settle(overlay, draw);
    REQUIRE(session.listing() != nullptr);
    CHECK(session.listing()->rows.size() == 3);
    CHECK(session.listing()->snapshot->firstNumber == 2);
    CHECK(PlainHost::frames(draw) < 65'536);

    overlay.parts().view.ui().pickSearch(2);
    PlainHost::settle(overlay, draw);
    CHECK(overlay.parts().bench.scene().start == Cell{2, 0});
    CHECK_FALSE(overlay.parts().view.ui().showsSession());
}

TEST_CASE("an overlay keeps to the newest frame, and marks a stuck unit over the host's view") {
    const PlainHost host;
    Recorder recorder;
    recorder.setMap(sceneOf("......\n......").grid);
    Overlay overlay;
    overlay.watch(recorder);
    recorder.setFrame(0);
    recorder.begin({0, 0}, {4, 0}, "", "cart")
        .path(std::array<Cell, 5>{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}});
    bool isMarked = false;
    const auto standUntil = [&](int first, int last) {
        for (int frame = first; frame <= last; ++frame) {
            recorder.setFrame(frame);
            recorder.position("cart", GraphPoint{0.25, 0.5});
        }
        PlainHost::settle(overlay, [&] {
            overlay.drawOver([&](float x, float y) {
                isMarked = isMarked || x == 0.25F;
                return ImVec2{100 * x, 100 * y};
            });
        });
    };
    standUntil(0, 60);
    CHECK_FALSE(isMarked);
    standUntil(61, 300);
    CHECK(isMarked);
    const Ui& ui = overlay.parts().view.ui();
    CHECK(ui.showsSession());
    CHECK(ui.view.session.focusIn(*ui.bench.searches().snapshot()).frame >= 240);
}

TEST_CASE("an overlay draws a watched search over the host's view, without its window") {
    const PlainHost host;
    Recorder recorder;
    recorder.setMap(sceneOf("..\n..").grid, optionsOf("--origin bottom-left"));
    Overlay overlay;
    overlay.watch(recorder);
    recorder.begin({0, 0}, {1, 0}).path(std::array<Cell, 2>{{{0, 0}, {1, 0}}});
    float lowest = 0;
    PlainHost::settle(overlay, [&] {
        overlay.drawOver([&](float x, float y) {
            lowest = std::max(lowest, y);
            return ImVec2{100 * x, 100 * y};
        });
    });
    CHECK(lowest == 1);
    CHECK(overlay.parts().bench.mainRun().result().cost == 10);
}

TEST_CASE(
    "a trace lists its searches, a finding jumps to its step, and an edit runs pathscope's own") {
    const ScratchFolder folder;
    const auto text = [](const char* name) {
        return valueOf(app::readFile(testData(concat("cases/traces/", name, ".jsonl"))));
    };
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("game.jsonl", text("correct") + text("accumulating-h")));
    ui.settle();
    CHECK(ui.bench().scene().searchNumber == 1);
    ui.click(" #0   0,4 to 4,4");
    CHECK_CONTAINS(ui.shown().text, "No findings");
    CHECK(ui.shown().text.find("slowest") == std::string::npos);
    ui.click(" #1   5,0 to 0,1");
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "The H of 3,0 was 4, and is now 8.");
    CHECK(!ui.window().project().hasUnsavedEdits());
    ui.click("Go to step 6");
    CHECK(ui.cursor() == 6);
    CHECK(ui.view().selected == Cell{3, 0});

    ui.bench().toggleBreakpoint({BreakOn::Improved, {3, 0}});
    ui.click("Restart");
    ui.click("Finish");
    CHECK(ui.cursor() == 6);
    CHECK(ui.bench().mainRun().result().cost == 8);
    ui.click("Run pathscope's instead");
    ui.bench().playback().seek(kNever);
    ui.settle();
    CHECK(ui.bench().mainRun().result().cost == 6);
    ui.bench().undo();
    CHECK(ui.bench().mainRun().isRecorded());
}

TEST_CASE("a game with doors is watched: setCell keeps the recording, and the following") {
    const PlainHost host;
    Grid grid = sceneOf("...\n...").grid;
    Recorder recorder;
    Overlay overlay(grid);
    overlay.watch(recorder);
    const Workbench& bench = overlay.parts().bench;
    for (const Terrain door : {Terrain::wall(), Terrain{}, Terrain::wall()}) {
        const SharedRecording shown = bench.scene().recording;
        grid.set({1, 0}, door);
        overlay.setCell({1, 0}, door);
        PlainHost::frames([&] { overlay.draw(); });
        CHECK(bench.scene().recording == shown);

        recorder.setMap(grid);
        recorder.begin({0, 0}, {0, 1}).path(std::array<Cell, 2>{{{0, 0}, {0, 1}}});
        PlainHost::settle(overlay, [&] { overlay.draw(); });
        CHECK(bench.scene().searchNumber == bench.searches().count() - 1);
        CHECK(bench.scene().grid == grid);
    }
    // The door opens behind the recording, and pathscope's own search goes through it.
    overlay.setCell({1, 0}, Terrain{});
    overlay.setQuery({0, 0}, {2, 0});
    PlainHost::frames([&] { overlay.draw(); });
    CHECK(bench.mainRun().result().cost == 20);
}

TEST_CASE("an overlay asks before a recorded search replaces the user's edits") {
    const PlainHost host;
    const Grid grid = sceneOf("...\n...").grid;
    Recorder recorder;
    recorder.setMap(grid);
    Overlay overlay(grid);
    overlay.watch(recorder);
    Probe probe;
    overlay.parts().view.ui().probe = &probe;
    const auto draw = [&] { PlainHost::settle(overlay, [&] { overlay.draw(); }); };
    const auto click = [&](const char* control) {
        REQUIRE_MESSAGE(probe.controls.contains(control), probe.text);
        ImGui::GetIO().MousePos = probe.controls.at(control).center();
        for (const bool isDown : {false, true, false}) {
            ImGui::GetIO().MouseDown[0] = isDown;
            draw();
        }
    };
    const Scene& scene = overlay.parts().bench.scene();
    overlay.parts().bench.paint({CellRect::around({1, 0})}, *Terrain::withCost(7));
    recorder.begin({0, 0}, {0, 1}).path(std::array<Cell, 2>{{{0, 0}, {0, 1}}});
    draw();
    click(" #0   0,0 to 0,1");
    click("Keep edits");
    CHECK(scene.grid != grid);
    click(" #0   0,0 to 0,1");
    click("Discard edits");
    CHECK(scene.grid == grid);
    CHECK(!probe.controls.contains("Keep edits"));
}

TEST_SUITE_END();

} // namespace pathscope::test
