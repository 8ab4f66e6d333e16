#include "pathscope/trace/detail/event_names.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace pathscope::detail {

namespace {

/// The x of a cell that stands for a named place. Its y is the position in the list of them.
constexpr int kNamedPlace = std::numeric_limits<int>::min();

/// Builds the graph that a search's events show, with a node for each place and state. Each of its
/// calls takes places as the events have them, and returns cells of that graph.
class EventGraph {
public:
    explicit EventGraph(const EventNames& names) : names_(&names) {}

    void add(RecordedEvent& event) {
        const std::uint32_t node = nodeFor(event.cell, event.state);
        if (event.kind == RecordedEvent::Kind::Expand) {
            lastExpanded_[keyOf(event.cell)] = node;
        } else {
            const auto parent =
                event.parent ? std::optional(latestAt(*event.parent)) : std::nullopt;
            link(node, parent, event.g);
            if (parent) event.parent = Graph::cellOf(*parent);
        }
        event.cell = Graph::cellOf(node);
    }

    /// A path names no states, so they are found by following the parents back from its end.
    void convertPath(Path& path) {
        std::optional<std::uint32_t> parent;
        for (std::size_t i = path.size(); i-- > 0;) {
            const bool followsParent = parent && entries_[*parent].place == path[i];
            const std::uint32_t node = followsParent ? *parent : latestAt(path[i]);
            parent = entries_[node].parent;
            path[i] = Graph::cellOf(node);
        }
    }

    /// Returns the nodes of every state at a place, oldest first. There is at least one.
    std::vector<Cell> nodesAt(Cell place) {
        latestAt(place);
        std::vector<Cell> cells;
        for (std::size_t node = 0; node < entries_.size(); ++node)
            if (entries_[node].place == place) cells.push_back(Graph::cellOf(node));
        return cells;
    }

    bool hasIds() const { return hasIds_; }

    Result<Graph> finish() && {
        // Ids have no positions, so they are laid out as the search's tree, a column for each
        // depth.
        std::map<std::uint32_t, double> nodesAtDepth;
        for (std::size_t node = 0; hasIds_ && node < nodes_.size(); ++node) {
            const std::uint32_t depth = entries_[node].depth;
            nodes_[node].at = {2.0 * depth, nodesAtDepth[depth]++};
        }
        return Graph::make(std::move(nodes_), std::move(edges_));
    }

private:
    struct Entry {
        Cell place;
        /// The least G that it has had, and the parent that gave it.
        std::optional<double> g = {};
        std::optional<std::uint32_t> parent = {};
        std::uint32_t depth = 0;
    };
    using PlaceKey = std::pair<int, int>;
    static PlaceKey keyOf(Cell place) { return {place.x, place.y}; }

    std::uint32_t nodeFor(Cell place, std::uint32_t state) {
        const auto [found, isNew] = nodeByState_.try_emplace(
            {keyOf(place), state}, static_cast<std::uint32_t>(nodes_.size()));
        if (!isNew) return found->second;
        EventNames::Place named = names_->placeOf(place);
        if (state > 0) named.text += concat('@', names_->states()[state - 1]);
        hasIds_ = hasIds_ || !named.at;
        nodes_.push_back({std::move(named.text),
                          named.at.value_or(GraphPoint{}),
                          {},
                          named.isNumber && state == 0});
        entries_.push_back({place});
        lastAdded_[keyOf(place)] = found->second;
        return found->second;
    }

    /// The node that was last expanded at a place, or else the one last seen there.
    std::uint32_t latestAt(Cell place) {
        for (const auto* nodes : {&lastExpanded_, &lastAdded_})
            if (const auto found = nodes->find(keyOf(place)); found != nodes->end())
                return found->second;
        return nodeFor(place, 0);
    }

    void link(std::uint32_t node, std::optional<std::uint32_t> parent, double g) {
        if (parent) {
            const double cost = g - entries_[*parent].g.value_or(0);
            edges_.push_back({*parent, node, cost >= 0 && cost <= kMaxEdgeCost ? cost : 0});
        }
        Entry& entry = entries_[node];
        if (entry.g && g >= *entry.g) return;
        entry = {entry.place, g, parent, parent ? entries_[*parent].depth + 1 : 0};
    }

    const EventNames* names_;
    std::vector<GraphNode> nodes_;
    std::vector<Entry> entries_;
    std::vector<GraphEdge> edges_;
    std::map<std::pair<PlaceKey, std::uint32_t>, std::uint32_t> nodeByState_;
    std::map<PlaceKey, std::uint32_t> lastExpanded_;
    std::map<PlaceKey, std::uint32_t> lastAdded_;
    bool hasIds_ = false;
};

Result<void> buildWorldFromEvents(RecordedSearch& search, const EventNames& names) {
    EventGraph builder(names);
    for (RecordedEvent& event : search.events) builder.add(event);
    builder.convertPath(search.path);
    search.start = builder.nodesAt(search.start).front();
    std::vector<Cell> goals;
    for (const Cell place : search.goals.empty() ? std::vector{search.goal} : search.goals)
        for (const Cell node : builder.nodesAt(place)) goals.push_back(node);
    search.goal = goals.front();
    if (goals.size() > 1 || !search.goals.empty()) search.goals = std::move(goals);
    search.isWorldFromEvents = true;
    search.hasMadeUpPositions = builder.hasIds();
    search.options.origin = Origin::TopLeft;
    search.options.offset = {};

    const auto graph = std::move(builder).finish();
    if (!graph) return Error{"its events make no graph: " + graph.error().message};
    search.grid = std::make_shared<Grid>(Grid::fromGraph(*graph));
    return {};
}

} // namespace

std::uint32_t EventNames::addState(std::string text) {
    const auto [found, isNew] =
        stateByText_.try_emplace(text, static_cast<std::uint32_t>(states_.size() + 1));
    if (isNew) states_.push_back(std::move(text));
    return found->second;
}

Cell EventNames::add(Place place) {
    const auto [found, isNew] =
        placeByText_.try_emplace(place.text, static_cast<int>(places_.size()));
    if (isNew) places_.push_back(std::move(place));
    return {kNamedPlace, found->second};
}

Cell EventNames::addPoint(GraphPoint point, bool hasZ) {
    const auto isWhole = [](double value) {
        return std::abs(value) <= 1e9 && value == std::floor(value);
    };
    if (!hasZ && isWhole(point.x) && isWhole(point.y))
        return {static_cast<int>(point.x), static_cast<int>(point.y)};
    return add({concat(formatExact(point.x), ',', formatExact(point.y),
                       hasZ ? ',' + formatExact(point.z) : ""),
                point});
}

Cell EventNames::addId(std::string id, bool isNumber) {
    return add({std::move(id), std::nullopt, isNumber});
}

EventNames::Place EventNames::placeOf(Cell cell) const {
    if (const auto index = static_cast<std::size_t>(cell.y);
        cell.x == kNamedPlace && index < places_.size())
        return places_[index];
    return {concat(cell), GraphPoint{static_cast<double>(cell.x), static_cast<double>(cell.y)}};
}

Result<void> EventNames::complete(RecordedSearch& search) const {
    search.states = states_;
    if (!search.grid)
        if (auto built = buildWorldFromEvents(search, *this); !built) return built;
    if (!search.path.empty() && std::ranges::count(search.goals, search.path.back()) > 0)
        search.goal = search.path.back();
    return {};
}

} // namespace pathscope::detail
