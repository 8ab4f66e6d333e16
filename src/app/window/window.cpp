#include "app/window/window.hpp"

#include "app/window/frame_loop.hpp"
#include <chrono>
#include <thread>

namespace pathscope::app {

namespace {

Result<Document> withFlags(Result<Document> document, const WindowOptions& options) {
    if (!document) return document;
    Overrides overrides = options.overrides;
    overrides.mayAsk = !options.isScripted();
    if (auto applied = applyOverrides(*document, overrides); !applied) return applied.error();
    if (auto valid = checkComparisons(document->scene, document->scene.comparisons, options.memory);
        !valid)
        return valid.error();
    if (!overrides.start && !overrides.goal) chooseQueryToWatch(*document);
    chooseMissingEndpoints(*document);
    return document;
}

void setUpView(MainWindow& window, const WindowOptions& options) {
    ViewState& view = window.ui().view;
    if (options.coloring) view.coloring = *options.coloring;
    if (options.camera) view.camera = *options.camera;
    if (options.artShare) view.artShare = *options.artShare;
    if (options.shown)
        for (const auto& [name, member] : kViewSwitches)
            view.*member = std::ranges::count(*options.shown, member) > 0;
    view.showPseudocode(view.showsPseudocode);
    if (options.frameBudget)
        view.frameBudget = window.project().usualFrameBudget = *options.frameBudget;
    view.isPresenting = view.isPresenting || options.present;
    view.showsTuning = options.tune;
    if (options.tune) window.ui().startTuning();
    const Preferences saved = window.preferences();
    window.setPreferences(
        {options.isLight.value_or(saved.isLight), options.scale.value_or(saved.scale)});
}

/// Whether a flag is about one search, so that a trace opens on that one in the debugger.
bool asksForDebugger(const WindowOptions& options) {
    const Overrides& given = options.overrides;
    return given.search || given.start || given.goal || !given.comparisons.empty() ||
           options.step || options.play || options.tune || options.coloring || options.camera ||
           !options.gif.empty();
}

/// A script gets the whole trace, or the error that ended it. A person sees it load.
Result<void> awaitTrace(MainWindow& window, const WindowOptions& options) {
    ViewState& view = window.ui().view;
    if (asksForDebugger(options)) view.session.isShown = view.session.isUntouched = false;
    const RecordedSearches& searches = window.bench().searches();
    if (!options.isScripted() || !searches.isOpen()) return {};
    while (searches.isLoading() || (searches.isBusy() && !searches.isLive())) {
        window.ui().updateSearches(window.bench());
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    window.bench().playback().pursue(Deadline::never());
    if (view.messageIsError && !view.message.empty() && !options.follow) return Error{view.message};
    return {};
}

/// Flags that name places mean those of the Keep, which is larger than the opening scene.
const char* openingScene(const WindowOptions& options) {
    const auto namesPlaces = [](const Settings& settings) {
        return std::ranges::any_of(settings, [](const Setting& setting) {
            return setting.name.starts_with("edge") || setting.name == "landmark-cells";
        });
    };
    const Overrides& given = options.overrides;
    return given.start || given.goal || options.camera || namesPlaces(given.settings) ||
                   std::ranges::any_of(given.comparisons, namesPlaces)
               ? "keep"
               : "yard";
}

/// Whether the window was opened with nothing in particular to show.
bool asksForNothing(const WindowOptions& options) {
    const Overrides& given = options.overrides;
    return options.file.empty() && options.lesson.empty() && given.settings.empty() &&
           given.comparisons.empty() && !given.start && !given.goal && !options.step &&
           !options.tune && !options.shown && !options.coloring && options.gif.empty();
}

void startPlayback(MainWindow& window, const WindowOptions& options) {
    Playback& playback = window.bench().playback();

    // A script's frames are sixtieths of a second, however long they take. One that counts no
    // frames wants only the end, and gets there sooner.
    if (options.isScripted()) window.secondsPerFrame = options.frames ? 1.0 / 60 : 1;
    if (options.speed) playback.setSpeed(*options.speed);
    if (options.step) playback.seek(*options.step);
    // Only --step is worth holding the window back for.
    playback.pursue(options.step || options.isScripted() ? Deadline::never() : Deadline::in({}));
    if (!playback.isAtEnd() && (options.play || (options.file.empty() && options.lesson.empty() &&
                                                 !options.present && !options.step)))
        playback.play();
}

} // namespace

Result<std::string> runWindow(const WindowOptions& options) {
    if (options.follow && options.file.empty())
        return Error{"--follow needs the trace file to follow"};
    if (!options.file.empty() && !options.lesson.empty())
        return Error{"give a file or --lesson, not both"};
    Source usual{.builtIn =
                     options.lesson.empty() ? openingScene(options) : lowercase(options.lesson)};
    // A trace that is followed need not exist yet.
    Source source =
        options.file.empty() || options.follow ? usual : Source{options.file, {}, options.load};
    auto loaded = source.load();
    // A script gets an error where a person is asked, and leaves no recent files or drafts.
    const bool asks =
        !loaded && !options.isScripted() && source.reading.leavesAChoice(source.options);
    auto document = asks ? usual.load() : withFlags(std::move(loaded), options);
    if (!document) return document.error();
    if (options.checkInput)
        if (auto accepted = options.checkInput(*document, source.reading); !accepted)
            return accepted.error();
    const SystemServices system = options.isScripted() ? SystemServices{} : systemServices();
    MainWindow window(*std::move(document), asks ? usual : source, options.memory,
                      system.stateFolder);
    window.system = system;
    window.page = WebPage::at(options.page);
    if (asks) {
        source.pending = options.overrides;
        window.openSource(source);
    }
    if (options.follow)
        window.project().follow(
            {options.file, {}, options.overrides.settings, options.load.traceLevel});

    setUpView(window, options);
    if (asksForNothing(options) && !window.ui().view.panels.inspector.isHidden)
        window.showStartCard();
    startPlayback(window, options);
    if (auto loadedAll = awaitTrace(window, options); !loadedAll) return loadedAll.error();
    if (const std::string& error = window.bench().mainRun().error(); !error.empty())
        return Error{error};
    Probe probe;
    if (options.describeInterface) window.ui().probe = &probe;

    if (!options.isScripted()) window.project().loader().patience = std::chrono::milliseconds(25);
    if (options.onOpen) options.onOpen(window);
    const auto statistics = runFrames(window, options);
    if (!statistics) return statistics.error();
    return windowReport(window, *statistics, options);
}

} // namespace pathscope::app
