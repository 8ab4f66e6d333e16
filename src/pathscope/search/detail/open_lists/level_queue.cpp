#include "pathscope/search/detail/open_lists/level_queue.hpp"

namespace pathscope::detail {

void LevelQueue::makeRoom(std::size_t lane) {
    constexpr std::size_t kSmallest = 256;
    std::vector<Entry>& entries = storage_[lane];
    const std::ptrdiff_t count = lanes_[lane].tail - lanes_[lane].head;
    if (lanes_[lane].head != entries.data())
        std::copy(lanes_[lane].head, lanes_[lane].tail, entries.data());
    entries.resize(std::max({entries.size(), kSmallest, 3 * static_cast<std::size_t>(count)}));
    lanes_[lane] = {entries.data(), entries.data() + count, entries.data() + entries.size()};
}

std::size_t LevelQueue::bytes() const {
    std::size_t total = 0;
    for (const auto& entries : storage_) total += entries.capacity() * sizeof(Entry);
    return total;
}

} // namespace pathscope::detail
