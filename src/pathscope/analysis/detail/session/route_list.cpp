#include "pathscope/analysis/detail/session/route_list.hpp"

#include <utility>

namespace pathscope::detail {
namespace {

constexpr std::size_t kRoutesInBlock = 256;

} // namespace

void RouteList::add(std::span<const FlatPoint> line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (i > 0 && i + 1 < line.size()) {
            const FlatPoint before = line[i] - line[i - 1];
            const FlatPoint after = line[i + 1] - line[i];
            if (before.cross(after) == 0 && before.dot(after) > 0) continue;
        }
        open_.numbers.push_back(static_cast<float>(line[i].x));
        open_.numbers.push_back(static_cast<float>(line[i].y));
    }
    open_.ends.push_back(static_cast<std::uint32_t>(open_.numbers.size()));
    if (open_.ends.size() < kRoutesInBlock) return;
    full_.push_back(std::make_shared<Block>(open_));
    open_ = {};
}

std::vector<FlatPoint> RouteList::operator[](std::size_t search) const {
    const std::size_t number = search / kRoutesInBlock;
    const std::size_t position = search % kRoutesInBlock;
    const Block& block = number < full_.size() ? *full_[number] : open_;
    std::vector<FlatPoint> line;
    for (std::size_t i = position == 0 ? 0 : block.ends[position - 1]; i < block.ends[position];
         i += 2)
        line.push_back({block.numbers[i], block.numbers[i + 1]});
    return line;
}

} // namespace pathscope::detail
