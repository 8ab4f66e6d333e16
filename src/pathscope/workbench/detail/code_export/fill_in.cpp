#include "pathscope/workbench/detail/code_export/fill_in.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/prepared.hpp"

#include <algorithm>

namespace pathscope::detail {

std::string fillIn(std::string_view pattern, const Blanks& blanks) {
    std::string text;
    for (std::size_t at = pattern.find('@'); at != std::string_view::npos; at = pattern.find('@')) {
        const std::size_t end = pattern.find('@', at + 1);
        text += pattern.substr(0, at);
        text += std::ranges::find(blanks, pattern.substr(at + 1, end - at - 1),
                                  &Blanks::value_type::first)
                    ->second;
        pattern.remove_prefix(end + 1);
    }
    return text.append(pattern);
}

std::string keepSections(std::string_view pattern, const std::vector<std::string_view>& chosen) {
    std::string text;
    std::vector<bool> areKept;
    LineReader lines(pattern);
    while (const auto line = lines.next()) {
        if (line->starts_with("%if "))
            areKept.push_back(std::ranges::count(chosen, line->substr(4)) > 0);
        else if (*line == "%else")
            areKept.back().flip();
        else if (*line == "%end")
            areKept.pop_back();
        else if (std::find(areKept.begin(), areKept.end(), false) == areKept.end())
            text += concat(*line, '\n');
    }
    return text;
}

std::string flagsInComment(const Prepared& map) {
    SearchOptions options = map.options;
    options.edges.clear();
    options.tiles = {};
    std::string text = formatFlags(differences({}, options));
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return concat(text.empty() ? "the default options" : text,
                  map.edges.empty() ? "" : ", with " + countOf(map.edges.size(), "edge"));
}

} // namespace pathscope::detail
