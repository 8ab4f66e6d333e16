#include "support/program.hpp"

#include <filesystem>
#include <map>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

namespace fs = std::filesystem;

using FolderContents = std::map<std::string, std::string>;

FolderContents contentsOf(const ScratchFolder& folder) {
    FolderContents contents;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
        contents[entry.path().string()] =
            entry.is_regular_file() ? valueOf(app::readFile(entry.path())) : "";
    return contents;
}

/// A word that begins with @ names a file in the folder.
Outcome runInFolder(const ScratchFolder& folder, std::string_view line) {
    std::vector<std::string> words;
    for (const std::string_view word : split(line, " "))
        words.push_back(word.starts_with('@') ? folder.path(word.substr(1)) : std::string(word));
    return runProgram(words);
}

void checkRefused(const ScratchFolder& folder, std::string_view line, const std::string& cause) {
    CAPTURE(std::string(line));
    const FolderContents before = contentsOf(folder);
    const Outcome outcome = runInFolder(folder, line);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_CONTAINS(outcome.errors, cause);
    CHECK(contentsOf(folder) == before);
}

} // namespace

TEST_CASE("no command overwrites its input, by any name") {
    const ScratchFolder folder;
    const std::string level = folder.write("level.hpp", "S...\n.##.\n...G\n");
    fs::create_directory(folder.path("sub"));
    fs::create_symlink("level.hpp", folder.path("soft.hpp"));
    fs::create_hard_link(level, folder.path("hard.hpp"));
    for (const char* command :
         {"solve @level.hpp --trace", "solve @level.hpp --posthoc", "bench @level.hpp --csv",
          "tune @level.hpp --code", "convert @level.hpp", "@level.hpp --screenshot",
          "@level.hpp --gif", "@level.hpp --follow --screenshot"})
        for (const char* name : {"level.hpp", "sub/../level.hpp", "soft.hpp", "hard.hpp"})
            checkRefused(folder, concat(command, " @", name), "overwrite the input " + level);
}

TEST_CASE("no command overwrites a file that its input refers to") {
    const ScratchFolder folder;
    for (const char* name : {"a.map", "b.map"})
        folder.write(name, "type octile\nheight 1\nwidth 3\nmap\n...\n");
    folder.write("q.scen", "version 1\n0 a.map 3 1 0 0 2 0 2\n0 b.map 3 1 0 0 2 0 2\n");
    folder.write("tiles.png", "a picture");
    folder.write("tiles.tsx", R"(<tileset><image source="tiles.png"/></tileset>)");
    folder.write(
        "level.tmx",
        R"(<map width="3" height="1"><tileset firstgid="1" source="tiles.tsx"/><layer name="Walls"><data encoding="csv">0,0,0</data></layer></map>)");
    folder.write(
        "cave.json",
        R"({"layerInstances":[{"__type":"IntGrid","__cWid":2,"__cHei":1,"intGridCsv":[0,0]}]})");
    folder.write("world.ldtk",
                 R"({"levels":[{"identifier":"Cave","externalRelPath":"cave.json"}]})");
    for (const char* line :
         {"solve @q.scen --trace @a.map", "solve @q.scen --trace @b.map",
          "bench @q.scen --csv @b.map", "bench @q.scen --csv @q.scen",
          "bench @a.map @level.tmx --csv @tiles.tsx", "convert @level.tmx @tiles.png",
          "convert @level.tmx @tiles.png --layer Walls", "@level.tmx --screenshot @tiles.png",
          "convert @world.ldtk @cave.json"})
        checkRefused(folder, line, "overwrite the input");
}

TEST_CASE("two outputs cannot be one file") {
    const ScratchFolder folder;
    folder.write("level.txt", "S.G\n");
    fs::create_symlink("out", folder.path("link"));
    for (const char* line : {"solve @level.txt --trace @out --posthoc @./out",
                             "solve @level.txt --trace @link --posthoc @out",
                             "solve @level.txt --trace @p.map --posthoc @p.trace.json",
                             "@level.txt --gif @out --screenshot @out"})
        checkRefused(folder, line, "the same file");
    checkRefused(folder, "solve @level.txt --posthoc @p.map", "must end in .trace.json");
}

TEST_CASE("a side file never replaces a different file") {
    const ScratchFolder folder;
    for (const auto& [line, sideFile] :
         {std::pair("solve @level.txt --posthoc @p.trace.json", "p.map"),
          std::pair("convert @level.txt @h.cs --landmarks 2", "h.landmarks")}) {
        folder.write("level.txt", "S...\n.##.\n...G\n");
        CHECK(runInFolder(folder, line).status == 0);
        CHECK(runInFolder(folder, line).status == 0);
        folder.write("level.txt", "S...\n.#..\n...G\n");
        checkRefused(folder, line, concat(sideFile, ": this file is in the way"));
        fs::remove(folder.path(sideFile));
        CHECK(runInFolder(folder, line).status == 0);
    }

    const std::string trees = "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n";
    folder.write("own.map", trees);
    const std::string line = "solve @own.map --start 0,0 --goal 2,1 --posthoc @own.trace.json";
    CHECK(runInFolder(folder, line).status == 0);
    CHECK(folder.read("own.map") == trees);
    checkRefused(folder, line + " --flip-y", "own.map: this file is in the way");
}

TEST_CASE("a failed write changes nothing") {
    const ScratchFolder folder;
    folder.write("level.txt", "S.G\n");
    folder.write("old.jsonl", "old");
    fs::create_directory(folder.path("folder.cs"));
    checkRefused(folder, "convert @level.txt @folder.cs --landmarks 1", "it is a folder");
    checkRefused(folder, "solve @level.txt --trace @old.jsonl --posthoc @absent/p.json",
                 "no such folder");
    // Every write to this device fails as on a full disk, here after the other files are in place.
    if (!fs::exists("/dev/full")) return;
    fs::create_symlink("/dev/full", folder.path("full.trace.json"));
    checkRefused(folder, "solve @level.txt --trace @old.jsonl --posthoc @full.trace.json",
                 "full.trace.json: cannot write it");
}

TEST_SUITE_END();

} // namespace pathscope::test
