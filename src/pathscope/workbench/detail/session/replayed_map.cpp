#include "pathscope/workbench/detail/session/replayed_map.hpp"

#include <utility>

namespace pathscope::detail {

void ReplayedMap::moveTo(std::shared_ptr<const MapHistory> maps, MapVersion version) {
    const bool isSameHistory = maps_ && version_ < maps->size() &&
                               &maps->baseOf(version_) == &maps_->baseOf(version_) &&
                               maps->fingerprintOf(version_) == maps_->fingerprintOf(version_);
    if (const auto edits = isSameHistory ? maps->editsBetween(version_, version) : std::nullopt) {
        for (const MapEdit& edit : *edits)
            if (grid_.set(edit.cell, edit.terrain)) changes_.add(CellRect::around(edit.cell));
    } else {
        grid_ = maps->gridAt(version);
        changes_.addEverything();
    }
    maps_ = std::move(maps);
    version_ = version;
}

} // namespace pathscope::detail
