#include "app/formats/world_rules.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include "pathscope/workbench/detail/scene/carry_world.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"
#include <array>
#include <utility>

namespace pathscope::app {

namespace {

template <class Move> void moveEdgeEnds(SearchOptions& options, const Move& move) {
    for (Edge& edge : options.edges)
        for (EdgeEnd* end : {&edge.from, &edge.to})
            if (end->cell) *end = EdgeEnd(move(*end->cell));
}

void mirrorRules(SearchOptions& options, int height, Cell offset) {
    options.movement.hex = mirroredLayout(options.movement.hex, height);
    const Coordinates upward{Origin::BottomLeft, height, offset};
    moveEdgeEnds(options, [&](Cell user) { return upward.toUser(user - offset); });
}

void transposeRules(SearchOptions& options) {
    using enum HexLayout;
    constexpr std::array kTransposed = {None, OddQ, EvenQ, OddR, EvenR, Axial};
    options.movement.hex = kTransposed[static_cast<std::size_t>(options.movement.hex)];
    moveEdgeEnds(options, [](Cell user) { return Cell{user.y, user.x}; });
}

} // namespace

HexLayout mirroredLayout(HexLayout layout, int height) {
    using enum HexLayout;
    // A shift toward larger y becomes one toward smaller y, which is a shift of the other columns.
    if (isFlatTopped(layout)) return layout == OddQ ? EvenQ : OddQ;
    if (layout == None || layout == Axial || height % 2 != 0) return layout;
    return layout == OddR ? EvenR : OddR;
}

SearchOptions optionsFromOrigin(const Scene& scene, Origin origin) {
    SearchOptions options = scene.options;
    if (std::exchange(options.origin, origin) != origin && scene.grid.graph() == nullptr)
        mirrorRules(options, scene.grid.height(), scene.offset);
    return options;
}

Result<void> reorientWorld(Scene& scene, Reorientation how) {
    if (scene.grid.graph() != nullptr)
        return Error{concat(
            "--", kReorientationChoices[static_cast<std::size_t>(how)].name,
            " is for grids, and this map is a graph; --up chooses the side that it is seen from")};
    const Origin origin = scene.options.origin;
    SearchOptions options = optionsFromOrigin(scene, Origin::TopLeft);
    if (how == Reorientation::FlipY) mirrorRules(options, scene.grid.height(), scene.offset);
    if (how == Reorientation::Transpose) transposeRules(options);
    reorient(scene, how);
    scene.options = std::move(options);
    scene.options = optionsFromOrigin(scene, origin);
    return {};
}

Settings worldSettings(const Scene& scene) {
    Settings settings;
    for (const OptionSpec& spec : optionTable()) {
        if (spec.group != OptionGroup::Layout && spec.group != OptionGroup::Edges) continue;
        if (std::string value = spec.get(scene.options); value != spec.get({}))
            settings.push_back({std::string(spec.name), std::move(value)});
    }
    return settings;
}

} // namespace pathscope::app
