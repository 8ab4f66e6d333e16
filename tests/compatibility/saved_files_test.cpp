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
        // The writer rounds times, and leaves out a name that is empty.
        if (item.key() == "/seconds" && value.is_number())
            CHECK(value.get<double>() == Approx(item.value().get<double>()).scale(0));
        else if (item.key() != "/name" || !item.value().get<std::string>().empty())
            CHECK(value == item.value());
    }
}

/// Reads the map of a trace's header as text, whether its rows are strings or arrays of numbers.
Grid gridOfHeader(const Json& header) { return valueOf(readTextMap(header["map"].dump())).grid; }

} // namespace

TEST_CASE("a released scene keeps every value when it is opened and saved again") {
    const ReleaseFiles files;
    for (const std::string name : {"formula.scene.json", "landmarks.scene.json"}) {
        INFO(name);
        const Outcome converted = runProgram({"convert", name, "again-" + name});
        CHECK(converted.status == 0);
        CHECK(converted.errors.empty());
        checkKeepsValues(Json::parse(files.read(name)), Json::parse(files.read("again-" + name)));
    }
}

TEST_CASE("a released trace keeps every value when it is opened and written again") {
    const ReleaseFiles files;
    for (const std::string name :
         {"solve.jsonl", "solve-jps.jsonl", "solve-options.jsonl", "recorder-cpp.jsonl",
          "recorder-cs.jsonl", "recorder-js.jsonl"}) {
        INFO(name);
        const auto trace = valueOf(app::readTrace(files.read(name)));
        CHECK(trace.notes().empty());
        std::string text;
        for (const SharedRecording& search : trace.searches()) text += traceText(*search);
        files.write("again.jsonl", text);

        std::vector<Json> released = files.readJsonLines(name);
        const std::vector<Json> current = files.readJsonLines("again.jsonl");
        REQUIRE(current.size() == released.size());
        Grid grid;
        for (std::size_t line = 0; line < released.size(); ++line) {
            INFO("line ", line + 1);
            // A header without a map uses the map of the search before it.
            if (released[line].contains("map")) grid = gridOfHeader(released[line]);
            if (released[line].contains("pathscope_trace"))
                CHECK(gridOfHeader(current[line]) == grid);
            released[line].erase("map");
            checkKeepsValues(released[line], current[line]);
        }
    }
}

TEST_SUITE_END();

} // namespace pathscope::test
