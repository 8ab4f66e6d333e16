#include "pathscope/base/detail/read_number.hpp"

#include "support/testing.hpp"

#include <random>

namespace pathscope::test {

TEST_SUITE("grid") {
    TEST_CASE("the stand-in for std::from_chars reads a decimal as far as it goes") {
        struct Example {
            std::string_view text;
            std::ptrdiff_t length;
            double value;
        };
        for (const auto& [text, length, expected] : {Example{"14.5,", 4, 14.5},
                                                     {"-.25e+2x", 7, -25},
                                                     {"3.", 2, 3},
                                                     {"7e", 1, 7},
                                                     {"7e-", 1, 7},
                                                     {"0x10", 1, 0},
                                                     {"1E-3", 4, 0.001},
                                                     {"0e99999999999", 13, 0}}) {
            double value = -1;
            const auto read = readDecimal(text.data(), text.data() + text.size(), value);
            CHECK(read.ptr - text.data() == length);
            CHECK(value == expected);
        }
        for (const std::string_view text : {"", "-", ".", "e5", "+1", "1e999", "1e-999"}) {
            double value = 0;
            CHECK(readDecimal(text.data(), text.data() + text.size(), value).ec != std::errc{});
        }
    }

    TEST_CASE("the stand-in for std::from_chars reads back every digit") {
        std::mt19937_64 random(1);
        for (int round = 0; round < 1000; ++round) {
            const double number =
                static_cast<double>(random()) / static_cast<double>(random() | 1U);
            const std::string text = formatDigits(number, 17);
            double value = 0;
            readDecimal(text.data(), text.data() + text.size(), value);
            CHECK(value == number);
        }
    }
}

} // namespace pathscope::test
