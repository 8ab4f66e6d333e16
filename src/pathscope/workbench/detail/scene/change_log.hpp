#pragma once

#include "pathscope/grid/detail/cell_rect.hpp"

#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// The parts of the grid that edits have touched, so that a picture of it repaints only those.
class ChangeLog {
public:
    using Position = std::uint64_t;

    void add(CellRect area) {
        constexpr std::size_t kMostKept = 1U << 16U;
        if (areas_.size() == kMostKept) addEverything();
        areas_.push_back(area);
    }
    void addEverything() {
        first_ = end() + 1;
        areas_.clear();
    }

    Position end() const { return first_ + areas_.size(); }
    /// The areas changed since `position`. Nothing if the whole grid may have changed.
    std::optional<std::span<const CellRect>> since(Position position) const {
        if (position < first_ || position > end()) return std::nullopt;
        return std::span(areas_).subspan(static_cast<std::size_t>(position - first_));
    }

private:
    Position first_ = 1;
    std::vector<CellRect> areas_;
};

} // namespace pathscope::detail
