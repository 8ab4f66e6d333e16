#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pathscope::detail {

/// What is behind a finding: a line of the user's search that is wrong, or a reason why it was
/// slow. Causes are tried, and reported, in this order.
enum class Cause : std::uint8_t {
    SwappedAxes,
    FlippedY,
    StartBlocked,
    ClosedSetBroken,
    CutsCorners,
    AlwaysOverwrites,
    ParentNotUpdated,
    DiagonalAsStraight,
    TerrainIgnored,
    TerrainOnWholeG,
    BoundsOffByOne,
    MissingDirection,
    NeverImproves,
    StaleState,
    OrderInverted,
    OrderByH,
    OrderByG,
    HeapNotUpdated,
    HNoAbs,
    HToStart,
    HOfParent,
    HSwappedAxes,
    HAccumulates,
    HScale,
    HFormula,
    LinkShortcut,
    CheapTerrain,
    HRounded,
    GoalTestOneAxis,
    StopsOnSight,
    NeverEnded,
    OtherQuery,
    EdgeReversed,
    RowWrap,
    MapDiffers,
    PathWithoutRoute,
    StepCost,
    GNotSummed,
    GIncludesH,
    HNotANumber,
    OrderComparison,
    Crashed,
    // These are errors of an agent, which show in where it goes after its searches.
    StartMismatch,
    PathBlocked,
    InsideWall,
    Oscillates,
    LeftPath,
    Stuck,
    // The causes from here on are advice on a search that is correct.
    UnknownRules,
    HeadingNotInState,
    UnreachableGoal,
    TimeOutsideLoop,
    Zigzag,
    WeakHeuristic,
    TieFlood,
    GrazesWall,
    PastTheGoal,
    UnitBlocks,
    // These show only across the searches of a play session.
    RepeatedQuery,
    Repaths,
    SharedGoal,
    SlowOpenList,
    LongSearch
};

inline constexpr std::size_t kCauseCount = static_cast<std::size_t>(Cause::LongSearch) + 1;

constexpr bool isAboutH(Cause cause) {
    return (cause >= Cause::HNoAbs && cause <= Cause::HRounded) || cause == Cause::HNotANumber ||
           cause == Cause::WeakHeuristic;
}

struct CauseText {
    /// As JSON names it.
    std::string_view name;
    std::string_view headline;
    /// Which line of an ordinary A* to change, and to what.
    std::string_view fix;
};

const CauseText& textOf(Cause cause);
inline std::string_view nameOf(Cause cause) { return textOf(cause).name; }

} // namespace pathscope::detail
