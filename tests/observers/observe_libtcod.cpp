// Prints a trace of libtcod's A*, watched through its public cost callback.
//
// The library asks for the cost of every step out of a cell that it expands, which shows the order
// of the expansions. It does not show G or H, so the observer keeps them as the library does: G is
// the sum of the steps, and H is the straight distance. The path is the library's own, and the
// program fails if the observer's parents disagree with it.
//
// Usage: observe_libtcod [--terrain]

#include <libtcod/path.h>

#include <cmath>
#include <cstdio>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr float diagonalCost = 1.41F; // The value that libtcod's manual suggests.
constexpr int queriesPerMap = 20;

struct Cell {
    int x = 0;
    int y = 0;
    auto operator<=>(const Cell&) const = default;
};

using Rows = std::vector<std::string>;

// The standard fixes the numbers of mt19937, but not those of its distributions.
int randomBelow(std::mt19937& random, int limit) { return static_cast<int>(random() % limit); }

// Scatters walls, and seals off the cell 0,0 so that some goals have no route.
Rows makeMap(std::mt19937& random, int width, int height, bool withTerrain) {
    Rows rows(height, std::string(width, '.'));
    for (std::string& row : rows) {
        for (char& tile : row) {
            const int roll = randomBelow(random, 100);
            if (roll < 28) {
                tile = '#';
            } else if (withTerrain && roll < 60) {
                tile = '5';
            }
        }
    }
    rows[0].replace(0, 2, ".#");
    rows[1].replace(0, 2, "##");
    return rows;
}

Cell randomFreeCell(std::mt19937& random, const Rows& rows) {
    while (true) {
        const Cell cell{randomBelow(random, static_cast<int>(rows[0].size())),
                        randomBelow(random, static_cast<int>(rows.size()))};
        if (rows[cell.y][cell.x] != '#' && cell != Cell{0, 0}) return cell;
    }
}

// libtcod takes a cost of 0 for a wall.
float terrainCost(char tile) {
    if (tile == '#') return 0;
    if (tile == '.') return 1;
    return static_cast<float>(tile - '0');
}

struct Observer {
    const Rows& rows;
    Cell goal;
    std::optional<Cell> expanding = {};
    std::map<Cell, float> g = {};
    std::map<Cell, Cell> parent = {};

    double estimate(Cell cell) const { return std::hypot(cell.x - goal.x, cell.y - goal.y); }

    float onStep(Cell from, Cell to) {
        if (expanding != from) std::printf("{\"expand\":[%d,%d]}\n", from.x, from.y);
        expanding = from;

        const float terrain = terrainCost(rows[to.y][to.x]);
        if (terrain == 0) return 0;
        const bool diagonal = from.x != to.x && from.y != to.y;
        const float newG = g[from] + terrain * (diagonal ? diagonalCost : 1.0F);

        // To libtcod a G of 0 means unseen, so it opens the start a second time.
        if (g[to] == 0 || newG < g[to]) {
            g[to] = newG;
            parent[to] = from;
            std::printf("{\"open\":[%d,%d],\"parent\":[%d,%d],\"g\":%.7g,\"h\":%.7g}\n", to.x, to.y,
                        from.x, from.y, newG, estimate(to));
        }
        return terrain;
    }
};

float stepCallback(int fromX, int fromY, int toX, int toY, void* observer) {
    return static_cast<Observer*>(observer)->onStep({fromX, fromY}, {toX, toY});
}

void printHeader(const Rows& rows, Cell start, Cell goal) {
    std::printf("{\"pathscope_trace\":2,\"start\":[%d,%d],\"goal\":[%d,%d],\"map\":[", start.x,
                start.y, goal.x, goal.y);
    const char* separator = "";
    for (const std::string& row : rows) {
        std::printf("%s\"%s\"", separator, row.c_str());
        separator = ",";
    }
    std::puts("]}");
}

// Prints the path, which lacks its start. Returns whether it follows the observer's parents.
bool printPath(TCOD_path_t path, const Observer& observer, Cell start) {
    bool agrees = true;
    Cell previous = start;
    std::printf("{\"path\":[");
    for (int index = 0; index < TCOD_path_size(path); ++index) {
        Cell cell;
        TCOD_path_get(path, index, &cell.x, &cell.y);
        std::printf("%s[%d,%d]", index == 0 ? "" : ",", cell.x, cell.y);
        if (observer.parent.at(cell) != previous) agrees = false;
        previous = cell;
    }
    std::puts("]}");
    return agrees;
}

// Returns false if the observer lost track of the library.
bool traceSearch(const Rows& rows, Cell start, Cell goal) {
    Observer observer{rows, goal};
    printHeader(rows, start, goal);
    std::printf("{\"open\":[%d,%d],\"parent\":null,\"g\":0,\"h\":%.7g}\n", start.x, start.y,
                observer.estimate(start));

    TCOD_path_t path = TCOD_path_new_using_function(static_cast<int>(rows[0].size()),
                                                    static_cast<int>(rows.size()), stepCallback,
                                                    &observer, diagonalCost);
    bool agrees = true;
    if (TCOD_path_compute(path, start.x, start.y, goal.x, goal.y)) {
        agrees = printPath(path, observer, start);
    } else {
        std::puts("{\"path\":null}");
    }
    TCOD_path_delete(path);
    return agrees;
}

} // namespace

int main(int argc, char** argv) {
    const bool withTerrain = argc > 1 && std::string_view(argv[1]) == "--terrain";
    std::mt19937 random(1);
    for (const auto& [width, height] : {std::pair{22, 13}, {15, 24}, {29, 16}}) {
        const Rows rows = makeMap(random, width, height, withTerrain);
        for (int query = 0; query < queriesPerMap; ++query) {
            const Cell start = randomFreeCell(random, rows);
            Cell goal = start;
            while (goal == start) goal = randomFreeCell(random, rows);
            if (query % 10 == 9) goal = {0, 0};
            if (!traceSearch(rows, start, goal)) {
                std::cerr << "The observer's parents differ from libtcod's path.\n";
                return 1;
            }
        }
    }
}
