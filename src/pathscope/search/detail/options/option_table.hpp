#pragma once

// Every search option, declared once. Flags, warnings, controls, keys and scene files follow from
// this table.

#include "pathscope/search/options.hpp"

#include "pathscope/grid/detail/worlds/world.hpp"
#include "pathscope/grid/grid.hpp"
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

struct Choice {
    std::string_view name;
    const char* label;
    const char* help;
};

enum class OptionKind : std::uint8_t { Choice, Switch, Text };

/// What an option is about. Code that treats several options alike goes by this, not by their
/// names.
enum class OptionGroup : std::uint8_t {
    /// Hexes, terrain rules and turn costs.
    Layout,
    Edges,
    /// Units and the table of tile types.
    Tiles,
    Movement,
    /// Decides whether the path is a shortest one.
    Algorithm,
    /// Chooses the heuristic, or a part of it.
    Heuristic,
    /// Decides between cells that are equally good.
    Order,
    /// When to give up, and what to return then.
    Budget,
    Origin
};

/// All that decides whether an option applies.
struct OptionContext {
    const SearchOptions& options;
    World world;
    TerrainSummary terrain;
    /// Whether the map may get other terrain while these options hold, as it may in the window.
    bool canChangeTerrain = false;

    bool hasSquares() const { return world.hasGrid() && options.movement.hex == HexLayout::None; }
};

/// Why an option does not apply.
struct WhyNot {
    enum class Kind : std::uint8_t {
        /// It has nothing to act on: a flag gets a warning, and the control is hidden.
        Irrelevant,
        /// Another option takes its effect away: a flag gets a warning, and the control is grayed.
        Overridden,
        /// No search can run with its present value.
        Refused
    };
    Kind kind;
    std::string reason;
};

using OptionRule = std::optional<WhyNot> (*)(const OptionContext&);
using OptionGetter = std::function<std::string(const SearchOptions&)>;
using OptionSetter = std::function<Result<void>(SearchOptions&, std::string_view)>;

/// The value that leaves an option for pathscope to work out.
inline constexpr std::string_view kAutomatic = "auto";

struct OptionSpec {
    OptionGroup group;
    std::string_view name;
    const char* label;
    const char* help;
    /// Returns the value in force as text, which is empty if there is none to show.
    OptionGetter get;
    OptionSetter set;
    OptionKind kind = OptionKind::Text;
    /// How the value is written in --help, for Text.
    std::string_view placeholder = {};
    std::vector<Choice> choices = {};
    /// Null if the option always applies.
    OptionRule rule = nullptr;
    /// How a pane's title tells the option, if not by its label and value. Empty text leaves it
    /// out.
    OptionGetter title = {};
    /// Whether the value in force was worked out, and not given.
    bool (*isAutomatic)(const SearchOptions&) = nullptr;
    /// Whether each use of the flag adds to the earlier ones.
    bool isRepeatable = false;
    /// Whether it sets other options, which must then be able to win over it.
    bool goesFirst = false;

    /// The value as the user gave it, which is kAutomatic if they left it open.
    std::string stated(const SearchOptions& options) const;
    /// Nothing if the option applies.
    std::optional<WhyNot> whyNot(const OptionContext& context) const;
    /// For each choice, why no search could run with it, or empty text.
    std::vector<std::string> refusals(const OptionContext& context) const;
};

std::span<const OptionSpec> optionTable();
const OptionSpec* findOption(std::string_view name);
bool isInGroup(std::string_view name, OptionGroup group);

/// Says why, if the rules make no sense together or on this map.
Result<void> checkWorld(const SearchOptions& options, const GridData& grid,
                        const TerrainSummary& terrain);
/// Says why, if the algorithm cannot honor these options on this map.
Result<void> checkAlgorithm(const SearchOptions& options, const GridData& grid,
                            const TerrainSummary& terrain);
/// Gives each option that this map refuses its default, such as hexes on a graph.
void fitOptionsToMap(SearchOptions& options, const Grid& grid);

/// The places of a map, as these options number and lay them out.
inline World worldOn(const GridData& grid, const SearchOptions& options) {
    return {grid, options.origin, options.offset, options.movement.hex};
}

/// The position of the choice with this name, in any letter case.
Result<std::size_t> findChoice(std::span<const Choice> choices, std::string_view name);
/// What the window calls the current value of an option.
std::string valueLabel(const SearchOptions& options, std::string_view name);
/// The heuristic, tie rule or other choice as a flag names it.
std::string optionValue(const SearchOptions& options, std::string_view name);

/// Whether a unit is chosen, and the table and the agent size are still those of its profile.
bool isUnitAsSaved(const SearchOptions& options);

/// A cost as a flag writes it: a number, or sqrt2.
std::string formatCost(double cost);
Result<double> parseCost(std::string_view text);

} // namespace pathscope::detail
