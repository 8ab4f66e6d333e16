#include "pathscope/trace/detail/trace_writer.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/text/text_writer.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

namespace pathscope::detail {

namespace {

std::string jsonString(std::string_view text) {
    constexpr std::string_view kHex = "0123456789abcdef";
    std::string json = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code < ' ' || c == '"' || c == '\\')
            json += concat("\\u00", kHex[code / 16], kHex[code % 16]);
        else
            json += c;
    }
    return json + '"';
}

std::string headerLine(const RecordedSearch& search, bool withMap) {
    const SearchOptions& options = search.options;
    const auto choice = [&](const char* key, const char* option) {
        return concat(",\"", key, "\":\"", optionValue(options, option), '"');
    };
    std::string line = concat(
        "{\"pathscope_trace\":", kTraceVersion,
        search.name.empty() ? "" : ",\"name\":" + jsonString(search.name), ",\"start\":[",
        search.start, "],\"goal\":[", search.goal, "],\"moves\":", optionValue(options, "moves"),
        choice("corner_cutting", "corner-cutting"), ",\"costs\":[",
        formatExact(options.movement.straight), ',', formatExact(options.movement.diagonal), ']',
        choice("origin", "origin"), ",\"offset\":[", options.offset, ']',
        choice("algorithm", "algorithm"), ",\"agent_size\":", options.agentSize,
        ",\"weight\":", formatExact(options.weight), choice("stop", "stop"));
    if (withMap) {
        const Grid& grid = *search.grid;
        const bool isPacked = fitsPackedText(grid);
        for (int y = 0; y < grid.height(); ++y)
            line += concat(y == 0 ? ",\"map\":[" : ",",
                           isPacked ? concat('"', packedRow(grid, y), '"')
                                    : concat('[', trim(separatedRow(grid, y), ","), ']'));
        line += ']';
    }
    return line + "}\n";
}

std::string cellOrNull(std::optional<Cell> cell) { return cell ? concat('[', *cell, ']') : "null"; }

} // namespace

std::string traceText(const RecordedSearch& search, bool withMap) {
    std::string text = headerLine(search, withMap);
    for (const RecordedEvent& event : search.events)
        text += event.kind == RecordedEvent::Kind::Expand
                    ? concat("{\"expand\":[", event.cell, "]}\n")
                    : concat("{\"open\":[", event.cell, "],\"parent\":", cellOrNull(event.parent),
                             ",\"g\":", formatExact(event.g), ",\"h\":", formatExact(event.h),
                             event.f ? ",\"f\":" + formatExact(*event.f) : "", "}\n");
    if (!search.hasEnded()) return text;
    text += concat(
        "{\"path\":", search.path.empty() ? "null" : concat("[[", join(search.path, "],["), "]]"),
        search.status.empty() ? "" : ",\"status\":" + jsonString(search.status),
        search.seconds ? ",\"seconds\":" + formatDigits(*search.seconds, 6) : "", "}\n");
    return text;
}

} // namespace pathscope::detail
