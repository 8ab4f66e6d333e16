#pragma once

#include "pathscope/overlay/detail/ui.hpp"
#include "pathscope/trace/detail/search_tree.hpp"

#include <set>
#include <tuple>

namespace pathscope::detail {

/// The search as a tree of parents. Pointing at or selecting a place in it or on the map shows that
/// place in both.
class TreePanel {
public:
    /// Fills what is left of the current window.
    void draw(Ui& ui);

private:
    /// Lays the tree out again if need be, and returns whether the view should follow.
    bool update(const Ui& ui);
    Box boxOf(const TreeNode& node, Point origin) const;
    void scrollTo(const TreeNode& node) const;
    void drawBranch(Ui& ui, std::size_t index, Point origin);
    void drawNode(Ui& ui, const TreeNode& node, Point origin) const;

    std::vector<TreeNode> nodes_;
    /// Whether each node leads to the one that was last taken.
    std::vector<bool> isOnPath_;
    std::optional<std::size_t> current_;
    std::optional<std::size_t> selected_;
    /// The entries of the chains that the user has unfolded.
    std::set<OpenId> unfolded_;
    /// The run, its generation, the step, the selection and the count of unfolded entries.
    std::tuple<std::size_t, std::uint64_t, Step, std::optional<Cell>, std::size_t> laidOutFor_;
    /// How far apart the columns and the rows are.
    Point pitch_;
    std::uint32_t columns_ = 0;
    /// The frames for which the node of interest is still to be scrolled to.
    int framesToScroll_ = 0;
};

} // namespace pathscope::detail
