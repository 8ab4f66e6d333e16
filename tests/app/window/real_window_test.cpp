#include "support/program.hpp"

#include <memory>
#include <numeric>
#include <stb_image.h>

namespace pathscope::test {

TEST_SUITE_BEGIN("window");

namespace {

/// Runs the built program, and beside it a script that is given its window as $window.
Outcome runInWindow(const std::string& arguments, const std::string& script = "",
                    const std::string& environment = "") {
    const ScratchFolder folder;
    std::string command =
        concat("XDG_STATE_HOME=$PWD ", environment, " timeout 120 ", shellWord(PATHSCOPE_PROGRAM),
               " --size 1280x720 --json ", arguments, " & program=$!; ");
    // The title is set after the first frame.
    if (!script.empty())
        command += "window=$(timeout 30 xdotool search --sync --name ' - pathscope'); xdotool "
                   "windowfocus --sync $window; " +
                   script + "; ";
    return folder.run(command + "wait $program 2>/dev/null");
}

/// The share of a button's pixels that stand out from its face, as its label's do. The box is x, y,
/// width and height.
double inkShare(const std::string& picture, const std::array<double, 4>& box) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(picture.c_str(), &width, &height, nullptr, 1), stbi_image_free);
    REQUIRE(pixels != nullptr);
    const auto at = [&](int x, int y) { return int{pixels.get()[y * width + x]}; };
    const auto [left, top, across, down] = box;
    constexpr int kBorder = 3;
    const CellRect face{
        {static_cast<int>(left) + kBorder, static_cast<int>(top) + kBorder},
        {static_cast<int>(left + across) - kBorder, static_cast<int>(top + down) - kBorder}};
    int ink = 0;
    face.forEach([&](Cell pixel) {
        ink += std::abs(at(pixel.x, pixel.y) - at(face.min.x, face.min.y)) > 40 ? 1 : 0;
    });
    return ink / (across * down);
}

} // namespace

TEST_CASE("N frames advance N steps") {
    const Json played = runInWindow("--speed 1 --frames 25").json();
    CHECK(played["frames"] == 25);
    CHECK(played["steps"] == 25);
    CHECK(played["expanded"] == 25);
    CHECK(runInWindow("--frames 25").json()["steps"] == 3);
    CHECK(runInWindow("--step 4 --play --speed 3 --frames 5").json()["steps"] == 19);
    CHECK(runInWindow(shellWord(testData("cases/wall.txt")) + " --frames 5").json()["steps"] == 0);
}

TEST_CASE("--screenshot plays to the end and saves a picture") {
    const ScratchFolder folder;
    CHECK(runInWindow("--speed 40 --screenshot " + shellWord(folder.path("end.png")))
              .json()["status"] == "found");
    CHECK(folder.read("end.png").starts_with("\x89PNG"));
}

TEST_CASE("without a display or OpenGL 3.3, the message says so") {
    const Outcome noDisplay = runInWindow("", "", "DISPLAY= WAYLAND_DISPLAY=");
    CHECK(noDisplay.status == 2);
    CHECK_CONTAINS(noDisplay.errors, "no display");
    CHECK_CONTAINS(runInWindow("--frames 1", "", "MESA_GL_VERSION_OVERRIDE=3.0").errors,
                   "needs OpenGL 3.3");
}

TEST_CASE("real clicks and keys edit the map and run the search") {
    const std::string scene = shellWord(testData("cases/wall.txt")) + " --start 0,4 --goal 4,4";
    const Json controls =
        runInWindow(scene + " --frames 3 --describe").json()["interface"]["controls"];
    const auto moveTo = [&](const char* control, double across = 0.5, double down = 0.5) {
        const std::array<double, 4> box = controls.at(control);
        return concat(" mousemove --window $window ", static_cast<int>(box[0] + across * box[2]),
                      ' ', static_cast<int>(box[1] + down * box[3]));
    };
    const auto moveToCell = [&](Cell cell) {
        return moveTo("Map", (cell.x + 0.5) / 10, (cell.y + 0.5) / 10);
    };

    const Json stepped =
        runInWindow(scene, concat("xdotool", moveTo("Step"),
                                  " click 1 click 1 key Right key Right key Right key ctrl+q"))
            .json();
    CHECK(stepped["steps"] == 5);

    // Finish; close the gap above the wall; erase its last cell; drag the goal two cells right.
    const Json edited =
        runInWindow(scene, concat("xdotool key End", moveTo("Wall"), " click 1", moveToCell({2, 0}),
                                  " click 1 key e", moveToCell({2, 6}), " click 1",
                                  moveToCell({4, 4}), " mousedown 1", moveToCell({6, 4}),
                                  " mouseup 1 key ctrl+q sleep 0.3 key d"))
            .json();
    CHECK(edited["walls"] == 6);
    CHECK(edited["goal"] == Json{6, 4});
    CHECK(edited["status"] == "found");
    CHECK(edited["cost"] == 82);
}

