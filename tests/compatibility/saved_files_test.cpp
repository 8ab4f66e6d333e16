#include "app/formats/traces/trace_reader.hpp"
#include "compatibility/release_files.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("compatibility");

namespace {

/// Checks that every value in `released` is at the same place in `current`, which may have more.
void checkKeepsValues(const Json& released, const Json& current) {
    const Json releasedValues = released.flatten();
    const Json currentValues = current.flatten();
    for (const auto& item : releasedValues.items()) {
        INFO(item.key());
        const Json value = currentValues.value(item.key(), Json());
        // The writer rounds times.
        if (item.key() == "/seconds" && value.is_number())
            CHECK(value.get<double>() == Approx(item.value().get<double>()).scale(0));
        else if (!item.key().starts_with("/pathscope_"))
            CHECK(value == item.value());
    }
}

/// Opens a file, saves it again, and checks the result against the released file `saved`.
void checkOpensAs(const ReleaseFiles& files, const std::string& name, const std::string& saved) {
    INFO(name);
    const Outcome converted = runProgram({"convert", name, "again-" + saved});
    REQUIRE_MESSAGE(converted.status == 0, converted.errors);
    Json released = Json::parse(files.read(saved));
    // A scene is named after the file that it was opened from.
    released.erase("name");
    checkKeepsValues(released, Json::parse(files.read("again-" + saved)));
}

/// What a header means where it leaves a key out.
Json withDefaults(const Json& header) {
    Json all = Json::parse(R"({"name":"","origin":"top-left","offset":[0,0],"algorithm":"astar",
        "agent_size":1,"weight":1,"stop":"expanded"})");
    all.update(header);
    return all;
}

void checkTraceOpensWhole(const ReleaseFiles& files, const std::string& name) {
    INFO(name);
    const auto trace = valueOf(app::readTrace(files.read(name)));
    CHECK(trace.notes().empty());
    std::string text;
    for (const SharedRecording& search : trace.searches()) text += traceText(*search);
    files.write("again.jsonl", text);

    std::vector<Json> released = files.readJsonLines(name);
    std::vector<Json> current = files.readJsonLines("again.jsonl");
    REQUIRE(current.size() == released.size());
    const auto gridOf = [](const Json& header) {
        return valueOf(readTextMap(header["map"].dump())).grid;
    };
    // A header without a map has the one before it, and its edits are kept.
    Grid grid;
    for (std::size_t line = 0; line < released.size(); ++line) {
        INFO("line ", line + 1);
        if (released[line].contains("map")) grid = gridOf(released[line]);
        for (const Json& edit : released[line].value("edits", Json()))
            grid.set({edit[0].get<int>(), edit[1].get<int>()},
                     *Terrain::withCost(edit[2].get<double>()));
        if (current[line].contains("map")) CHECK(gridOf(current[line]) == grid);
        if (current[line].contains("pathscope_trace")) current[line] = withDefaults(current[line]);
        released[line].erase("map");
        released[line].erase("edits");
        checkKeepsValues(released[line], current[line]);
    }
}

} // namespace

TEST_CASE("what release 0.1.0 saved opens whole") {
    const ReleaseFiles files;
    for (const char* name : {"formula.scene.json", "landmarks.scene.json"})
        checkOpensAs(files, name, name);
    for (const char* name : {"solve.jsonl", "solve-jps.jsonl", "solve-options.jsonl",
                             "recorder-cpp.jsonl", "recorder-cs.jsonl", "recorder-js.jsonl"})
        checkTraceOpensWhole(files, name);
}

TEST_CASE("what release 57d3966 saved opens whole") {
    const ReleaseFiles files("57d3966");
    for (const char* name :
         {"hexes.scene.json", "units.scene.json", "roads.scene.json", "roads.graph.json"})
        checkOpensAs(files, name, name);
    checkOpensAs(files, "hexes.link", "hexes.scene.json");
    checkOpensAs(files, "roads.html", "roads.scene.json");
    for (const char* name : {"solve-hexes.jsonl", "solve-roads.jsonl", "recorder-cs.jsonl",
                             "recorder-js.jsonl", "recorder-py.jsonl"})
        checkTraceOpensWhole(files, name);
}

TEST_SUITE_END();

} // namespace pathscope::test
