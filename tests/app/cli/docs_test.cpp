#include "support/program.hpp"

namespace pathscope::test {

TEST_CASE("the docs show what their commands print" * doctest::test_suite("cli")) {
    const Outcome compared =
        ScratchFolder().run(concat("python3 ", shellWord(sourceFile("tests/docs/outputs.py")), ' ',
                                   shellWord(PATHSCOPE_PROGRAM)));
    CHECK_MESSAGE(compared.status == 0, compared.out, compared.errors,
                  "To update them: python3 tests/docs/outputs.py build/pathscope --refresh");
}

} // namespace pathscope::test
