#include "support/program.hpp"

#include <filesystem>
#include <set>
#include <string>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

std::string adapterGame(const char* library) {
    return concat(PATHSCOPE_OBSERVERS, "/pathscope_record_", library);
}

Json profileAdapterGame(const ScratchFolder& folder, const char* library) {
    const Outcome played = folder.run(shellWord(adapterGame(library)) + " game.jsonl");
    REQUIRE_MESSAGE(played.status == 0, played.errors);
    return runProgram({"profile", folder.path("game.jsonl"), "--json"}).json();
}

} // namespace

TEST_CASE("the libtcod adapter follows a door, and shows the monster that is stuck") {
    const Json profile = profileAdapterGame(ScratchFolder(), "libtcod");
    CHECK(profile["searches"] == 7);
    REQUIRE_MESSAGE(profile["errors"].size() == 1, profile.dump());
    CHECK(profile["errors"][0]["cause"] == "stuck");
    CHECK(profile["errors"][0]["agent"] == 2);
}

TEST_CASE("the Detour adapter writes the mesh when it changes, and its paths have no error") {
    const ScratchFolder folder;
    const Json profile = profileAdapterGame(folder, "detour");
    CHECK(profile["searches"] == 40);
    CHECK(profile["errors"] == Json::array());
    // Some paths cross the off-mesh connection, which has an end at x = 26.
    CHECK_CONTAINS(folder.read("game.jsonl"), "],[26,");
    CHECK(folder.run("grep -c '\"graph\"' game.jsonl").out == "2\n");
}

TEST_CASE("C# and GDScript record a game with one call, and the engines' agents with none") {
    for (const char* runtime : {"mono", "godot"}) {
        const Outcome checked = ScratchFolder().run(
            concat("python3 -B ", shellWord(sourceFile("tests/recorders/engines/engines_check.py")),
                   ' ', shellWord(PATHSCOPE_PROGRAM), ' ', runtime));
        CHECK_MESSAGE(checked.out == "passed\n", checked.errors);
    }
}

TEST_CASE("the Godot add-on parses as GDScript 2") {
    const ScratchFolder folder;
    folder.write("parse.js", R"(const parser = new (require("tree-sitter"))();
parser.setLanguage(require("tree-sitter-gdscript"));
for (const file of process.argv.slice(2))
    console.log(parser.parse(require("fs").readFileSync(file, "utf8")).rootNode.hasError ? file : "ok");)");
    const Outcome parsed =
        folder.run(concat("NODE_PATH=", shellWord(sourceFile("build/node_modules")),
                          " node parse.js ", shellWord(sourceFile("src/package/godot")), "/*.gd ",
                          shellWord(sourceFile("src/recorders/pathscope_recorder.gd"))));
    CHECK_MESSAGE(parsed.out == "ok\nok\nok\nok\n", parsed.errors);
}

TEST_CASE("a header's faces are joined, and bad ones are refused") {
    const ScratchFolder folder;
    const auto audit = [&](std::string_view settings, std::string_view height) {
        const std::string trace = folder.write(
            "mesh.jsonl",
            concat(R"({"pathscope_trace":3,"start":0,"goal":1,"graph":{)", settings,
                   R"("faces":[{"polygon":[[0,0],[4,0],[0,4]]},{"polygon":[[4,0,)", height,
                   "],[4,4,", height, "],[0,4,", height, "]]}]}}\n{\"path\":null}\n"));
        return runProgram({"audit", trace});
    };
    CHECK(audit("", "1").status == 0);
    CHECK_CONTAINS(audit(R"("climb":1,)", "1").out, "false-no-path");
    CHECK_CONTAINS(audit(R"("climb":-1,)", "0").errors, "\"climb\" and \"gap\" must be");
    CHECK_CONTAINS(audit(R"("up":"w",)", "0").errors, "\"up\" must be");
    CHECK_CONTAINS(audit("", "null").errors, "face 1 needs");
}

TEST_CASE("every file of the Unity package has a .meta file of its own") {
    // Unity logs an error for one without, in a package that it cannot write to. Any two lines like
    // another's will do, with a new guid.
    std::set<std::string> metas;
    const FilePath root = sourceFile("src/recorders");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        const std::string path = entry.path().string();
        if (path.ends_with(".meta") || path.find("__pycache__") != std::string::npos) continue;
        const auto meta = app::readFile(path + ".meta");
        REQUIRE_MESSAGE(meta, path);
        CHECK_MESSAGE(metas.insert(*meta).second, path);
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
