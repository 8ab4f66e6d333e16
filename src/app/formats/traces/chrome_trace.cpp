#include "app/formats/traces/chrome_trace.hpp"

#include "app/formats/json.hpp"
#include <algorithm>

namespace pathscope::app {

std::string chromeTraceText(const SessionProfile& session) {
    constexpr double kFrameMicroseconds = 1e6 / 60;
    std::string text =
        R"({"displayTimeUnit":"ms","traceEvents":[{"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"Pathfinding"}})";
    double now = 0;
    for (const FrameRow& frame : session.frames) {
        now = std::max(now, (static_cast<double>(frame.frame) -
                             static_cast<double>(session.frames.front().frame)) *
                                kFrameMicroseconds);
        const auto count = [&](double milliseconds) {
            text += ",\n" + jsonText({{"ph", "C"},
                                      {"pid", 1},
                                      {"name", "Pathfinding in the frame"},
                                      {"ts", jsonNumber(now)},
                                      {"args", {{"ms", jsonNumber(milliseconds)}}}});
        };
        count(frame.milliseconds);
        for (const std::uint32_t number : session.searchesIn(frame)) {
            const SearchRow& row = session.rows[number];
            const CellNames names = session.namesFor(row);
            const std::string_view cause = row.waste == Waste::None
                                               ? "search"
                                               : kWastes[static_cast<std::size_t>(row.waste)].name;
            text += ",\n" + jsonText({{"ph", "X"},
                                      {"pid", 1},
                                      {"tid", 1},
                                      {"name", cause},
                                      {"cat", "pathfinding"},
                                      {"ts", jsonNumber(now)},
                                      {"dur", jsonNumber(1000 * row.milliseconds)},
                                      {"args",
                                       {{"search", number},
                                        {"frame", row.frame},
                                        {"agent", session.texts[row.agent]},
                                        {"name", session.texts[row.name]},
                                        {"start", names.ofUser(row.query.start)},
                                        {"goal", names.ofUser(row.query.goal)},
                                        {"expanded", row.expansions}}}});
            now += 1000 * row.milliseconds;
        }
        count(0);
    }
    return text + "\n]}\n";
}

} // namespace pathscope::app
