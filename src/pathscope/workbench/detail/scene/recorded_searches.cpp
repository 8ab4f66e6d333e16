#include "pathscope/workbench/detail/scene/recorded_searches.hpp"

#include "pathscope/workbench/detail/jobs/deadline.hpp"

#include <map>

namespace pathscope::detail {

namespace {

void copyAudits(const std::vector<RecordedSearches::Item>& from,
                std::span<RecordedSearches::Item> to) {
    std::map<const RecordedSearch*, std::shared_ptr<const Result<Audit>>> audits;
    for (const auto& item : from) audits[item.search.get()] = item.audit;
    for (auto& item : to)
        if (const auto found = audits.find(item.search.get()); !item.audit && found != audits.end())
            item.audit = found->second;
}

} // namespace

void RecordedSearches::setSearches(const std::vector<SharedRecording>& searches,
                                   std::uint64_t firstNumber) {
    const std::vector<Item> earlier = std::exchange(items_, {});
    for (const SharedRecording& search : searches) items_.push_back({search, firstNumber++});
    copyAudits(earlier, items_);
    const auto effort = [](const Item& item) {
        return std::pair(item.search->seconds.value_or(0), item.search->expansions);
    };
    slowest_ =
        static_cast<std::size_t>(std::ranges::max_element(items_, {}, effort) - items_.begin());
    hasNews_ = true;
}

void RecordedSearches::update(const SharedRecording& shown) {
    if (shown != shown_.search) {
        shown_ = {shown};
        copyAudits(items_, {&shown_, 1});
        hasNews_ = true;
    }
    auditing_.poll({});
    if (const auto* done = auditing_.result()) {
        copyAudits(*done, items_);
        copyAudits(*done, {&shown_, 1});
        auditing_.clear();
        hasNews_ = true;
    }
    if (auditing_.wasStarted() || !std::exchange(hasNews_, false)) return;

    std::vector<Item> waiting;
    if (shown_.search && !shown_.audit) waiting.push_back(shown_);
    std::ranges::copy_if(items_, std::back_inserter(waiting), [this](const Item& item) {
        return !item.audit && item.search != shown_.search;
    });
    if (waiting.empty()) return;
    auditing_.start([this, waiting](Progress& progress) mutable {
        // Batches are short, so that the results show as they come.
        const Deadline deadline = Deadline::in(std::chrono::milliseconds(100));
        for (Item& item : waiting) {
            item.audit = std::make_shared<Result<Audit>>(auditor_.audit(*item.search, progress));
            if (deadline.hasPassed() || progress.cancelled) break;
        }
        return waiting;
    });
}

Scene sceneOfRecording(const SharedRecording& search) {
    Scene scene;
    scene.name = search->name;
    scene.grid = *search->grid;
    scene.options = search->options;
    scene.offset = search->options.offset;
    scene.start = search->onGrid(search->start);
    scene.goal = search->onGrid(search->goal);
    scene.recording = search;
    return scene;
}

} // namespace pathscope::detail
