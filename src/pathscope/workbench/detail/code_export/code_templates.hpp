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
};

const CodeTemplate& codeTemplate(Language language);

} // namespace pathscope::detail
