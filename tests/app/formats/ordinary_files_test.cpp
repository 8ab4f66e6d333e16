#include "app/formats/text_decoder.hpp"
#include "support/program.hpp"
#include <cmath>
#include <string>
#include <string_view>

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

std::string utf16Bytes(std::u16string_view text, bool isBigEndian) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + std::u16string(text)) {
        bytes += static_cast<char>(isBigEndian ? unit / 256 : unit % 256);
        bytes += static_cast<char>(isBigEndian ? unit % 256 : unit / 256);
    }
    return bytes;
}

std::string asciiInUtf16(std::string_view text) {
    return utf16Bytes(std::u16string(text.begin(), text.end()), false);
}

constexpr std::string_view kShortTrace =
    R"({"pathscope_trace":2,"start":[0,0],"goal":[1,0],"map":["..",".."],"frame":1})"
    "\n"
    R"({"path":[[0,0],[1,0]],"expanded":1,"seconds":0.000123456789})"
    "\n";

} // namespace

TEST_CASE("UTF-16 is decoded wherever its pieces end") {
    const std::u16string text =
        u"a\u00E9\u4E2D\U0001F600" + std::u16string{char16_t{0xD83D}} + u"z";
    for (const bool isBigEndian : {false, true}) {
        const std::string bytes = utf16Bytes(text, isBigEndian);
        for (std::size_t cut = 2; cut <= bytes.size(); ++cut) {
            app::TextDecoder decoder;
            std::string decoded(decoder.decode(std::string_view(bytes).substr(0, cut)));
            decoded += decoder.decode(std::string_view(bytes).substr(cut));
            CHECK(decoded == "\xEF\xBB\xBF"
                             "a\xC3\xA9\xE4\xB8\xAD\xF0\x9F\x98\x80\xEF\xBF\xBDz");
        }
    }
}

TEST_CASE("what PowerShell writes is read as a trace, a map, a scenario and a tileset") {
    CHECK(runProgram({"audit", testData("cases/files/powershell.log")}).status == 0);
    const ScratchFolder folder;
    const auto costOf = [&](std::string_view name, std::string_view text, std::string_view flags) {
        return runProgram({"solve", folder.write(name, asciiInUtf16(text)), "--json"}, flags)
            .json()["cost"];
    };
    CHECK(costOf("a.txt", "S#G\r\n...\r\n", "") == 40);
    CHECK(costOf("a.scen", "version 1\r\n0 a.txt 3 2 0 0 2 0 4\r\n", "") == 4);
    folder.write("a.tsx", asciiInUtf16(R"(<tileset><tile id="0" type="wall"/></tileset>)"));
    CHECK(
        costOf("a.tmx",
               R"(<map width="3" height="2"><tileset firstgid="1" source="a.tsx"/><layer name="a">)"
               R"(<data encoding="csv">2,1,2,2,2,2</data></layer></map>)",
               "--start 0,0 --goal 2,0") == 40);
}

TEST_CASE("a file that cannot be read is refused for what it is") {
    const ScratchFolder folder;
    const auto refusal = [&](const char* command, std::string_view bytes) {
        const Outcome outcome = runProgram({command, folder.write("input", bytes)});
        CHECK(outcome.status == 2);
        return outcome.errors;
    };
    CHECK_CONTAINS(refusal("solve", "%PDF-1.4\n1 0 obj\n"), "a PDF");
    CHECK_CONTAINS(refusal("solve", std::string_view("RIFF\0\0", 6)), "binary data");

    folder.write("trace", kShortTrace);
    folder.write("map", "S.G\n");
    REQUIRE(folder.run("gzip -n trace map").status == 0);
    CHECK_CONTAINS(refusal("solve", folder.read("map.gz")), "unpack it first");
    for (const char* command : {"solve", "audit"}) {
        CHECK_CONTAINS(refusal(command, folder.read("trace.gz").substr(0, 20)), "cut short");
        CHECK_CONTAINS(refusal(command, kShortTrace.substr(0, 50)), "half written");
    }

    std::string words;
    for (int index = 0; index < 5000; ++index)
        words += concat('w', index, index % 100 == 99 ? '\n' : ',');
    CHECK_CONTAINS(refusal("solve", words), "limit of 4,096 different tile names");
}

TEST_CASE("JSON opens under a comment, and in a Markdown code block") {
    const ScratchFolder folder;
    const std::string graph =
        R"({"pathscope_graph":1,"nodes":[{"id":"a","at":[0,0]},{"id":"b","at":[3,4]}],"edges":[["a","b"]]})";
    for (const std::string& text : {"// exported\n" + graph, concat("```json\n", graph, "\n```\n")})
        CHECK(runProgram({"solve", folder.write("a.json", text)}, "--start a --goal b --json")
                  .json()["cost"] == 5);
}

TEST_CASE("a table whose cells are all quoted keeps its tile names") {
    const ScratchFolder folder;
    const std::string file = folder.write("a.csv", "\"-1\",\"15\"\n\"-1\",\"-1\"\n");
    CHECK(runProgram({"convert", file, "-"}, "--tile=-1=1 --tile 15=wall").out == ".#\n..\n");
}

TEST_CASE("commas among packed cells are tiles") {
    const ScratchFolder folder;
    const auto costOf = [&](std::string_view map) {
        return runProgram({"solve", folder.write("map.txt", map), "--json"}, "--tile ,=3 --moves 4")
            .json()["cost"];
    };
    CHECK(costOf("S,..G\n#####\n") == 60);
    CHECK(costOf(",S#G,\n,....\n") == 40);
    CHECK(costOf("S,#.G\n,,,,,\n") == 140);
    CHECK_CONTAINS(runProgram({"solve", folder.write("map.txt", "S,..G\n#####\n")}).errors,
                   "has no cost");
}

TEST_CASE("Tiled's tiles and objects lie where Tiled draws them") {
    const std::string rows = runProgram({"convert", testData("levels/render-size.tmx"), "-"}).out;
    CHECK(std::ranges::count(rows, '#') == 1);
    CHECK(rows.find('#') == 5 * 9 + 2);
    const Json path =
        runProgram({"solve", testData("levels/odd-hex-side.tmx"), "--json"}, "--tile mark=1")
            .json()["path"];
    CHECK(path[0] == Json::parse("[1,50]"));
}

TEST_CASE("Perfetto's slices never overlap, however their times are rounded") {
    const ScratchFolder folder;
    std::string trace;
    for (int search = 0; search < 50; ++search) trace += kShortTrace;
    runProgram(
        {"profile", folder.write("a.jsonl", trace), "--chrome-trace", folder.path("a.json")});
    const Json exported = Json::parse(folder.read("a.json"));
    double end = 0;
    int slices = 0;
    for (const Json& event : exported["traceEvents"]) {
        if (event["ph"] != "X") continue;
        const double begin = 1000 * event["ts"].get<double>();
        CHECK(std::floor(begin) >= end);
        end = std::round(begin) + std::round(1000 * event["dur"].get<double>());
        ++slices;
    }
    CHECK(slices == 50);
}

TEST_SUITE_END();

} // namespace pathscope::test
