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

TEST_SUITE_END();

} // namespace pathscope::test