TEST_CASE("a paused, untouched window draws and uploads nothing") {
    const std::string scene = shellWord(testData("cases/wall.txt"));
    const Json idle = runInWindow(scene, "sleep 2; xdotool key ctrl+q").json();
    CHECK(idle["frames"] < 40);
    CHECK(idle["uploaded_texels"] == runInWindow(scene + " --frames 1").json()["uploaded_texels"]);
}

TEST_CASE("edits survive a kill, and are offered back") {
    const ScratchFolder state;
    const std::string scene = shellWord(testData("cases/wall.txt"));
    const std::string environment = "XDG_STATE_HOME=" + shellWord(state.path());
    const std::string waitForDraft =
        concat("for i in $(seq 300); do ls ", shellWord(state.path("pathscope")),
               "/*.json >/dev/null 2>&1 && break; sleep 0.1; done");
    runInWindow(scene,
                concat("xdotool key w mousemove --window $window 700 300 click 1; ", waitForDraft,
                       "; kill -9 $(xdotool getwindowpid $window)"),
                environment);
    const Json recovered =
        runInWindow(scene, "xdotool sleep 0.3 key Return sleep 0.3 key ctrl+q sleep 0.3 key d",
                    environment)
            .json();
    CHECK(recovered["walls"] == 7);
}

TEST_CASE("--follow waits for a trace, and shows each search as it is appended") {
    const std::string trace = shellWord(testData("cases/traces/"));
    const Json shown =
        runInWindow("--follow game.jsonl",
                    concat("cat ", trace, "correct.jsonl >game.jsonl; sleep 0.6; cat ", trace,
                           "stops-early.jsonl >>game.jsonl; printf '{\"pathsc' >>game.jsonl; sleep "
                           "1.5; xdotool key ctrl+q"))
            .json();
    CHECK(shown["searches"] == 2);
    CHECK(shown["cost"] == 56);
}

TEST_CASE("--gif records a search in a few seconds whatever its length, and holds the path") {
    for (const char* scene : {"--lesson hook", "--lesson three-searches --present"}) {
        const ScratchFolder folder;
        CHECK(runInWindow(
                  concat(scene, " --size 480x270 --gif ", shellWord(folder.path("search.gif"))))
                  .json()["status"] == "found");
        const std::string gif = folder.read("search.gif");
        int* delays = nullptr;
        std::array<int, 4> shape{};
        stbi_uc* pixels = stbi_load_gif_from_memory(
            reinterpret_cast<const stbi_uc*>(gif.data()), static_cast<int>(gif.size()), &delays,
            shape.data(), &shape[1], &shape[2], &shape[3], 3);
        REQUIRE(pixels != nullptr);
        const std::vector<int> milliseconds(delays, delays + shape[2]);
        stbi_image_free(pixels);
        stbi_image_free(delays);
        CHECK(shape[0] == 480);
        CHECK(milliseconds.size() >= (contains(scene, "hook") ? 8U : 30U));
        // Each of the lesson's five captions has about twenty words.
        const auto isCaption = [](int delay) { return delay > 6000; };
        int playing = 0;
        for (const int delay : std::span(milliseconds).first(milliseconds.size() - 1))
            playing += isCaption(delay) ? 0 : delay;
        CHECK(playing == Approx(3500).epsilon(0.2));
        const bool hasCaptions = !contains(scene, "hook");
        CHECK(std::ranges::count_if(milliseconds, isCaption) == (hasCaptions ? 5 : 0));
        CHECK(milliseconds.back() >= (hasCaptions ? 6000 : 2000));
    }
}

TEST_CASE("a clicker steps a presentation, and F12 saves its picture") {
    const ScratchFolder folder;
    const Json shown =
        runInWindow("--lesson keep",
                    concat("xdotool key F5 key Next key Next key Next key Prior key F12; for i in "
                           "$(seq 300); do cp pathscope-1.png ",
                           shellWord(folder.path()),
                           " 2>/dev/null && break; sleep 0.1; done; xdotool key ctrl+q"))
            .json();
    CHECK(shown["steps"] == 2);
    CHECK_CONTAINS(shown["command"].get<std::string>(), "--present");
    CHECK(folder.read("pathscope-1.png").starts_with("\x89PNG"));
}

