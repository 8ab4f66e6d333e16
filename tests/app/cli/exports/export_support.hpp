#pragma once

#include "app/formats/formula.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "support/program.hpp"

namespace pathscope::test {

inline SearchOptions exportOptions(std::string_view flags) {
    return valueOf(withSettings(app::optionsWithFormulas(), valueOf(parseFlags(flags))));
}

inline Result<std::string> codeFor(const Grid& grid, const SearchOptions& options,
                                   Language language, CodeScope scope = CodeScope::Pathfinder) {
    return exportCode(*valueOf(prepare(grid, options)), language, scope, app::translateFormula);
}

/// A file of this folder, as a word for the shell.
inline std::string exportHost(std::string_view name) {
    return shellWord(sourceFile(concat("tests/app/cli/exports/", name)));
}

inline std::string nodeWithPackages() {
    return concat("NODE_PATH=", shellWord(sourceFile("build/node_modules")), " node ");
}

} // namespace pathscope::test
