#include "app/formats/document.hpp"
#include "app/formats/pictures/picture.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

std::string asCsv(const std::string& file, std::string_view flags = "") {
    const ScratchFolder folder;
    const Outcome outcome = runProgram({"convert", file, folder.path("out.csv")}, flags);
    return outcome.status == 0 ? folder.read("out.csv") : outcome.errors;
}

std::string refusalOf(std::string_view bytes) {
    app::Reading reading;
    return errorOf(app::readDocument(bytes, {}, {}, reading));
}

} // namespace

TEST_CASE(
    "a Tiled map's walls come from the layer asked for, its properties or its collision layer") {
    CHECK(asCsv(testData("levels/groups.tmx")) == "1,0,1\n0,3,0\n");
    CHECK(asCsv(testData("levels/groups.tmx"), "--layer floor") == "0,0,0\n0,0,0\n");
    CHECK(asCsv(testData("levels/properties.json")) == "1,0,1\n0,1,2.5\n");
    CHECK_CONTAINS(asCsv(testData("levels/groups.tmx"), "--layer Roof"),
                   R"(from "Floor", "Logic/Collision")");
    CHECK(runProgram({"solve", testData("levels/groups.tmx")},
                     "--start -3,-2 --goal -2,-1 --corner-cutting always --json")
              .json()["cost"] == 42);
}

TEST_CASE("an LDtk project asks for its level and layer where there are several") {
    const std::string file = testData("levels/world.ldtk");
    CHECK_CONTAINS(asCsv(file), R"(--level from "Cave", "Town")");
    CHECK_CONTAINS(asCsv(file, "--level cave"), R"(--layer from "Water", "Lava")");
    CHECK(asCsv(file, "--level Cave --layer Lava") == "1,0\n");
    CHECK(asCsv(file, "--level Town") == "0,0\n");
}

TEST_CASE("an image's dark pixels are walls, and its grays may be terrain") {
    const ScratchFolder folder;
    app::Picture picture{4, 1, {}};
    for (const int gray : {0, 32, 255, 255})
        picture.rgb.insert(picture.rgb.end(), 3, static_cast<std::uint8_t>(gray));
    const std::string file = folder.write("map.png", valueOf(app::encodePng(picture)));
    CHECK(asCsv(file) == "0,0,1,1\n");
    CHECK(asCsv(file, "--gray-cost 9") == "0,9,1,1\n");
    CHECK(asCsv(file, "--pixels-per-cell 2") == "0,1\n");

    // The same data under a header that declares far less.
    std::string shrunk = valueOf(app::encodePng({200, 200, std::vector<std::uint8_t>(120'000)}));
    shrunk[19] = shrunk[23] = 1;
    CHECK_CONTAINS(refusalOf(shrunk), "larger than its declared size");
}

TEST_CASE("files past a limit, or not as they declare, are refused by cause") {
    const auto tmx = [](std::string_view size, std::string_view data) {
        return concat("<map ", size, "><layer name='a' ", size, '>', data, "</layer></map>");
    };
    CHECK_CONTAINS(refusalOf(tmx("width='99999' height='99999'", "")), "limit of 8192");
    CHECK_CONTAINS(refusalOf(tmx("width='2' height='2'", "<data encoding='csv'>1,0,1</data>")),
                   "3 tiles where 2x2");
    CHECK_CONTAINS(
        refusalOf(tmx("width='1' height='1'",
                      "<data encoding='base64' compression='zlib'>eJxjYGAAAgAACAAB</data>")),
        "the compressed data");
    CHECK_CONTAINS(refusalOf(tmx("", "<data><chunk x='-9000' y='0' width='1' height='1'/><chunk "
                                     "x='0' y='0' width='1' height='1'/></data>")),
                   "limit of 8192");
    CHECK_CONTAINS(refusalOf(R"({"layers":[{"name":"Walls","type":"tiles"}]})"),
                   "\"tiles\" is not tilelayer");
    CHECK_CONTAINS(refusalOf("<map orientation='round'/>"), "\"round\"");
    CHECK_CONTAINS(refusalOf("<map>\n<layer>\n</map>"), "line 3: this is not valid XML");
    CHECK_CONTAINS(refusalOf("{\"layers\":" + std::string(100, '[')), "limit of 64");
    CHECK_CONTAINS(refusalOf("{\"layers\":\n[,]}"), "line 2");
}

TEST_CASE("a blocked or outside endpoint is told which turn of the map would mend it") {
    const ScratchFolder folder;
    const std::string file = folder.write("map.txt", "000\n111");
    CHECK_CONTAINS(runProgram({"solve", file}, "--start 0,0 --goal 2,0").out, "--flip-y");
    CHECK_CONTAINS(runProgram({"solve", file}, "--start 1,0 --goal 1,2").errors, "--transpose");
    CHECK(runProgram({"solve", file}, "--start 1,0 --goal 1,2 --transpose").status == 0);
}

TEST_SUITE_END();

} // namespace pathscope::test
