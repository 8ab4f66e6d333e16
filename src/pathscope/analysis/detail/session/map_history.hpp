#pragma once

#include "pathscope/trace/detail/map_journal.hpp"
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace pathscope::detail {

/// A state of the game's map. The first is 0, and each change makes the next.
using MapVersion = std::uint32_t;

/// Every map that a session was played on, kept as a few whole maps and the edits between them.
class MapHistory {
public:
    /// Takes the map of the next search: `base` with the `edits` of its journal, which is `grid` in
    /// whole. Returns the last version if the map has not changed, and otherwise a new one.
    MapVersion add(const std::shared_ptr<const Grid>& base, const MapMoment& edits,
                   const std::shared_ptr<const Grid>& grid);

    std::size_t size() const { return versions_.size(); }
    /// Makes the map as it was then.
    Grid gridAt(MapVersion version) const;
    /// The edits that turn one version's map into another's, which may be earlier. There are none
    /// to give if a whole map came between them.
    std::optional<std::vector<MapEdit>> editsBetween(MapVersion from, MapVersion to) const;
    /// A whole map from which that version differs only by edits, and so has its size.
    const Grid& baseOf(MapVersion version) const { return *bases_[versions_[version].base].grid; }
    /// Whether a cell, counted from the top left, was a wall then. One off the map was not.
    bool isWall(MapVersion version, Cell cell) const;
    bool hasEdits() const { return !edits_.empty(); }
    /// Whether an edit ever changed this cell of that version's map.
    bool isEverEdited(MapVersion version, Cell cell) const;
    /// How often the game has put another map in place of its last, rather than edited it.
    std::uint32_t replacements() const { return replacements_; }
    /// Two versions with the same cells have the same fingerprint, as when a door opens and closes
    /// again.
    std::uint64_t fingerprintOf(MapVersion version) const { return versions_[version].fingerprint; }

private:
    struct Base {
        std::shared_ptr<const Grid> grid;
        std::size_t firstEdit;
    };
    struct Version {
        std::size_t base;
        /// The version is its base with the edits up to this one.
        std::size_t endEdit;
        std::uint64_t fingerprint;
    };

    /// The cell must be on the map.
    Terrain terrainAt(MapVersion version, Cell cell) const;
    void addBase(const std::shared_ptr<const Grid>& grid);
    void addWholeMap(const std::shared_ptr<const Grid>& grid);
    /// Only the cells with these indices may differ from the last map's.
    void addEdits(const std::shared_ptr<const Grid>& grid, std::vector<std::size_t> indices);

    std::vector<Base> bases_;
    std::vector<MapEdit> edits_;
    std::vector<Version> versions_;
    /// The positions in `edits_` of each cell's edits, by the cell's index.
    std::unordered_map<std::size_t, std::vector<std::size_t>> editsOfCell_;
    std::uint32_t replacements_ = 0;
    /// The last map, in whole and as it was given.
    std::shared_ptr<const Grid> last_;
    std::shared_ptr<const Grid> lastBase_;
    MapMoment lastEdits_;
};

/// Mixes a value into a hash, so that every bit of each affects every bit of the result.
constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ (hash >> 31U)) * 0x9E3779B97F4A7C15U + value + 1;
    hash = (hash ^ (hash >> 29U)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 32U);
}

inline std::uint64_t bitsOf(Cell cell) { return std::bit_cast<std::uint64_t>(cell); }
inline std::uint64_t bitsOf(double value) { return std::bit_cast<std::uint64_t>(value); }

} // namespace pathscope::detail
