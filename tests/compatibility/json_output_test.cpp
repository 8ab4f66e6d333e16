#include "compatibility/release_files.hpp"

#include <set>
#include <utility>

namespace pathscope::test {

namespace {

/// Lists each key with the type of its value, such as ".findings[].step: number".
std::set<std::string> keysAndTypesOf(const Json& json) {
    std::set<std::string> keys;
    for (std::vector pending{std::pair(std::string(), &json)}; !pending.empty();) {
        const auto [key, value] = std::move(pending.back());
        pending.pop_back();
        keys.insert(concat(key, ": ", value->type_name()));
        if (!value->is_structured()) continue;
        // The window's controls are listed by their labels, which are free to change.
        const bool isList = value->is_array() || key == ".interface.controls";
        for (const auto& item : value->items())
            pending.emplace_back(isList ? key + "[]" : concat(key, '.', item.key()), &item.value());
    }
    return keys;
}

/// Checks one line of outputs.jsonl against what the same command does today.
void checkKeepsOutput(const Json& record, const Outcome& outcome) {
    INFO(record["command"].get<std::string>());
    const Json& released = record["output"];
    const Json current = outcome.json();
    CHECK(record["exit_status"] == outcome.status);
    const std::set<std::string> keys = keysAndTypesOf(current);
    for (const std::string& key : keysAndTypesOf(released))
        CHECK_MESSAGE(keys.contains(key), "lost ", key);
    // These say what was read and whether there is a path. The rest may improve.
    for (const char* key :
         {"status", "optimal_cost", "start", "goal", "walls", "width", "height", "offset"})
        if (released.contains(key))
            CHECK_MESSAGE(current.value(key, Json()) == released[key], std::string(key));
}

bool opensWindow(const std::string& command) { return contains(command, "--frames"); }

} // namespace

TEST_CASE("the JSON of every command keeps its released keys and types" *
          doctest::test_suite("compatibility")) {
    const ReleaseFiles files;
    for (const Json& record : files.readJsonLines("outputs.jsonl"))
        if (const std::string command = record["command"]; !opensWindow(command))
            checkKeepsOutput(record, runProgram({}, command + " --json"));
}

TEST_CASE("the JSON of the window keeps its released keys and types" *
          doctest::test_suite("window")) {
    const ReleaseFiles files;
    for (const Json& record : files.readJsonLines("outputs.jsonl"))
        if (const std::string command = record["command"]; opensWindow(command))
            checkKeepsOutput(
                record, files.run(concat("XDG_STATE_HOME=$PWD timeout 120 ",
                                         shellWord(PATHSCOPE_PROGRAM), ' ', command, " --json")));
}

} // namespace pathscope::test
