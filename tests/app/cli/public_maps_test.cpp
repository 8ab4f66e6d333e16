#include "app/formats/document.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("public-data");

TEST_CASE("den520d is crossed at its published cost" * doctest::skip(!hasPublicData())) {
    const Json result = runProgram({"solve", publicData("movingai/den520d.map")},
                                   "--start 244,2 --goal 18,204 --preset movingai --json")
                            .json();
    CHECK(formatNumber(result["cost"]) == "355.362");
}

TEST_CASE("the published lengths are matched, on a sample of each scenario" *
          doctest::skip(!hasPublicData())) {
    for (const auto& file : std::filesystem::directory_iterator(publicData("movingai"))) {
        if (file.path().extension() != ".scen") continue;
        INFO(file.path().string());
        CHECK(
            runProgram({"bench", file.path().string()}, "--every 97 --json").json()["mismatches"] ==
            0);
    }
}

TEST_CASE("every search that promises the shortest path matches the published lengths" *
          doctest::skip(!hasPublicData())) {
    for (const char* map : {"arena", "den520d", "lak203d"})
        for (const char* flags : {"--algorithm dijkstra", "--algorithm bidirectional",
                                  "--algorithm jps", "--landmarks 4", "--heuristic perfect"}) {
            INFO(map, " ", flags);
            CHECK(runProgram({"bench", publicData(concat("movingai/", map, ".map.scen"))},
                             concat(flags, " --every 23 --json"))
                      .json()["mismatches"] == 0);
        }
}

TEST_CASE("tuning den520d saves nine tenths of the expansions" * doctest::skip(!hasPublicData())) {
    const Json tuned = runProgram({"tune", publicData("movingai/den520d.map.scen")},
                                  "--max-excess 5 --every 8 --json")
                           .json();
    CHECK(tuned["front"][0]["expanded"].get<int>() * 10 <= tuned["current"]["expanded"]);
    CHECK(tuned["best"]["excess"]["max"] <= 5);
}

TEST_CASE("every editor's map loads or is refused for a stated reason" *
          doctest::skip(!hasPublicData())) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(publicData(""))) {
        const FilePath& path = file.path();
        if (path.extension() != ".tmx" && path.extension() != ".ldtk" &&
            path.filename() != "map.json")
            continue;
        const auto document = app::loadDocument(path, {});
        const std::string error = errorOf(document);
        CHECK_MESSAGE((document || contains(error, "orientation is") ||
                       contains(error, "--layer from") || contains(error, "no tile layer")),
                      error);
        if (document && path.extension() == ".json")
            CHECK(document->scene.grid ==
                  valueOf(app::loadDocument(path.parent_path() / "map.tmx", {})).scene.grid);
    }
}

TEST_CASE("the encodings of one Tiled map give one grid" * doctest::skip(!hasPublicData())) {
    const auto textOf = [](const char* name) {
        return runProgram(
                   {"convert", publicData(concat("tiled/rs-tiled/tiled_", name, ".tmx")), "-"})
            .out;
    };
    CHECK(std::ranges::count(textOf("csv"), '#') == 161);
    for (const char* name :
         {"base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"})
        CHECK(textOf(name) == textOf("csv"));
}

TEST_SUITE_END();

} // namespace pathscope::test
