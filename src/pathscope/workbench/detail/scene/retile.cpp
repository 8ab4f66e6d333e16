#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

std::optional<RetiledMap> retiled(const Scene& scene, const TileTable& from, const TileTable& to) {
    if (from == to || !scene.world().hasGrid()) return std::nullopt;
    std::shared_ptr<const TileMap> tiles = scene.tiles;
    if (!tiles) {
        auto derived = tileMapOf(scene.grid);
        if (!derived) return std::nullopt;
        tiles = std::make_shared<TileMap>(*std::move(derived));
    }
    const std::vector<Terrain> before = tiles->terrainOfStacks(scene.tiles ? from : TileTable{});
    const std::vector<Terrain> after = tiles->terrainOfStacks(to);
    const std::span<const Terrain> shown = scene.grid.data().cells();
    std::shared_ptr<TileMap> marked;
    std::size_t next = 0;
    Grid grid = makeGrid(tiles->width, tiles->height, [&](Cell /*cell*/) {
        const std::size_t index = next++;
        const StackIndex stack = tiles->cells[index];
        if (stack == kPainted) return shown[index];
        if (before[stack] == shown[index]) return after[stack];
        if (!marked) marked = std::make_shared<TileMap>(*tiles);
        marked->cells[index] = kPainted;
        return shown[index];
    });
    if (marked) marked->countTypes();
    return RetiledMap{std::move(grid), marked ? marked : tiles};
}

void setTileTable(Scene& scene, TileTable table) {
    if (auto map = retiled(scene, scene.options.tiles.table, table)) {
        scene.grid = std::move(map->grid);
        scene.tiles = std::move(map->tiles);
    }
    scene.options.tiles.table = std::move(table);
}

std::optional<Grid> ownGridOf(const Scene& scene, const SearchOptions& options) {
    auto map = retiled(scene, scene.options.tiles.table, options.tiles.table);
    return map ? std::optional(std::move(map->grid)) : std::nullopt;
}

bool hasUnclearTiles(const Scene& scene) {
    return scene.tiles && !scene.tiles->unclearTypes(scene.options.tiles.table).empty();
}

} // namespace pathscope::detail
