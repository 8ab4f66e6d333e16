#include "app/formats/sharing/shared_scene.hpp"

#include "app/formats/json.hpp"
#include "app/formats/places.hpp"
#include "app/formats/saved_view.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/sharing/packed_text.hpp"
#include "app/formats/traces/trace_level.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include "pathscope/trace/detail/trace_writer.hpp"
#include <algorithm>
#include <functional>
#include <tuple>

namespace pathscope::app {

namespace {

constexpr auto kSharedKey = "pathscope_shared";
constexpr int kSharedVersion = 1;

/// Returns nothing if the trace is longer, cannot be read, or no longer has the search on show.
std::optional<SavedTrace> readWholeTrace(const TraceInput& input, const Scene& scene,
                                         std::size_t mostBytes, bool holdsArt) {
    auto text = std::make_shared<std::string>();
    auto file = TraceFile::open(input);
    for (bool hasEnded = false; !hasEnded;) {
        const auto piece = file ? file->read() : file.error();
        if (!piece || text->size() + piece->size() > mostBytes) return std::nullopt;
        *text += *piece;
        hasEnded = piece->empty();
    }
    const std::uint64_t number = scene.searchNumber.value_or(0);
    const auto search = readSearch({{}, text, {}, input.level}, number);
    if (!search || !*search) return std::nullopt;
    const auto outlineOf = [](const RecordedSearch& of) {
        return std::tie(of.start, of.goal, of.expansions, of.path);
    };
    if (scene.recording && outlineOf(**search) != outlineOf(*scene.recording)) return std::nullopt;
    const auto level = input.level ? savedLevelJson(*input.level, holdsArt) : Json();
    if (!level) return std::nullopt;
    return SavedTrace{std::move(*text), input.rules, number, *level};
}

using WriteWork = std::function<Result<std::string>(const SharedView&, const SavedTrace*)>;

/// Saves the whole trace if that fits, and otherwise only the search on show.
Result<SavedWork> saveWork(const Scene& scene, SharedView shown,
                           const std::optional<TraceInput>& trace, std::size_t mostLetters,
                           const WriteWork& write) {
    // A trace does not shrink to less than this, so the time to compress it can be spared.
    constexpr std::size_t kBestShrinking = 200;
    const std::size_t mostBytes = mostLetters < kMaxSharedBytes / kBestShrinking
                                      ? mostLetters * kBestShrinking
                                      : kMaxSharedBytes;
    const bool holdsArt = shown.view && shown.view->holdsArt;
    if (const auto whole =
            trace ? readWholeTrace(*trace, scene, mostBytes, holdsArt) : std::nullopt)
        if (auto text = write(shown, &*whole); text && text->size() <= mostLetters)
            return SavedWork{*std::move(text)};

    if (trace) {
        SavedView& view = shown.view ? *shown.view : shown.view.emplace();
        view.session = {};
        view.isPartial = true;
    }
    std::optional<SavedTrace> alone;
    if (scene.recording)
        alone = {traceText(*scene.recording), trace ? trace->rules : Settings{}, 0};
    auto text = write(shown, alone ? &*alone : nullptr);
    if (!text) return text.error();
    return SavedWork{*std::move(text), trace.has_value()};
}

/// A scene that adds nothing to its recording is packed as the trace alone, which spares its map.
Result<std::string> packWork(const Scene& scene, const SharedView& shown, const SavedTrace* trace) {
    Json header = {{kSharedKey, kSharedVersion}};
    if (shown.isPresenting) header["present"] = true;
    if (shown.isUnsaved) header["unsaved"] = true;
    if (shown.isOwn) header["own"] = true;
    if (trace == nullptr || !scene.recording || !scene.breakpoints.empty() ||
        scene.grid != *scene.recording->grid) {
        const auto body = writeSceneFile(scene, shown.view.value_or(SavedView{}), trace);
        return body ? packText(concat(jsonText(header), '\n', *body)) : body;
    }
    if (shown.view) header.update(savedViewJson(*shown.view));
    header["name"] = scene.name;
    header["search"] = trace->search;
    if (!trace->level.is_null()) header["level"] = trace->level;
    if (!trace->rules.empty()) header["rules"] = formatFlags(trace->rules);
    for (const Settings& comparison : scene.comparisons)
        header["compare"].push_back(formatFlags(withIdsShown(comparison, scene.grid)));
    return packText(concat(jsonText(header), '\n', trace->text));
}

Result<Document> readSharedScene(const ParsedJson& header, std::string_view body,
                                 Reading& reading) {
    reading.format = FileFormat::Scene;
    auto parsed = parseWithGraph(body);
    auto document = parsed ? readSceneFile(*std::move(parsed)) : parsed.error();
    // Links of earlier releases name their lesson in the header.
    if (document) restoreLesson(document->scene, textOf(memberOf(header, "lesson")));
    return document;
}

Result<Document> readSharedTrace(const ParsedJson& header, std::string_view body,
                                 Reading& reading) {
    Overrides shown;
    auto rules = parseFlags(textIn(header, "rules"));
    if (!rules) return rules.error();
    shown.settings = *std::move(rules);
    for (const ParsedJson& flags : itemsOf(memberOf(header, "compare"))) {
        auto settings = parseFlags(textOf(flags));
        if (!settings) return settings.error();
        shown.comparisons.push_back(*std::move(settings));
    }
    const auto view = readSavedView(header);
    if (!view) return view.error();
    const auto level = readSavedLevel(memberOf(header, "level"));
    if (!level) return level.error();
    auto document = openTrace({{}, std::make_shared<std::string>(body), {}, *level}, reading,
                              static_cast<std::uint64_t>(std::max(0, wholeIn(header, "search"))));
    if (!document) return document;
    if (auto applied = applyOverrides(*document, shown); !applied) return applied.error();
    if (header.contains("step")) document->view = *view;
    document->scene.name = textOf(memberOf(header, "name")).substr(0, 1000);
    return document;
}

} // namespace

Result<SavedWork> saveAsSceneFile(const Scene& scene, const SavedView& view,
                                  const std::optional<TraceInput>& trace) {
    return saveWork(scene, {view}, trace, SIZE_MAX,
                    [&](const SharedView& shown, const SavedTrace* saved) {
                        return writeSceneFile(scene, *shown.view, saved);
                    });
}

Result<SavedWork> saveAsLetters(const Scene& scene, const SharedView& shown,
                                const std::optional<TraceInput>& trace, std::size_t mostLetters) {
    return saveWork(scene, shown, trace, mostLetters, std::bind_front(packWork, std::cref(scene)));
}

Result<Document> unpackShared(std::string_view packed, Reading& reading) {
    const auto text = unpackText(packed);
    if (!text) return text.error();
    const std::string_view firstLine = std::string_view(*text).substr(0, text->find('\n'));
    const auto header = parseJson(firstLine);
    if (!header || integerOf(memberOf(*header, kSharedKey)) != kSharedVersion)
        return Error{"it was not made by this version of pathscope or an earlier one"};
    const std::string_view body = trim(std::string_view(*text).substr(firstLine.size()));
    auto document = header->contains("search") ? readSharedTrace(*header, body, reading)
                                               : readSharedScene(*header, body, reading);
    if (!document) return document;
    document->isPresenting = memberOf(*header, "present") == true;
    document->isUnsaved = memberOf(*header, "unsaved") == true;
    document->isOwn = memberOf(*header, "own") == true;
    return document;
}

} // namespace pathscope::app
