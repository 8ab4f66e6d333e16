#include "app/formats/sharing/shared_scene.hpp"

#include "app/formats/base64.hpp"
#include "app/formats/compression.hpp"
#include "app/formats/json.hpp"
#include "app/formats/places.hpp"
#include "app/formats/scene_file.hpp"
#include "app/formats/traces/trace_file.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace pathscope::app {

namespace {

constexpr auto kSharedKey = "pathscope_shared";
constexpr int kSharedVersion = 1;

Error tooLargeToShare() {
    return {
        concat("it is past the limit of ", formatBytes(kMaxSharedBytes), " for a link or a page")};
}

Result<std::string> packWithHeader(Json header, const SharedView& shown, std::string_view body) {
    header[kSharedKey] = kSharedVersion;
    for (const auto& [key, isOn] : {std::pair("present", shown.isPresenting),
                                    {"session", shown.showsSession},
                                    {"unsaved", shown.isUnsaved}})
        if (isOn) header[key] = true;
    const std::string text = concat(jsonText(header), '\n', body);
    if (text.size() > kMaxSharedBytes) return tooLargeToShare();

    const auto textSize = static_cast<uLong>(text.size());
    uLongf size = compressBound(textSize);
    std::string bytes(size, '\0');
    const int effort = text.size() < 1'000'000 ? Z_BEST_COMPRESSION : Z_BEST_SPEED;
    if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                  reinterpret_cast<const Bytef*>(text.data()), textSize, effort) != Z_OK)
        return Error{"there is not enough memory"};
    bytes.resize(size);
    return encodeBase64Url(bytes);
}

Result<std::string> unpackText(std::string_view packed) {
    const auto bytes = decodeBase64Url(packed);
    std::string text;
    const auto unpacked = bytes ? decompress(*bytes, Compression::Zlib, kMaxSharedBytes,
                                             [&](std::string_view block) { text += block; })
                                : bytes.error();
    if (unpacked) return text;
    constexpr std::size_t kLastBlock = std::size_t{1} << 16U;
    if (text.size() + kLastBlock > kMaxSharedBytes) return tooLargeToShare();
    return Error{"the scene in it is damaged or cut short; some programs shorten a long link"};
}

/// A lesson's caption is only true of the lesson's own scene.
void restoreLesson(Scene& scene, const std::string& name) {
    const auto lesson = name.empty() ? Error{} : makeBuiltIn(name);
    const auto ours = lesson ? writeSceneFile(*lesson, {}) : lesson.error();
    const auto theirs = ours ? writeSceneFile(scene, {}) : ours.error();
    if (theirs && *theirs == *ours) scene.lesson = lesson->lesson;
}

Result<Document> readSharedScene(const ParsedJson& header, std::string_view body,
                                 Reading& reading) {
    reading.format = FileFormat::Scene;
    auto parsed = parseWithGraph(body);
    auto document = parsed ? readSceneFile(*std::move(parsed)) : parsed.error();
    if (document) restoreLesson(document->scene, textOf(memberOf(header, "lesson")));
    return document;
}

Result<Document> readSharedTrace(const ParsedJson& header, std::string_view body,
                                 Reading& reading) {
    Overrides shown;
    shown.search = static_cast<std::size_t>(
        std::clamp<std::int64_t>(integerOf(header["search"]).value_or(0), 0, 1'000'000'000));
    for (const ParsedJson& flags : itemsOf(memberOf(header, "compare"))) {
        auto settings = parseFlags(textOf(flags));
        if (!settings) return settings.error();
        shown.comparisons.push_back(*std::move(settings));
    }
    const auto view = readSavedView(header);
    auto document = view ? readWholeTrace(body, reading) : view.error();
    if (!document) return document;
    if (auto applied = applyOverrides(*document, shown); !applied) return applied.error();
    document->view = *view;
    document->scene.name = textOf(memberOf(header, "name")).substr(0, 1000);
    return document;
}

} // namespace

Result<std::string> packScene(const Scene& scene, const SharedView& shown) {
    const auto body = writeSceneFile(scene, shown.view);
    if (!body) return body.error();
    Json header = Json::object();
    if (scene.lesson != nullptr) header["lesson"] = scene.lesson->name;
    return packWithHeader(std::move(header), shown, *body);
}

Result<std::string> packTrace(std::string_view trace, std::size_t search, const Scene& scene,
                              const SharedView& shown) {
    Json header = savedViewJson(shown.view);
    header["name"] = scene.name;
    header["search"] = search;
    for (const Settings& comparison : scene.comparisons)
        header["compare"].push_back(formatFlags(withIdsShown(comparison, scene.grid)));
    return packWithHeader(std::move(header), shown, trace);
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
    document->showsSession = memberOf(*header, "session") == true;
    document->isUnsaved = memberOf(*header, "unsaved") == true;
    return document;
}

Result<std::string> readTraceToShare(const FilePath& path) {
    auto file = TraceFile::open(path);
    if (!file) return file.error();
    for (std::string text; text.size() <= kMaxSharedBytes;) {
        const auto piece = file->read();
        if (!piece) return piece.error();
        if (piece->empty()) return isTrace(text) ? Result(text) : noSearchInTrace();
        text += *piece;
    }
    return tooLargeToShare();
}

} // namespace pathscope::app
