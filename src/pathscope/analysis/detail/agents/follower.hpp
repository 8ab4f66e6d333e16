#pragma once

#include "pathscope/analysis/detail/agents/episode.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"

namespace pathscope::detail {

/// Follows an agent along one path, a report at a time, and notes where it stands still, leaves the
/// path or comes to a new wall. Once the agent has arrived, it may do as it likes.
class Follower {
public:
    Follower(const SessionProfile& session, std::uint32_t search, RouteLine route);

    /// An agent that searches again where it stands has been standing all the same.
    void carryOnFrom(const Follower& earlier);
    void step(const TrackPoint& report);

    enum class End : std::uint8_t {
        /// The agent searched again, went idle, or its level is over.
        Released,
        /// Its next path's follower carries on from this one.
        CarriedOn,
        ReportsEnded
    };
    /// Returns all that it has noted.
    std::vector<Episode> finish(End end, std::int64_t frame);

    /// Whether nothing so far speaks against the agent following this path.
    bool fits() const;
    double progress() const { return furthest_; }
    bool isAhead(FlatPoint point) const;
    bool hasCarriedOn() const { return hasCarriedOn_; }

private:
    /// The time since the agent last got further.
    struct Standstill {
        std::int64_t since = 0;
        /// The last place at which it got further along the path, and how far from there it has
        /// been.
        FlatPoint anchor;
        double reach = 0;
    };
    /// The time since the agent was last on its path.
    struct Excursion {
        FlatPoint from;
        double along = 0;
        double walked = 0;
        /// The first report that was too far away, and the largest distance.
        std::optional<TrackPoint> left = {};
        double farthest = 0;
        /// How much of `walked` was the longest leap between two reports.
        double leap = 0;
    };
    struct Blockage {
        std::int64_t since = 0;
        FlatPoint wall;
        /// The last report in which the wall was there.
        std::int64_t until = 0;
    };

    void watchPath(const TrackPoint& report, double moved);
    void watchWalls(const TrackPoint& report);
    void watchProgress(const TrackPoint& report);
    bool isHeadingForPath() const;
    void noteExcursion(bool isOpen);
    void noteStandstill(bool isOpen);

    const SessionProfile* session_;
    std::uint32_t search_;
    RouteLine route_;
    std::vector<RouteCell> editedCells_;

    std::optional<TrackPoint> last_;
    /// Whether the agent was clearly walking up to that report.
    bool wasBrisk_ = false;
    RouteLine::Foot foot_;
    double furthest_ = 0;
    std::optional<Standstill> standstill_;
    Excursion excursion_;
    std::optional<Blockage> blockage_;
    bool isOver_ = false;
    bool hasCarriedOn_ = false;
    /// Whether it has got anywhere on this path, or on one that this carries on from.
    bool hasWalked_ = false;
    std::vector<Episode> episodes_;
};

} // namespace pathscope::detail
