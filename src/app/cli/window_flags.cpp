#include "app/cli/flags.hpp"
#include "app/window/project/user_state.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

Result<Speed> parseSpeed(std::string_view text) {
    if (lowercase(text) == "max") return Speed{Speed::kAtOnce};
    const bool perSecond = text.ends_with("/s");
    const auto steps = parseNumber(perSecond ? text.substr(0, text.size() - 2) : text);
    if (!steps || *steps <= 0)
        return Error{inQuotes(text) + " is not a number above 0, a rate such as 2/s, or max"};
    return Speed{*steps, perSecond};
}

Result<float> parseScale(std::string_view text) {
    const double scale =
        parseNumber(trim(text, " %")).value_or(0) / (text.ends_with('%') ? 100 : 1);
    if (scale < Preferences::kLeastScale || scale > Preferences::kMostScale)
        return Error{inQuotes(text) + " is not a factor from 0.5 to 4, such as 2 or 200%"};
    return static_cast<float>(scale);
}

Result<Camera> parseCamera(std::string_view text) {
    if (lowercase(text) == "fit") return Camera{};
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ", "))
        numbers.push_back(parseNumber(part).value_or(-1));
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0)
        return Error{inQuotes(text) + " is not x,y,pixels or fit"};
    return Camera{numbers[0], numbers[1],
                  std::clamp(numbers[2], Camera::kSmallestCell, Camera::kLargestCell), false};
}

Result<std::vector<bool ViewState::*>> parseShown(std::string_view text) {
    std::vector<bool ViewState::*> shown;
    for (const std::string_view name : split(lowercase(text) == "none" ? "" : text, ", ")) {
        const std::size_t before = shown.size();
        for (const auto& [known, member] : kViewSwitches)
            if (lowercase(name) == known) shown.push_back(member);
        if (shown.size() == before)
            return Error{inQuotes(name) +
                         " is not one of labels, arrows, shortest, smoothed, pseudocode, tree"};
    }
    return shown;
}

Result<WindowSize> parseSize(std::string_view text) {
    const auto parts = split(text, "xX,");
    const auto side = [&](std::size_t index) {
        return parts.size() == 2 ? parseInteger(parts[index]).value_or(0) : 0;
    };
    if (std::min(side(0), side(1)) < 64 || std::max(side(0), side(1)) > 8192)
        return Error{inQuotes(text) +
                     " is not a size such as 1280x720, with sides from 64 to 8192"};
    return WindowSize{static_cast<int>(side(0)), static_cast<int>(side(1))};
}

} // namespace

void addWindowFlags(CLI::App& command, WindowOptions& options, Overrides& overrides) {
    command.option_defaults()->group("Window");
    command.add_flag("--play", options.play, "Start playing. A file otherwise opens paused.");
    addFlag(command, "--speed", "STEPS",
            "Steps per frame; or a rate such as 2/s; or max. Default: 1.",
            storeIn(options.speed, parseSpeed));
    addInteger(command, "--step", "Go to this step before the first frame.", options.step, Step{0},
               kNever);
    addChoice<Coloring>(command, "--color-by", "What the cells' colors show.", kColorings,
                        [&options](Coloring coloring) { options.coloring = coloring; });
    const auto compare = [&overrides](const std::vector<std::string>& all) {
        for (const std::string& flags : all) {
            auto settings = parseFlags(flags);
            if (!settings) throw CLI::ValidationError("--compare", settings.error().message);
            // As on the command line itself, --edges replaces the list before any --edge adds to
            // it.
            std::ranges::stable_partition(
                *settings, [](const Setting& setting) { return setting.name == "edges"; });
            overrides.comparisons.push_back(*settings);
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--compare", compare,
            "Add a pane with these flags over the main ones; up to three times.")
        ->type_name("\"FLAGS\"")
        ->allow_extra_args(false);
    command.add_flag("--follow", options.follow,
                     "Show the searches that a running game appends to the trace.");
    addFlag(command, "--frame-budget", "MS",
            "The time for pathfinding in each frame of your game. Default: 1.",
            storeIn(options.frameBudget, parseMilliseconds));
    addInteger(command, "--search", "Which search of a trace to show, from 0.", overrides.search,
               std::size_t{0}, std::size_t{1'000'000'000});
    std::vector<std::string_view> lessonNames;
    for (const Lesson& lesson : lessons()) lessonNames.push_back(lesson.name);
    command
        .add_option("--lesson", options.lesson,
                    "Open a built-in lesson or scene instead of a file.\n" +
                        join(lessonNames, ", "))
        ->type_name("NAME");
    command.add_flag("--present", options.present, "Fill the screen with the map and a caption.");
    command.add_flag("--tune", options.tune, "Tune the level at once.");
    static constexpr std::array<Choice, 2> kThemes = {{{"dark", "", ""}, {"light", "", ""}}};
    addChoice<bool>(command, "--theme", "Default: as last chosen in the window.", kThemes,
                    [&options](bool isLight) { options.isLight = isLight; });
    addFlag(command, "--scale", "FACTOR",
            "The size of the interface, from 0.5 to 4, over the display's own scaling.",
            storeIn(options.scale, parseScale));
    addFlag(command, "--camera", "X,Y,PIXELS",
            "The point of the map in the middle, from the top left, and a cell's size; or fit.",
            storeIn(options.camera, parseCamera));
    addFlag(command, "--show", "LIST",
            "Any of labels, arrows, shortest, smoothed, pseudocode and tree; or none.",
            storeIn(options.shown, parseShown));
    addFlag(command, "--art", "PERCENT", "How strongly a level's own art shows. Default: 70.",
            storeIn(options.artShare, [](std::string_view text) -> Result<float> {
                const double percent = parseNumber(trim(text, " %")).value_or(-1);
                if (percent < 0 || percent > 100)
                    return Error{inQuotes(text) + " is not a percentage from 0 to 100"};
                return static_cast<float>(percent / 100);
            }));
    addFlag(command, "--size", "WxH", "The window's size in pixels.",
            storeIn(options.size, parseSize));
    addInteger(command, "--frames", "Draw this many frames, then exit.", options.frames,
               std::uint64_t{1}, std::uint64_t{1'000'000'000});
    addPath(command, "--screenshot", "F.png", "Save the last frame and exit.", options.screenshot);
    addPath(command, "--gif", "F.gif", "Record the whole search and exit.", options.gif);
    command
        .add_option("--page", options.page,
                    "The file or address of pathscope.html, for Copy link and Save as web page.")
        ->type_name("PLACE");
    command.add_flag("--describe", options.describeInterface,
                     "With --json, add the last frame's text and the places of its controls.");
    command.option_defaults()->group("Options");
}

} // namespace pathscope::app
