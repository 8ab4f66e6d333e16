#pragma once

#include "app/formats/traces/trace_file.hpp"
#include "app/formats/traces/trace_reader.hpp"
#include "pathscope/analysis/detail/session/search_store.hpp"
#include "pathscope/workbench/detail/session/search_source.hpp"
#include <functional>
#include <string>
#include <vector>

namespace pathscope::app {

/// Reads a trace from its start to its end, a piece at a time. Its errors do not name the file.
class TraceStream : public SearchSource {
public:
    explicit TraceStream(TraceInput input) : input_(std::move(input)) {}

    SearchBatch read(Progress& progress) override;
    Result<SharedRecording> load(const SessionProfile& contents, std::size_t row,
                                 const Progress& progress) const override;

protected:
    /// Gives the searches the input's rules.
    std::vector<SharedRecording> withRules(std::vector<SharedRecording> searches) const;
    void rewind();

    TraceInput input_;
    TraceReader reader_;
    bool isInLevelPixels_ = false;

private:
    std::optional<Result<TraceFile>> file_;
};

/// Reads a trace as far as the search of this number. Returns null if it has fewer.
Result<SharedRecording> readSearch(const TraceInput& input, std::uint64_t number);
/// The same, with its cells numbered as the audit finds them to be.
Result<SharedRecording> readShownSearch(const TraceInput& input, std::uint64_t number);

/// An error from this ends the reading.
using AuditVisitor = std::function<Result<void>(const SearchStore::Audited&)>;
/// Reads a whole trace into a store, and returns its notes. `progress` counts the file's bytes.
Result<std::vector<std::string>> readIntoStore(const TraceInput& input, SearchStore& store,
                                               Progress& progress, const AuditVisitor& visit = {});

/// A trace's session, with the reader's notes.
struct LoadedSession {
    SessionProfile profile;
    std::vector<std::string> notes;
};

/// Fills a new store, and analyzes it. The budget is in milliseconds.
Result<LoadedSession> loadSession(const TraceInput& input, SearchStore store, double frameBudget,
                                  Progress& progress, const AuditVisitor& visit = {});

} // namespace pathscope::app
