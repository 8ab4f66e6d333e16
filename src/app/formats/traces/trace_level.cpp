#include "app/formats/traces/trace_level.hpp"

#include "app/formats/scene_file.hpp"
#include "app/formats/sharing/packed_text.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::app {

namespace {

bool hasSameSize(const Grid& a, const Grid& b) {
    return a.graph() == nullptr && b.graph() == nullptr && a.width() == b.width() &&
           a.height() == b.height();
}

/// How the first searches of a trace lie on its map, in one choice of units.
struct UnitsFit {
    std::uint64_t onMap = 0;
    std::uint64_t refused = 0;
    /// The places of their paths.
    std::uint64_t places = 0;
    std::uint64_t placesInWalls = 0;
};

UnitsFit fitOfUnits(const TraceInput& input, bool isInPixels) {
    constexpr std::uint64_t kEnoughSearches = 32;
    constexpr int kMostPieces = 8;
    UnitsFit fit;
    TraceReader reader(TraceWorld::on(input.level, isInPixels));
    auto file = TraceFile::open(input);
    for (int count = 0; file && count < kMostPieces && fit.onMap + fit.refused < kEnoughSearches;
         ++count) {
        const auto piece = file->read();
        if (!piece || !reader.feed(piece->empty() ? "\n" : *piece)) break;
        fit.refused = reader.skippedSearches();
        for (const SharedRecording& search : reader.takeEnded()) {
            ++fit.onMap;
            fit.places += search->path.size();
            for (const Cell cell : search->path)
                fit.placesInWalls +=
                    search->grid->isFree(search->coordinates().toGrid(cell)) ? 0U : 1U;
        }
        if (piece->empty()) break;
    }
    return fit;
}

} // namespace

LevelArt TraceLevel::artFor(const Grid& map) const {
    return hasSameSize(map, scene.grid) ? scene.art : LevelArt{};
}

std::string TraceLevel::describeOwnMap(const Grid& map) const {
    const std::string used = concat("The trace has its own map, which is used. ", scene.name);
    if (!hasSameSize(map, scene.grid)) return used + " gives it nothing.";
    std::vector<Cell> differing;
    map.data().bounds().forEach([&](Cell cell) {
        if (map.at(cell) != scene.grid.at(cell)) differing.push_back(cell);
    });
    return concat(used, scene.art.bitmap ? " gives only its art" : " gives it nothing",
                  differing.empty() ? ""
                                    : concat(", and differs in ", countOf(differing.size(), "cell"),
                                             ", first at ", scene.world()(differing.front())),
                  '.');
}

bool isInLevelPixels(const TraceInput& input) {
    // A pipe can be read only once.
    std::error_code isNotPlain;
    if (!input.level || !input.level->cellSize ||
        (!input.text && !std::filesystem::is_regular_file(input.path, isNotPlain)))
        return false;
    const UnitsFit asCells = fitOfUnits(input, false);
    if (asCells.refused <= asCells.onMap) return false;
    const UnitsFit asPixels = fitOfUnits(input, true);
    return 10 * asPixels.refused <= asPixels.onMap && 20 * asPixels.placesInWalls < asPixels.places;
}

Result<Json> savedLevelJson(const TraceLevel& level, bool holdsArt) {
    SavedView view;
    view.holdsArt = holdsArt;
    const auto scene = writeSceneFile(level.scene, view);
    const auto packed = scene ? packText(*scene) : scene;
    if (!packed) return packed.error();
    Json json = {{"packed", *packed}};
    if (const auto& size = level.cellSize) {
        json["cell_size"] = {size->width, size->height};
        json["world_origin"] = {size->origin.x, size->origin.y};
    }
    return json;
}

Result<std::shared_ptr<const TraceLevel>> readSavedLevel(const ParsedJson& json) {
    if (json.is_null()) return std::shared_ptr<const TraceLevel>();
    const auto text = unpackText(textIn(json, "packed"));
    auto parsed = text ? parseWithGraph(*text) : text.error();
    if (!parsed) return parsed.error();
    if (parsed->json.contains("trace")) return Error{"its level holds another trace"};
    auto document = readSceneFile(*std::move(parsed));
    if (!document) return document.error();
    auto level = std::make_shared<TraceLevel>(TraceLevel{std::move(document->scene), {}});
    if (auto read = readCellSize(json, level->cellSize); !read) return read.error();
    return std::shared_ptr<const TraceLevel>(std::move(level));
}

} // namespace pathscope::app
