#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

TEST_CASE("diagnose reports the figures, and flags that mend the search") {
    const std::string map = testData("cases/wall.txt");
    const std::string query = "--preset tutorial-8way --start 0,5 --goal 4,5 --json ";
    const Outcome outcome = runProgram({"diagnose", map}, query + "--through 2,9");
    const Json json = outcome.json();
    CHECK(outcome.status == 1);
    CHECK(json["cost"] == 76);
    CHECK(json["optimal_cost"] == 76);
    CHECK(json["largest_safe_weight"] == 0.7);
    CHECK(json["findings"][0]["kind"] == "wrong-scale");
    CHECK(json["through"]["cost"] == 96);

    const Outcome fixed = runProgram(
        {"diagnose", map}, query + json["findings"][0]["fixes"][0]["flags"].get<std::string>());
    CHECK(fixed.status == 0);
    CHECK(fixed.json()["findings"].empty());
    CHECK(runProgram({"diagnose", map}, query + "--heuristic zero")
              .json()["largest_safe_weight"]
              .is_null());
}

TEST_SUITE_END();

} // namespace pathscope::test
