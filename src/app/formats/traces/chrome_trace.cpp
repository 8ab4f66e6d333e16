#include "app/formats/traces/chrome_trace.hpp"

#include "app/formats/json.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::app {

std::string chromeTraceText(const SessionProfile& session) {
    // Times are whole nanoseconds here, and microseconds in the file. Perfetto drops a slice that
    // overlaps the last one, so a gap absorbs the rounding when it converts them back.
    constexpr double kFrameNanoseconds = 16'666'667;
    constexpr double kGapNanoseconds = 2;
    std::string text =
        R"({"displayTimeUnit":"ms","traceEvents":[{"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"Pathfinding"}})";
    double now = 0;
    for (const FrameRow& frame : session.frames) {
        now = std::max(now, (static_cast<double>(frame.frame) -
                             static_cast<double>(session.frames.front().frame)) *
                                kFrameNanoseconds);
        const auto count = [&](double milliseconds) {
            text += ",\n" + jsonText({{"ph", "C"},
                                      {"pid", 1},
                                      {"name", "Pathfinding in the frame"},
                                      {"ts", now / 1000},
                                      {"args", {{"ms", jsonNumber(milliseconds)}}}});
        };
        count(frame.milliseconds);
        for (const std::uint32_t number : session.searchesIn(frame)) {
            const SearchRow& row = session.rows[number];
            const double duration = std::round(1e6 * row.milliseconds);
            const World names = session.namesFor(row);
            const std::string_view cause = row.waste ? nameOf(*row.waste) : "search";
            text += ",\n" + jsonText({{"ph", "X"},
                                      {"pid", 1},
                                      {"tid", 1},
                                      {"name", cause},
                                      {"cat", "pathfinding"},
                                      {"ts", now / 1000},
                                      {"dur", duration / 1000},
                                      {"args",
                                       {{"search", number},
                                        {"frame", row.frame},
                                        {"agent", session.texts[row.agent]},
                                        {"name", session.texts[row.name]},
                                        {"start", names.ofUser(row.query.start)},
                                        {"goal", names.ofUser(row.query.goal)},
                                        {"expanded", row.expansions}}}});
            now += duration + kGapNanoseconds;
        }
        count(0);
    }
    return text + "\n]}\n";
}

} // namespace pathscope::app
