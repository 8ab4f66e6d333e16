#include "pathscope/trace/detail/edited_maps.hpp"

#include "pathscope/trace/detail/map_journal.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

std::shared_ptr<const Grid> EditedMaps::gridAt(const MapMoment& moment) {
    std::erase_if(copies_, [&](const Copy& copy) { return copy.moment.journal != moment.journal; });
    auto chosen = std::ranges::find(copies_, moment, &Copy::moment);
    if (chosen != copies_.end()) return chosen->grid;

    // A prepared map holds only the grid's data. share() adds one more owner to the grid's own.
    chosen = std::ranges::find_if(copies_, [](const Copy& copy) {
        return copy.grid.use_count() == 1 && copy.grid->share().use_count() == 2;
    });
    if (chosen == copies_.end()) {
        constexpr std::size_t kMostCopies = 4;
        if (copies_.size() == kMostCopies) copies_.erase(copies_.begin());
        chosen = copies_.insert(
            copies_.end(), {std::make_shared<Grid>(*moment.journal->base()), {moment.journal, 0}});
    }
    moment.journal->move(*chosen->grid, chosen->moment.edits, moment.edits);
    chosen->moment = moment;
    return chosen->grid;
}

SharedRecording EditedMaps::apply(const SharedRecording& search) {
    if (search->pendingEdits.edits == 0) return search;
    auto whole = std::make_shared<RecordedSearch>(*search);
    whole->grid = gridAt(search->pendingEdits);
    whole->appliedEdits = std::exchange(whole->pendingEdits, {});
    return whole;
}

} // namespace pathscope::detail
