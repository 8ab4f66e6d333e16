#include "app/formats/base64.hpp"
#include "app/formats/sharing/shared_scene.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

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
    const std::size_t searches = ui.bench().searches().items().size();
    ui.window().project().exportPage(folder.path("pathscope.html"), ui.window().page);
    CHECK(folder.read("pathscope.html") == kBarePage);
    ui.window().project().exportPage(folder.path("report.html"), ui.window().page);
    CHECK(folder.read("report.html").ends_with("</script><p>rest"));

    ui.window().openBuiltIn("jps");
    ui.window().openFile(folder.path("report.html"));
    CHECK(ui.bench().scene().recording != nullptr);
    CHECK(ui.bench().searches().items().size() == searches);
    CHECK(ui.window().project().scenePath().empty());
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
    const std::string packed =
        valueOf(app::packTrace("<map><tileset source=\"a.tsx\"/></map>", 0, sceneOf("SG"), {}));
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
