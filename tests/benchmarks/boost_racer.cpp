#include "benchmarks/racer.hpp"
#include "pathscope/grid/detail/grid_data.hpp"

#include "pathscope/grid/detail/worlds/distance.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace pathscope::benchmark {

namespace {

using Vertex = std::uint32_t;
struct Weight {
    double cost = 0;
};
using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                boost::no_property, Vertex, Vertex>;

/// Boost.Graph's documented way to stop a search.
struct GoalReached {};

struct Watcher : boost::default_astar_visitor {
    Vertex goal = 0;
    std::vector<Vertex>* touched = nullptr;
    double* expanded = nullptr;

    void discover_vertex(Vertex vertex, const Rows& /*graph*/) const { touched->push_back(vertex); }
    void examine_vertex(Vertex vertex, const Rows& /*graph*/) const {
        if (vertex == goal) throw GoalReached{};
        ++*expanded;
    }
};

/// Boost at its best: a compressed graph of the free cells, built once, and property maps that are
/// reused and reset only where the last search touched them.
class BoostSearch {
public:
    explicit BoostSearch(const Course& course)
        : grid_(course.grid.data()), options_(course.options), vertices_(grid_.size()) {
        grid_.bounds().forEach([&](Cell cell) {
            vertices_[grid_.indexOf(cell)] = static_cast<Vertex>(cells_.size());
            if (grid_.isFree(cell)) cells_.push_back(cell);
        });
        std::vector<std::pair<Vertex, Vertex>> ends;
        std::vector<Weight> edges;
        for (const Cell cell : cells_) {
            forEachStep(cell, [&](Cell next, double cost) {
                ends.emplace_back(vertexOf(cell), vertexOf(next));
                edges.push_back({cost});
            });
            if (grid_.graph() != nullptr) points_.push_back(grid_.graph()->nodeAt(cell).at);
            if (isHex()) axials_.push_back(hexes().axialOf(cell));
        }
        graph_ = Rows(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                      static_cast<Vertex>(cells_.size()));
        g_.assign(cells_.size(), kFar);
        f_.resize(cells_.size());
        parents_.resize(cells_.size());
        colors_.assign(cells_.size(), boost::white_color);
    }

    void run(Query query, Lap& lap) {
        const double straight = options_.weight * exact(options_.movement.straight);
        const double extra = options_.weight * exact(options_.movement.diagonal) - straight;
        const Vertex goal = vertexOf(query.goal);
        if (grid_.graph() != nullptr)
            search(query, lap,
                   [points = points_.data(), to = points_[goal], weight = options_.weight](
                       Vertex vertex) { return weight * lengthOf(points[vertex] - to); });
        else if (isHex())
            search(query, lap,
                   [axials = axials_.data(), to = axials_[goal], straight](Vertex vertex) {
                       return straight * axialDistance(axials[vertex] - to);
                   });
        else
            search(query, lap, [&](Vertex vertex) {
                const int dx = std::abs(cells_[vertex].x - query.goal.x);
                const int dy = std::abs(cells_[vertex].y - query.goal.y);
                return straight * std::max(dx, dy) + extra * std::min(dx, dy);
            });
    }

private:
    bool isHex() const { return options_.movement.hex != HexLayout::None; }
    HexGeometry hexes() const {
        return {options_.movement.hex, grid_.coordinates(options_.origin, options_.offset)};
    }

    template <class Visit> void forEachStep(Cell cell, const Visit& visit) const {
        const MovementRules& rules = options_.movement;
        // Steps are rounded to 2^-30, so that sums are exact and rounding never reopens a vertex.
        const auto enter = [&](Cell next, double step) {
            if (grid_.isFree(next)) visit(next, exact(step) * grid_.at(next).cost());
        };
        if (const Graph* graph = grid_.graph()) {
            for (const GraphEdge& edge : graph->data().edgesFrom(Graph::indexOf(cell)))
                visit(Graph::cellOf(edge.to), graph->costOf(edge));
        } else if (isHex()) {
            for (std::size_t step = 0; step < kAxialSteps.size(); ++step)
                enter(hexes().neighbor(cell, step), rules.straight);
        } else {
            for (const Direction direction : kDirections)
                if (has(legalMoves(grid_.freeNeighbors(cell), rules), direction))
                    enter(cell + offsetOf(direction),
                          isDiagonal(direction) ? rules.diagonal : rules.straight);
        }
    }

    template <class Estimate> void search(Query query, Lap& lap, const Estimate& estimate) {
        const Vertex start = vertexOf(query.start);
        g_[start] = 0;
        f_[start] = estimate(start);
        try {
            boost::astar_search_no_init(
                graph_, start, estimate,
                Watcher{{}, vertexOf(query.goal), &touched_, &lap.expanded}, parents_.data(),
                f_.data(), g_.data(), get(&Weight::cost, graph_), colors_.data(),
                get(boost::vertex_index, graph_), std::less{}, std::plus{}, kFar, 0.0);
        } catch (const GoalReached&) {
            lap.totalCost += g_[vertexOf(query.goal)];
        }
        for (const Vertex vertex : touched_) {
            g_[vertex] = kFar;
            colors_[vertex] = boost::white_color;
        }
        touched_.clear();
    }

    static constexpr double kFar = std::numeric_limits<double>::infinity();

    static double exact(double cost) { return std::ldexp(std::round(std::ldexp(cost, 30)), -30); }
    Vertex vertexOf(Cell cell) const { return vertices_[grid_.indexOf(cell)]; }

    const GridData& grid_;
    SearchOptions options_;
    std::vector<Vertex> vertices_;
    std::vector<Cell> cells_;
    std::vector<Cell> axials_;
    std::vector<GraphPoint> points_;
    Rows graph_;
    std::vector<double> g_;
    std::vector<double> f_;
    std::vector<Vertex> parents_;
    std::vector<boost::default_color_type> colors_;
    std::vector<Vertex> touched_;
};

} // namespace

Racer boostRacer(const Course& course) {
    return [queries = course.queries, search = std::make_shared<BoostSearch>(course)] {
        Lap lap;
        lap.seconds = secondsFor([&] {
            for (const Query query : queries) search->run(query, lap);
        });
        return lap;
    };
}

} // namespace pathscope::benchmark
