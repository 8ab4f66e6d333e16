#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"

#include <string>
#include <vector>

namespace pathscope::detail {

/// Sorts the nodes of a world made from events into layers, so that those which lie on top of one
/// another can be shown apart. A layer is a floor, a state, or both where both are needed.
class NodeLayers {
public:
    /// `graph` is the search's own, with the up axis that the user has chosen.
    NodeLayers(const RecordedSearch& search, const Graph& graph);

    /// There is one layer if no nodes stack.
    std::size_t count() const { return names_.size(); }
    /// Such as "Floor 2" or "State 14".
    const std::string& nameOf(std::size_t layer) const { return names_[layer]; }
    std::size_t layerAt(Cell node) const;

private:
    std::vector<std::size_t> layers_;
    std::vector<std::string> names_;
};

} // namespace pathscope::detail
