#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// The names in a search's events that no map can look up: its states, and all of its places if it
/// has no world. Events hold numbers and cells that stand for them until the search is complete.
class EventNames {
public:
    /// Returns the number for RecordedEvent::state.
    std::uint32_t addState(std::string text);
    const std::vector<std::string>& states() const { return states_; }

    /// A place of two whole numbers needs no name. It is its own cell.
    Cell addPoint(GraphPoint point, bool hasZ);
    Cell addId(std::string id, bool isNumber);

    struct Place {
        /// An id, or the numbers of a point with commas between them.
        std::string text;
        std::optional<GraphPoint> at = {};
        bool isNumber = false;
    };
    Place placeOf(Cell cell) const;

    /// Gives the search its states and, if it has no grid, a graph of what its events show. Of
    /// several goals, it makes the one that was reached the goal. Fails if no graph is that large.
    Result<void> complete(RecordedSearch& search) const;

private:
    Cell add(Place place);

    std::vector<std::string> states_;
    std::unordered_map<std::string, std::uint32_t> stateByText_;
    std::vector<Place> places_;
    std::unordered_map<std::string, int> placeByText_;
};

} // namespace pathscope::detail
