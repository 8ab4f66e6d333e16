#pragma once

#include "pathscope/grid/detail/navmesh/flat_point.hpp"
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace pathscope::detail {

struct TrackPoint {
    std::int64_t frame = 0;
    FlatPoint at;
};

/// Where one agent was over time, in a few bytes a point. A report is kept if the agent has moved a
/// fifth of a cell or 15 frames have passed since the last that was, and so are the two ends of
/// every pause. The points are stored as differences, in blocks that copies of the track share.
class AgentTrack {
public:
    /// Takes the reports in order of their frames, and returns false for one that is late. `cell`
    /// is the width of a cell, or what stands for that on a graph.
    bool add(TrackPoint report, double cell);

    bool empty() const { return !latest_; }
    /// The track must not be empty.
    std::int64_t firstFrame() const;
    std::int64_t lastFrame() const { return latest_->frame; }
    /// Whether it is often in two places in one frame, as when two agents have the same name.
    bool isInTwoPlaces() const { return doubleReports_ >= 10; }

    /// The points from the last one at or before `from`, to the first one at or after `to`.
    std::vector<TrackPoint> around(std::int64_t from, std::int64_t to) const;

private:
    struct Block {
        TrackPoint first;
        /// The unit of the differences.
        double step = 0;
        std::vector<std::uint8_t> differences;

        void decode(std::vector<TrackPoint>& points) const;
    };

    void keep(TrackPoint point, double cell);

    std::vector<std::shared_ptr<const Block>> full_;
    /// The block that is being filled, and its last point.
    std::optional<Block> open_;
    TrackPoint kept_;
    std::optional<TrackPoint> latest_;
    bool wasStill_ = false;
    std::uint32_t doubleReports_ = 0;
};

} // namespace pathscope::detail
