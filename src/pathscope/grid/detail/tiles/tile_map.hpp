#pragma once

#include "pathscope/grid/detail/editing/reshape.hpp"
#include "pathscope/grid/detail/tiles/tile_table.hpp"

#include <array>
#include <optional>
#include <unordered_map>

// A level as its editor has it: which tile types lie on each cell. A table turns that into a Grid.

namespace pathscope::detail {

using TypeIndex = std::uint16_t;
using StackIndex = std::uint16_t;
inline constexpr TypeIndex kNoType = 0xFFFF;
/// The stack of a cell that holds no tile.
inline constexpr StackIndex kBareGround = 0;
/// Marks a cell that the user has painted, which no table changes.
inline constexpr StackIndex kPainted = 0xFFFF;

enum class TileKind : std::uint8_t {
    /// A character, a number, a color or an LDtk value.
    Value,
    Layer,
    Class,
    /// The tiles that share a property, or that have a collision shape.
    Property,
    Tile
};

struct TileType {
    std::string name;
    TileKind kind = TileKind::Value;
    /// What the file says that the type is, if it says anything.
    std::optional<Terrain> usual = {};
    /// Other names that a table may use.
    std::vector<std::string> aliases = {};
    /// Whether `usual` is only a guess for the preview, so that the user must be asked.
    bool needsCost = false;
    bool countsAsOther = true;
    /// A collision layer's wall yields only to a bridge above it, or to the table.
    bool isFirmWall = false;
    bool isBridge = false;
    /// The editor's color for it, as 0xRRGGBB.
    std::optional<std::uint32_t> color = {};
    /// The first line of a text map that holds it.
    std::size_t line = 0;
    /// How many tiles of the map are of this type.
    std::size_t count = 0;
};

/// What a list calls a type: its name, or "tile 12".
inline std::string labelOf(const TileType& type) {
    return type.kind == TileKind::Tile ? "tile " + type.name : type.name;
}

/// All the types of one tile, the most specific first, and then kNoType.
using TypesOfTile = std::array<TypeIndex, 4>;
constexpr TypesOfTile onlyType(TypeIndex type) { return {type, kNoType, kNoType, kNoType}; }

/// A tile, on top of an earlier stack.
struct TileStack {
    StackIndex below = kBareGround;
    TypesOfTile top = onlyType(kNoType);
};

struct TileMap {
    int width = 0;
    int height = 0;
    std::vector<TileType> types;
    std::vector<TileStack> stacks = {{}};
    /// Each cell's stack, row by row.
    std::vector<StackIndex> cells;
    /// Nothing in the file says where the walls are, so a table must name some type.
    bool marksNoWalls = false;
    /// Whether walls and plain ground are exchanged, wherever the table does not decide.
    bool isSwapped = false;

    /// The rule that names each type, or null. The rule for "other" names none.
    std::vector<const TileRule*> rulesIn(const TileTable& table) const;
    /// Each stack's terrain: the topmost tile that says anything decides.
    std::vector<Terrain> terrainOfStacks(const TileTable& table) const;
    Grid gridWith(const TileTable& table) const;
    /// The types whose meaning the user must still give. If the file marks no walls, that is all of
    /// them until the table names one.
    std::vector<TypeIndex> unclearTypes(const TileTable& table) const;
    /// The names in the table that no type has.
    std::vector<std::string> strangersIn(const TileTable& table) const;
    /// For each stack, whether any of its tiles is of this type.
    std::vector<std::uint8_t> stacksWith(TypeIndex type) const;
    void countTypes();
};

/// The rule for "other", or null.
const TileRule* ruleForOther(const TileTable& table);
TileMap reoriented(const TileMap& map, Reorientation how);
/// Crops or extends a map at its right and bottom edges. New cells count as painted.
TileMap resized(const TileMap& map, int width, int height);
/// Makes each terrain of a grid a type, named as in a text map. Nothing if there are too many.
std::optional<TileMap> tileMapOf(const Grid& grid);

/// Builds a tile map, layer by layer from the bottom.
class TileMapBuilder {
public:
    TileMapBuilder() = default;
    TileMapBuilder(int width, int height);

    /// Returns the earlier type of that kind and name, if there is one.
    TypeIndex add(TileType type);
    TileType& type(TypeIndex index) { return map_.types[index]; }
    StackIndex stackOf(StackIndex below, TypesOfTile top);
    void lay(std::size_t cell, TypesOfTile tile) {
        map_.cells[cell] = stackOf(map_.cells[cell], tile);
    }
    /// For a map of one layer: these make a type's stack, and add the next cell.
    StackIndex addValue(TileType type) {
        return stackOf(kBareGround, onlyType(add(std::move(type))));
    }
    void append(StackIndex stack) { map_.cells.push_back(stack); }
    /// Whether there were more types or stacks than the indices can tell apart.
    bool hasOverflowed() const { return hasOverflowed_; }
    TileMap finish(int width, int height) &&;

private:
    TileMap map_;
    std::unordered_map<std::string, TypeIndex> typesByName_;
    /// For each stack, the stacks that are one tile higher.
    std::vector<std::unordered_map<std::uint64_t, StackIndex>> stacksAbove_ = {{}};
    StackIndex latest_ = kBareGround;
    bool hasOverflowed_ = false;
};

} // namespace pathscope::detail
