#pragma once

#include "pathscope/base/result.hpp"
#include "pathscope/grid/terrain.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace pathscope::detail {

/// Gives the tile types with this name a terrain.
struct TileRule {
    std::string name;
    Terrain terrain;

    friend bool operator==(const TileRule&, const TileRule&) = default;
};
using TileTable = std::vector<TileRule>;

/// The name that stands for every type that a table does not name.
inline constexpr std::string_view kOtherTiles = "other";
inline constexpr std::size_t kMaxTileRules = 2000;

/// A kind of unit, such as infantry or a boat.
struct UnitProfile {
    std::string name;
    TileTable table;
    int agentSize = 1;
};
inline constexpr std::size_t kMaxUnits = 64;

/// What the user has said about a level's tile types.
struct TileChoices {
    TileTable table;
    /// The profile that the table came from, or empty.
    std::string unit;
    std::vector<UnitProfile> units;

    bool empty() const { return table.empty() && units.empty(); }
    /// Finds a profile by its name in any letter case. Null if there is none.
    UnitProfile* findUnit(std::string_view name);
};

/// Two names mean the same type if their keys are equal. A word counts in any letter case, a single
/// character only in its own, and a number however it is written.
std::string tileKey(std::string_view name);

/// Reads "NAME=COST" or "NAME=wall". The name ends at the last "=".
Result<TileRule> parseTileRule(std::string_view text);
std::string formatTileRule(const TileRule& rule);
/// "wall", or the cost.
std::string formatTerrain(Terrain terrain);
/// Adds a rule in place of any with the same name.
Result<void> addTileRule(TileTable& table, TileRule rule);

} // namespace pathscope::detail
