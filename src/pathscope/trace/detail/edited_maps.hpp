#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <memory>
#include <vector>

namespace pathscope::detail {

/// Makes the whole maps that searches ran on, from a base and its edits. A map that nobody holds
/// any more is edited into the next one, so a long trace copies its map only a few times.
class EditedMaps {
public:
    /// Returns the search with no edits pending.
    SharedRecording apply(const SharedRecording& search);
    /// The moment must have a journal.
    std::shared_ptr<const Grid> gridAt(const MapMoment& moment);

private:
    struct Copy {
        std::shared_ptr<Grid> grid;
        MapMoment moment;
    };

    std::vector<Copy> copies_;
};

} // namespace pathscope::detail
