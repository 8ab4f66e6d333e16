#include "app/formats/traces/trace_stream.hpp"
#include "support/testing.hpp"
#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("formats");

namespace {

/// Each search first walls up the next cell of the lower row, and opens the one before it.
std::string traceWithEdits(int searches) {
    std::string text;
    for (int number = 0; number < searches; ++number)
        text += concat(R"({"pathscope_trace":2,"start":[0,0],"goal":[1,0],"frame":)", number,
                       number == 0 ? R"(,"map":["........","........"])" : "", R"(,"edits":[[)",
                       (number + 7) % 8, ",1,1],[", number % 8, ",1,0]]}\n",
                       R"({"path":[[0,0],[1,0]],"expanded":1})", '\n');
    return text;
}

app::TraceInput inputOf(const std::string& text) {
    return {{}, std::make_shared<std::string>(text)};
}

} // namespace

TEST_CASE("searches that each edit the map share one base, and each gets its own map back") {
    const app::TraceInput input = inputOf(traceWithEdits(40));
    SearchStore store;
    Progress progress;
    std::vector<SharedRecording> searches;
    REQUIRE(app::readIntoStore(input, store, progress, [&](const SearchStore::Audited& audited) {
        searches.push_back(audited.search);
        return Result<void>();
    }));
    REQUIRE(searches.size() == 40);
    const SessionProfile profile = store.profile(1);
    EditedMaps maps;
    std::set<const Grid*> copies;
    const SharedRecording held = maps.apply(searches[3]);
    for (std::size_t number = 0; number < searches.size(); ++number) {
        std::string rows = "........\n........";
        rows[9 + number % 8] = '#';
        const Grid wanted = sceneOf(rows).grid;
        const SearchRow& row = profile.rows[number];
        CHECK(searches[number]->grid == searches[0]->grid);
        CHECK(&profile.maps.baseOf(row.map) == searches[0]->grid.get());
        CHECK(profile.maps.gridAt(row.map) == wanted);
        CHECK(*maps.apply(valueOf(app::TraceStream(input).load(profile, number, progress)))->grid ==
              wanted);
        CHECK((row.waste == Cause::RepeatedQuery) == (number >= 8));
    }
    for (const SharedRecording& search : searches) copies.insert(maps.apply(search)->grid.get());
    CHECK(copies.size() == 1);
    CHECK(*held->grid == sceneOf("........\n...#....").grid);
}

TEST_SUITE_END();

} // namespace pathscope::test
