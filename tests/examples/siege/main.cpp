// A game without graphics that records its paths and positions. It has wrong answers, each error of
// an agent and most of the wastes that `pathscope profile` finds.

#include "examples/siege/game.hpp"

#include <charconv>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace siege {

namespace {

constexpr std::string_view kUsage = R"(Usage: pathscope_siege TRACE.jsonl [options]
  --frames N     How long to play (1800, which is half a minute)
  --units N      How many take part (48, and at least 19)
  --seed N       Which game to play (1)
  --fixed        Play without the faults
)";

struct Arguments {
    std::string trace;
    int frames = kFramesInDay;
    int units = 48;
    int seed = 1;
    bool isFixed = false;
};

bool readCount(std::string_view text, int& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc{} && end == text.data() + text.size() && count >= 0;
}

std::optional<Arguments> parseArguments(std::span<char*> words) {
    Arguments arguments;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const auto takeCount = [&](int& count) {
            ++i;
            return i < words.size() && readCount(words[i], count);
        };
        if (word == "--frames") {
            if (!takeCount(arguments.frames)) return {};
        } else if (word == "--units") {
            if (!takeCount(arguments.units) || arguments.units < Game::kFewestUnits) return {};
        } else if (word == "--seed") {
            if (!takeCount(arguments.seed)) return {};
        } else if (word == "--fixed") {
            arguments.isFixed = true;
        } else if (arguments.trace.empty() && !word.starts_with('-')) {
            arguments.trace = word;
        } else {
            return {};
        }
    }
    return arguments.trace.empty() ? std::nullopt : std::optional(arguments);
}

/// Returns whether the trace was written.
bool play(const Arguments& arguments) {
    pathscope::Recorder recorder({.summary = true, .backgroundThread = true});
    if (!recorder.streamTo(arguments.trace.c_str())) return false;
    Game game(recorder, arguments.units, arguments.seed, arguments.isFixed);
    for (int frame = 0; frame < arguments.frames; ++frame) {
        game.playFrame(frame);
        // A real game waits for the screen, which gives the writer time. This one would outrun it.
        if (frame % 60 == 59) recorder.flush();
    }
    return recorder.flush();
}

} // namespace

} // namespace siege

int main(int argc, char** argv) {
    const auto arguments = siege::parseArguments({argv, static_cast<std::size_t>(argc)});
    if (!arguments) {
        std::cerr << siege::kUsage;
        return 2;
    }
    if (siege::play(*arguments)) return 0;
    std::cerr << "pathscope_siege: cannot write " << arguments->trace << '\n';
    return 1;
}
