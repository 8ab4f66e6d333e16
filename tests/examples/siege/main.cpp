// A game without graphics that records its pathfinding, with each of the five wastes that
// `pathscope profile` finds. It prints how many of each it planted, as JSON.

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
  --frames N     How long to play (3600)
  --seed N       Which game to play (1)
  --full         Record every event, instead of summaries and samples
  --fixed        Apply the fixes that pathscope profile advises
  --whole-maps   Record a door as a new map, for a reader of version 1
)";

struct Arguments {
    std::string trace;
    int frames = 3600;
    int seed = 1;
    bool isFull = false;
    bool isFixed = false;
    bool wholeMaps = false;
};

bool readCount(std::string_view text, int& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc{} && end == text.data() + text.size() && count >= 0;
}

std::optional<Arguments> parseArguments(std::span<char*> words) {
    Arguments arguments;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "--frames" || word == "--seed") {
            int& count = word == "--seed" ? arguments.seed : arguments.frames;
            ++i;
            if (i == words.size() || !readCount(words[i], count)) return {};
        } else if (word == "--full") {
            arguments.isFull = true;
        } else if (word == "--fixed") {
            arguments.isFixed = true;
        } else if (word == "--whole-maps") {
            arguments.wholeMaps = true;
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
    pathscope::RecorderSettings settings;
    settings.summary = !arguments.isFull;
    settings.backgroundThread = true;
    pathscope::Recorder recorder(settings);
    if (!recorder.streamTo(arguments.trace.c_str())) return false;

    std::mt19937 random(static_cast<unsigned>(arguments.seed));
    Navigation navigation(makeMap(random), recorder, arguments.isFixed, arguments.wholeMaps);
    Game game(navigation, random);
    for (int frame = 0; frame < arguments.frames; ++frame) {
        recorder.setFrame(frame);
        game.playFrame(frame);
        // A real game waits for the screen, which gives the writer time. This one would outrun it.
        if (frame % 60 == 59) recorder.flush();
    }
    if (!recorder.flush()) return false;

    const Planted& planted = game.planted();
    std::cout << R"({"unreachable-goal":)" << planted.unreachableGoals << R"(,"repeated-query":)"
              << planted.repeatedQueries << R"(,"shared-goal":)" << planted.sharedGoals
              << R"(,"time-outside-loop":)" << planted.wholeMapSetups << R"(,"long-search":)"
              << planted.longSearches << "}\n";
    return true;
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
