#include "app/formats/base64.hpp"
#include "app/formats/sharing/shared_scene.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

#include "app/formats/sharing/packed_text.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <random>

namespace pathscope::test {

namespace {

constexpr auto kBarePage =
    R"(<!DOCTYPE html><script id="scene" type="text/plain"></script><p>rest)";

std::string copiedLink(HeadlessUi& ui) {
    ui.window().page = app::WebPage::at("https://example.org/p.html#old");
    ImGui::SetClipboardText("");
    ui.click("Menu/File");
    ui.click("Copy link");
    return ImGui::GetClipboardText();
}

} // namespace

TEST_SUITE_BEGIN("overlay");

TEST_CASE("a link opens on its scene, settings and step, and keeps a lesson's caption") {
    HeadlessUi ui(sceneOf("S..#\n.#..\n...G", "--weight 2 --hex odd-r"));
    ui.bench().playback().seek(2);
    const std::string link = copiedLink(ui);
    CHECK(link.starts_with("https://example.org/p.html#scene="));

    ui.window().openBuiltIn("jps");
    ImGui::SetClipboardText(copiedLink(ui).c_str());
    ui.window().paste();
    CHECK(ui.bench().scene().lesson != nullptr);

    ui.window().openSource({.text = link});
    ui.settle();
    CHECK(ui.bench().scene().options.weight == 2);
    CHECK(ui.bench().scene().options.movement.hex == HexLayout::OddR);
    CHECK(ui.cursor() == 2);

    ui.window().openSource({.text = link.substr(0, link.size() - 20)});
    CHECK_CONTAINS(ui.view().message, "cut short");
}

TEST_CASE("a scene too large for a link says so") {
    std::mt19937 random(1);
    std::string map;
    for (int cell = 1; cell <= 400 * 400; ++cell)
        map += concat(random() % 9 + 1, cell % 400 == 0 ? "\n" : "");
    HeadlessUi ui(sceneOf(map));
    CHECK(copiedLink(ui).empty());
    CHECK_CONTAINS(ui.view().message, "too large for a link");
}

TEST_CASE("a saved page opens on its trace, and Save never replaces a page") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().page = app::WebPage::at(folder.write("pathscope.html", kBarePage));
    ui.window().openFile(testData("cases/searches/correct/two-threads.jsonl"));
    ui.settle();
    const std::size_t searches = ui.bench().searches().count();
    ui.window().project().exportPage(folder.path("pathscope.html"), ui.window().page);
    CHECK(folder.read("pathscope.html") == kBarePage);
    ui.window().project().exportPage(folder.path("report.html"), ui.window().page);
    CHECK(folder.read("report.html").ends_with("</script><p>rest"));

    ui.window().openBuiltIn("jps");
    ui.window().openFile(folder.path("report.html"));
    ui.settle();
    CHECK(ui.bench().scene().recording != nullptr);
    CHECK(ui.bench().searches().count() == searches);
    CHECK(ui.window().project().scenePath().empty());
}

TEST_CASE(
    "a scene, a page and a link bring back the search, the session, the budget and the filter") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openBuiltIn("example-session");
    ui.settle();
    const auto& rows = ui.bench().searches().snapshot()->profile.rows;
    ui.window().ui().pickSearch(static_cast<std::uint64_t>(
        std::ranges::find(rows, true, &SearchRow::hasEvents) - rows.begin()));
    ui.settle();
    ui.bench().playback().seek(3);
    ui.view().frameBudget = 0.25;
    ui.view().session.list.words = "catapult";
    ui.view().session.isShown = true;
    SUBCASE("as it was recorded") {}
    SUBCASE("with a breakpoint") { ui.bench().toggleBreakpoint({BreakOn::AtStep, {}, 9}); }
    ui.settle();
    const auto listed = ui.bench().searches().listing()->rows;
    const std::string events = traceText(*ui.bench().scene().recording);
    const auto breakpoints = ui.bench().scene().breakpoints;

    app::Project& project = ui.window().project();
    project.exportTo(folder.path("saved.json"));
    project.exportPage(folder.path("saved.html"),
                       app::WebPage::at(folder.write("pathscope.html", kBarePage)));
    folder.write("link.txt", "#scene=" + valueOf(project.packView(10'000'000)).text);
    for (const char* name : {"saved.json", "saved.html", "link.txt"}) {
        INFO(name);
        ui.window().openBuiltIn("jps");
        ui.window().openFile(folder.path(name));
        ui.settle();
        REQUIRE(ui.bench().scene().recording);
        CHECK(traceText(*ui.bench().scene().recording) == events);
        CHECK(ui.bench().scene().breakpoints == breakpoints);
        CHECK(ui.cursor() == 3);
        CHECK(ui.window().ui().showsSession());
        CHECK(ui.view().frameBudget == 0.25);
        CHECK(ui.bench().searches().listing()->rows == listed);
    }

    const app::SavedWork small = valueOf(project.packView(20'000));
    CHECK(small.leavesSearchesOut);
    ui.window().openSource({.text = "#scene=" + small.text});
    ui.settle();
    CHECK(traceText(*ui.bench().scene().recording) == events);
    CHECK_CONTAINS(ui.view().message, "other searches were left out");
}

TEST_CASE("convert makes a link and a page that every command reads") {
    const ScratchFolder folder;
    const std::string level = folder.write("level 1.txt", "S.#G\n....");
    const std::string page = folder.write("my page.html", kBarePage);
    const std::string link =
        runProgram({"convert", level, "link", "--page", page}, "--moves 4").out;
    CHECK_CONTAINS(link, "/my%20page.html#scene=");
    CHECK(runProgram({"convert", level, folder.path("out.html"), "--page", page}, "--moves 4")
              .status == 0);
    for (const std::string& file : {folder.write("link.txt", link), folder.path("out.html")})
        CHECK(runProgram({"solve", file, "--json"}).json()["cost"] == 50);
    CHECK_CONTAINS(runProgram({"convert", level, folder.path("b.html"), "--page", level}).errors,
                   "not pathscope's web page");
}

TEST_CASE("a link holds only a scene or a trace, never a level that names other files") {
    app::Reading reading;
    const std::string packed = valueOf(app::packText(
        "{\"pathscope_shared\":1,\"search\":0}\n<map><tileset source=\"a.tsx\"/></map>"));
    CHECK_FALSE(app::unpackShared(packed, reading));
    CHECK(reading.files.empty());
    CHECK(app::encodeBase64Url("\xFB\xFF\x01\x80") == "-_8BgA");
}

TEST_CASE("of several dropped files, the level is opened") {
    const std::vector<FilePath> files = {"tiles.png", "tiles.tsx", "cave.TMX", "notes.txt"};
    CHECK(app::mainFileOf(files) == files[2]);
}

TEST_CASE("a file that is read in the background opens later, unless another takes its place") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().project().loader().patience = {};
    ui.window().openFile(folder.write("first.txt", "S.G"));
    ui.window().openFile(folder.write("second.txt", "S..G"));
    while (ui.window().isLoading()) ui.frames(1);
    ui.frames(3);
    CHECK(ui.bench().scene().name == "second.txt");
}

TEST_SUITE_END();

} // namespace pathscope::test