TEST_CASE("the interface grows with its scale, and looks as it did when scaled back") {
    const ScratchFolder folder;
    const std::string keep =
        concat("for i in $(seq 300); do cp pathscope-$n.png ", shellWord(folder.path()),
               " 2>/dev/null && break; sleep 0.1; done; ");
    runInWindow("--lesson hook",
                concat("sleep 0.5; xdotool key F12; n=1; ", keep,
                       "xdotool key ctrl+equal sleep 0.5 key F12; n=2; ", keep,
                       "xdotool key ctrl+0 sleep 0.5 key F12; n=3; ", keep, "xdotool key ctrl+q"));
    CHECK((folder.read("pathscope-1.png") == folder.read("pathscope-3.png")));

    CHECK((folder.read("pathscope-1.png") != folder.read("pathscope-2.png")));

    // The Play button is as much taller as the scale says, and has its label at both scales.
    const auto playButton = [&](const char* picture, const char* scale) {
        const std::array<double, 4> box =
            runInWindow(concat("--lesson hook --frames 3 --describe --scale ", scale))
                .json()["interface"]["controls"]
                .at("Play");
        CHECK_MESSAGE(inkShare(folder.path(picture), box) == Approx(0.05).scale(0).epsilon(0.7),
                      std::string(picture));
        return box[3];
    };
    CHECK(playButton("pathscope-2.png", "1.25") / playButton("pathscope-1.png", "1") ==
          Approx(1.25).epsilon(0.04));
}

TEST_CASE("the copied command line draws the same picture") {
    for (const std::string& arguments :
         {shellWord(testData("levels/groups.tmx")) +
              " --layer Collision --flip-y --formula '2 * dx' --compare '--landmarks 2 --ties "
              "oldest' --step 2 --color-by f --camera 1.5,1,50 --show arrows,pseudocode --theme "
              "light --scale 1.25",
          shellWord(testData("version-1.scene.json")) + " --weight 3 --step 1",
          shellWord(testData("cases/traces/stops-early.jsonl")) + " --step 4",
          concat("--lesson jps --present --step 5")}) {
        const ScratchFolder folder;
        const auto draw = [&](const std::string& flags, const char* picture) {
            return runInWindow(
                       concat(flags, " --present --screenshot ", shellWord(folder.path(picture))))
                .json();
        };
        const std::string command = draw(arguments, "first.png")["command"];
        CHECK(draw(command.substr(command.find(' ')), "second.png")["command"] == command);
        CHECK_MESSAGE((folder.read("first.png") == folder.read("second.png")), command);
    }
}

TEST_CASE("the commands in the docs run, and the embedding guide quotes the example") {
    const ScratchFolder folder;
    std::filesystem::create_directory_symlink(sourceFile("tests"), folder.path("tests"));
    const std::string example =
        valueOf(app::readFile(sourceFile("tests/embedding/game.cpp"))) +
        valueOf(app::readFile(sourceFile("tests/app/cli/embedding_guide_test.cpp")));
    std::vector<FilePath> pages{sourceFile("README.md")};
    for (const auto& file : std::filesystem::directory_iterator(sourceFile("docs")))
        if (file.path().extension() == ".md") pages.push_back(file.path());
    int commands = 0;
    for (const FilePath& page : pages) {
        std::string_view block;
        const std::string text = valueOf(app::readFile(page));
        for (const std::string_view line : split(text, "\r\n")) {
            if (line.starts_with("```")) block = line.substr(3);
            if (block == "cpp" && page.stem() == "embedding" && !line.starts_with("```") &&
                !line.starts_with("//"))
                CHECK_MESSAGE(contains(example, trim(line.substr(0, line.find("  //")))),
                              std::string(line));
            if (block != "sh" || !line.starts_with("pathscope")) continue;
            const std::string_view arguments = line.substr(9, line.find(" #") - 9);
            const bool isCommand = std::ranges::any_of(
                split("solve bench diagnose tune audit profile convert", " "),
                [&](std::string_view name) { return arguments.starts_with(concat(' ', name)); });
            const Outcome outcome =
                folder.run(concat(shellWord(PATHSCOPE_PROGRAM), arguments,
                                  isCommand ? "" : " --size 480x270 --frames 3"));
            CHECK_MESSAGE((outcome.status <= 1 && !contains(outcome.errors, "warning:")),
                          std::string(line), ": ", outcome.errors);
            ++commands;
        }
    }
    CHECK(commands >= 5);
}

TEST_SUITE_END();

} // namespace pathscope::test
