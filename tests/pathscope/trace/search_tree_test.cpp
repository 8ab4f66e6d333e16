#include "pathscope/trace/detail/search_tree.hpp"
#include "support/random_scene.hpp"
#include "support/recording.hpp"

#include <set>

namespace pathscope::test {

TEST_SUITE_BEGIN("trace");

TEST_CASE(
    "the search tree has each reached cell once, under its parent and in a place of its own") {
    forEachSeed(100, [](Dice& dice) {
        const Scene scene = randomScene(dice, 12);
        Recording recording(scene);
        const Trace& trace = recording.resume().trace;
        const auto step = static_cast<Step>(dice.below(static_cast<int>(trace.steps()) + 1));
        const auto whole = layOutSearchTree(trace, step, [](OpenId /*id*/) { return true; });
        CHECK(whole.size() == trace.openCount(step) + trace.closedCount(step));
        for (const TreeNode& node : whole)
            CHECK(trace.inspect(trace.cellOf(node.entry), step).parent ==
                  (node.parent == TreeNode::kNoParent
                       ? std::nullopt
                       : std::optional(trace.cellOf(whole[node.parent].entry))));

        std::set<std::pair<std::uint32_t, std::uint32_t>> places;
        std::size_t entries = 0;
        for (const TreeNode& node :
             layOutSearchTree(trace, step, [](OpenId /*id*/) { return false; })) {
            CHECK(places.emplace(node.column, node.row).second);
            if (node.folded > 0) CHECK(places.emplace(node.column - 1, node.row).second);
            entries += 1 + node.folded;
        }
        CHECK(entries == whole.size());
    });
}

TEST_SUITE_END();

} // namespace pathscope::test
