#pragma once

#include "pathscope/trace/detail/recorder_log.hpp"
#include "pathscope/workbench/detail/session/search_source.hpp"
#include <memory>
#include <utility>
#include <vector>

namespace pathscope::detail {

/// The searches and positions of a recorder in the same program. So that a long game takes no more
/// memory, it starts over with those that the recorder keeps whenever it has twice as many.
class GameSearches final : public SearchSource {
public:
    explicit GameSearches(std::shared_ptr<RecorderLog> log) : log_(std::move(log)) {}

    SearchBatch read(Progress& progress) override;
    Result<SharedRecording> load(const SessionProfile& /*contents*/, std::size_t row,
                                 const Progress& /*progress*/) const override {
        return searches_[row];
    }
    bool isLive() const override { return true; }
    bool hasNews() const override;

private:
    std::shared_ptr<RecorderLog> log_;
    std::vector<SharedRecording> searches_;
    /// The log's totals at the last reading, and its count of events at the last start.
    std::uint64_t seen_ = 0;
    std::uint64_t seenEvents_ = 0;
    std::uint64_t eventsAtStart_ = 0;
};

} // namespace pathscope::detail
