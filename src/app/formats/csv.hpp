#pragma once

#include "app/formats/app_namespace.hpp"

namespace pathscope::app {

/// A user's text as a CSV field that no spreadsheet takes for a formula.
inline std::string csvText(std::string_view text) {
    const std::string_view content = trim(text, " ");
    std::string field = !content.empty() && std::string_view("=+-@\t\r\n").find(content[0]) !=
                                                std::string_view::npos
                            ? "'"
                            : "";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : concat('"', field, '"');
}

} // namespace pathscope::app
