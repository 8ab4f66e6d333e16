// Hashes of whole event streams. A change to any of them changes what users' searches do.
#include "pathscope/grid/detail/editing/generators.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"

namespace pathscope::test {
namespace {

/// FNV-1a.
std::uint64_t hashAfter(std::uint64_t hash, std::string_view text) {
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    return hash;
}

/// Over seeded maps under seeded rules, and generated ones under the default rules. Maps that the
/// algorithm refuses are left out.
std::uint64_t hashOfEvents(std::string_view flags, Tuning openList) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    const auto add = [&](Scene scene) {
        scene.options = valueOf(withSettings(scene.options, valueOf(parseFlags(flags))));
        // The hashes are of the usual formula, also on maps where the default is a safer one.
        if (!scene.options.heuristic)
            scene.options.heuristic = usualFormula(scene.options.movement, scene.grid.data());
        // Jump point search in four directions has hashes of its own.
        if (flags.starts_with("--algorithm jps") && scene.options.movement.moves == Moves::Four)
            return;
        const auto map = prepare(scene.grid, scene.options, {.tuning = openList});
        if (!map) return;
        Recording recording(scene, PreparedMap(*map));
        hash = hashAfter(hash, recording.resume().events());
        hash = hashAfter(hash, join(recording.search.result().path, " "));
    };
    forEachSeed(40, [&](Dice& dice) { add(randomScene(dice, 20)); });
    for (const Generator generator : {Generator::Noise, Generator::Rooms, Generator::Hills}) {
        Scene scene;
        scene.grid = valueOf(generate(generator, 48, 40, 5));
        const Query query = suggestQuery(scene.grid.data(), {});
        scene.start = query.start;
        scene.goal = query.goal;
        add(std::move(scene));
    }
    return hash;
}

struct PinnedHashes {
    const char* flags;
    /// For the tie rules newest, oldest, high-g, low-g and straight.
    std::array<std::uint32_t, 5> hashes;
};

constexpr std::array<PinnedHashes, 14> kPinned = {{
    {"--algorithm astar", {0xA7BD652E, 0x6FD962CB, 0x2A28A1C0, 0x5B7D13FB, 0xB8A12F41}},
    {"--weight 1.5", {0x52AD8938, 0x1FD155D6, 0x3DAAC3B9, 0x64429445, 0x0EF2AA57}},
    {"--heuristic euclidean --reopen",
     {0x6DB2EB51, 0x159AF304, 0x7002E637, 0x28573092, 0x30DB5E68}},
    {"--heuristic manhattan --stop opened",
     {0x9A612DA1, 0x1C931608, 0xE660B71E, 0x4D90B96C, 0x1D5A4462}},
    {"--landmarks 4", {0x429605AC, 0x84B9CA8B, 0x708EAFD0, 0x2C11097D, 0xE6464B8C}},
    {"--heuristic perfect", {0xD496ED0F, 0xB0761F6C, 0x97B8D401, 0x7A9A048B, 0x363B5AA5}},
    {"--agent-size 2 --partial", {0xC4140E2F, 0xFDDB17BF, 0x064B7A0D, 0x7A127894, 0x3D6BF6EA}},
    {"--algorithm dijkstra", {0x8A23DB09, 0xCC973939, 0x8A23DB09, 0x8A23DB09, 0x32044365}},
    {"--algorithm greedy", {0x1E5D7A57, 0xB47AF161, 0xFA4F5E54, 0x6642037A, 0xBAF3B690}},
    {"--algorithm bfs", {0x3033E85F, 0x3033E85F, 0x3033E85F, 0x3033E85F, 0x3033E85F}},
    {"--algorithm bidirectional", {0x2A19432D, 0x2A923DE5, 0x3902E73B, 0xA382A1D2, 0x1F52E7A0}},
    {"--algorithm jps", {0xAFDF3B36, 0xC7D1829F, 0x1D5CAB1E, 0xB1285C61, 0x30128A82}},
    {"--moves 4 --algorithm jps", {0xC6D5922A, 0x4139B99B, 0xA72DA8C1, 0xDB395E1D, 0x2550F8F3}},
    {"--algorithm theta", {0x32D1C944, 0x18AAFE82, 0x64F11A4C, 0x8FAE2E77, 0x88E11308}},
}};

} // namespace

TEST_SUITE("search") {
    TEST_CASE("every algorithm, tie rule and open list gives its pinned events") {
        for (const auto& [flags, hashes] : kPinned) {
            std::size_t rule = 0;
            for (const char* ties : {"newest", "oldest", "high-g", "low-g", "straight"}) {
                const std::string all = concat(flags, " --ties ", ties);
                CAPTURE(all);
                // The level queue or the buckets, whichever suits each map; and then the heap.
                for (const Tuning openList : {Tuning::Tuned, Tuning::Plain})
                    CHECK((hashOfEvents(all, openList) >> 32U) == hashes[rule]);
                ++rule;
            }
        }
    }
}

} // namespace pathscope::test
