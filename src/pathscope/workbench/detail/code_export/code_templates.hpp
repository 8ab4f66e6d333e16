#pragma once

#include "pathscope/workbench/detail/code_export/formula_code.hpp"

namespace pathscope::detail {

/// Source code with @NAME@ where a value goes.
struct CodeTemplate {
    std::string_view file;
    /// The code that defines landmarkBound. It goes where the file has @TABLES@.
    std::string_view tables;
    /// Declares @NAME@ as @VALUE@ inside the heuristic.
    std::string_view variable;
    /// Defines a function of real numbers.
    std::string_view function;
    /// The code that defines throughLinks. It goes where the file has @TABLES@, too.
    std::string_view links;
    /// One line of the table of links, and one number of that table.
    std::string_view linkRow;
    std::string_view linkValue;
};

const CodeTemplate& codeTemplate(Language language);

} // namespace pathscope::detail
