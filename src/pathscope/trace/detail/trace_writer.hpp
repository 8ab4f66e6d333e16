#pragma once

#include "pathscope/trace/detail/recorded_search.hpp"
#include <memory>
#include <string>
#include <vector>

namespace pathscope::detail {

/// The newest version of the trace format. A header says 1 unless a reader of version 1 would
/// misread it.
inline constexpr int kTraceVersion = 2;

/// Turns searches into the lines of one trace file. The map and the edges are written only when
/// they change.
class TraceWriter {
public:
    void append(std::string& text, const RecordedSearch& search);

private:
    void appendHeader(std::string& text, const RecordedSearch& search);

    std::shared_ptr<const Grid> grid_;
    std::vector<Edge> edges_;
};

/// One search as a whole trace file.
std::string traceText(const RecordedSearch& search);

} // namespace pathscope::detail
