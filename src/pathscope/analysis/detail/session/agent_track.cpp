#include "pathscope/analysis/detail/session/agent_track.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {
namespace {

constexpr double kStepsInCell = 64;
constexpr std::size_t kBlockBytes = 240;

/// Writes seven bits to a byte, with the sign in the lowest bit.
void appendDifference(std::vector<std::uint8_t>& bytes, std::int64_t value) {
    auto bits = static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value);
    for (; bits >= 0x80; bits >>= 7U) bytes.push_back(static_cast<std::uint8_t>(bits | 0x80U));
    bytes.push_back(static_cast<std::uint8_t>(bits));
}

std::int64_t takeDifference(const std::uint8_t*& byte) {
    std::uint64_t bits = 0;
    unsigned shift = 0;
    for (; *byte >= 0x80; shift += 7) bits |= std::uint64_t{*byte++ & 0x7FU} << shift;
    bits |= std::uint64_t{*byte++} << shift;
    const auto size = static_cast<std::int64_t>(bits / 2);
    return bits % 2 == 0 ? size : -size - 1;
}

} // namespace

void AgentTrack::Block::decode(std::vector<TrackPoint>& points) const {
    TrackPoint point = first;
    points.push_back(point);
    const std::uint8_t* end = differences.data() + differences.size();
    for (const std::uint8_t* byte = differences.data(); byte != end;) {
        point.frame += takeDifference(byte);
        point.at.x += step * static_cast<double>(takeDifference(byte));
        point.at.y += step * static_cast<double>(takeDifference(byte));
        points.push_back(point);
    }
}

void AgentTrack::keep(TrackPoint point, double cell) {
    constexpr double kMostSteps = 1e9;
    const double step = cell / kStepsInCell;
    const double x = std::round((point.at.x - kept_.at.x) / step);
    const double y = std::round((point.at.y - kept_.at.y) / step);
    const auto frames = static_cast<double>(point.frame - kept_.frame);
    const bool fits = open_ && open_->step == step && open_->differences.size() < kBlockBytes &&
                      std::max({std::abs(x), std::abs(y), frames}) < kMostSteps;
    if (!fits) {
        if (open_) full_.push_back(std::make_shared<Block>(*open_));
        open_ = Block{point, step, {}};
        kept_ = point;
        return;
    }
    for (const double difference : {frames, x, y})
        appendDifference(open_->differences, static_cast<std::int64_t>(difference));
    kept_ = {point.frame, {kept_.at.x + step * x, kept_.at.y + step * y}};
}

bool AgentTrack::add(TrackPoint report, double cell) {
    constexpr std::int64_t kLongestGap = 15;
    if (!latest_) {
        keep(report, cell);
        latest_ = report;
        return true;
    }
    if (report.frame < latest_->frame) return false;
    const double moved = (report.at - latest_->at).length();
    if (report.frame == latest_->frame) {
        doubleReports_ += moved > 2 * cell && !isInTwoPlaces() ? 1U : 0U;
        latest_ = report;
        return true;
    }
    // Whether a report is kept shows only when the next one comes.
    const bool isStill = moved < cell / 1000;
    const bool isTurningPoint = std::exchange(wasStill_, isStill) != isStill;
    const bool isDue =
        report.frame - kept_.frame > kLongestGap || (latest_->at - kept_.at).length() >= 0.2 * cell;
    if (latest_->frame > kept_.frame && (isTurningPoint || isDue)) keep(*latest_, cell);
    latest_ = report;
    return true;
}

std::int64_t AgentTrack::firstFrame() const {
    return (full_.empty() ? *open_ : *full_.front()).first.frame;
}

std::vector<TrackPoint> AgentTrack::around(std::int64_t from, std::int64_t to) const {
    std::vector<TrackPoint> points;
    if (empty()) return points;
    const auto needsMore = [&] { return points.empty() || points.back().frame < to; };
    auto block = std::ranges::upper_bound(full_, from, {},
                                          [](const auto& full) { return full->first.frame; });
    if (block != full_.begin() && from < open_->first.frame) --block;
    for (; block != full_.end() && needsMore(); ++block) (*block)->decode(points);
    if (needsMore()) open_->decode(points);
    if (needsMore() && latest_->frame > points.back().frame) points.push_back(*latest_);

    const auto last = std::ranges::lower_bound(points, std::max(from, to), {}, &TrackPoint::frame);
    if (last != points.end()) points.erase(last + 1, points.end());
    const auto after = std::ranges::upper_bound(points, from, {}, &TrackPoint::frame);
    if (after != points.begin()) points.erase(points.begin(), after - 1);
    return points;
}

} // namespace pathscope::detail
