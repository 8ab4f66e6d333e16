#include "pathscope/workbench/detail/scene/reorient.hpp"

#include "pathscope/base/detail/flag_advice.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

namespace pathscope::detail {

namespace {

Cell offsetAfter(Cell offset, Reorientation how) {
    return how == Reorientation::Transpose ? Cell{offset.y, offset.x} : offset;
}

} // namespace

WorldLosses reorient(Scene& scene, Reorientation how) {
    if (!scene.world().hasGrid()) return {};
    const Coordinates before = scene.coordinates();
    const auto move = [&](Cell& cell) { cell = reoriented(cell, how, scene.grid.height()); };
    move(scene.start);
    move(scene.goal);
    for (Breakpoint& breakpoint : scene.breakpoints)
        if (breakpoint.isOnCell()) move(breakpoint.cell);
    std::erase_if(scene.queries, [](const ListedQuery& listed) { return !listed.isMarked; });
    for (ListedQuery& listed : scene.queries) {
        move(listed.query.start);
        move(listed.query.goal);
    }
    scene.recording.reset();
    scene.lessonStage = LessonStage::Changed;
    scene.offset = offsetAfter(scene.offset, how);
    scene.art.reorient(how, scene.grid.height());
    // What the table says of a type holds after a swap too.
    const TileTable table = scene.options.tiles.table;
    if (scene.tiles) setTileTable(scene, {});
    scene.grid = reoriented(scene.grid, how);
    if (scene.tiles) scene.tiles = std::make_shared<TileMap>(reoriented(*scene.tiles, how));
    setTileTable(scene, table);
    scene.reorientations.push_back(how);
    return carryWorld(scene, {before, scene.coordinates(),
                              [&](Cell cell) { return reoriented(cell, how, before.height); }});
}

std::vector<Reorientation> findOrientationsThatFit(const Scene& scene, Query user) {
    const Grid& grid = scene.grid;
    std::vector<Reorientation> orientations;
    if (!scene.world().hasGrid()) return orientations;
    if (grid.isFree(scene.coordinates().toGrid(user.start)) &&
        grid.isFree(scene.coordinates().toGrid(user.goal)))
        return orientations;
    for (const Reorientation how : kReorientations) {
        const Coordinates after{scene.options.origin,
                                how == Reorientation::Transpose ? grid.width() : grid.height(),
                                offsetAfter(scene.offset, how)};
        if (!terrainAfter(grid, how, after.toGrid(user.start)).isWall() &&
            !terrainAfter(grid, how, after.toGrid(user.goal)).isWall())
            orientations.push_back(how);
    }
    return orientations;
}

std::string suggestOrientations(const Scene& scene, Query user) {
    std::vector<std::string> ways;
    for (const Reorientation how : findOrientationsThatFit(scene, user)) {
        const Choice& choice = kReorientationChoices[static_cast<std::size_t>(how)];
        ways.push_back(
            concat(lowercase(choice.label), flagAdvice(concat(" (--", choice.name, ')'))));
    }
    return ways.empty()
               ? ""
               : concat(" To put the start and the goal on free ground, ", join(ways, " or "), '.');
}

} // namespace pathscope::detail
