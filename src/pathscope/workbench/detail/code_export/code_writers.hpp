#pragma once

// One writer for each form of code. exportCode chooses among them, once whyNoCode has no objection.

#include "pathscope/workbench/detail/code_export/code_template.hpp"

namespace pathscope::detail {

/// In C++, C#, GDScript or Python.
Result<std::string> writeHeuristic(const Prepared& map, Language language,
                                   FormulaTranslator translate);
Result<std::string> writePathFindingJsHeuristic(const Prepared& map, Language language,
                                                FormulaTranslator translate);
/// The lines of C++ that set up the library.
Result<std::string> writeLibrarySetup(const Prepared& map, FormulaTranslator translate);
/// In C#, JavaScript or Python.
Result<std::string> writePathfinder(const Prepared& map, Language language,
                                    FormulaTranslator translate);
std::string writeGodotGrid(const Prepared& map);

/// The cells of a grid, or the nodes of a graph without the cells that pad it.
std::size_t placeCountOf(const Prepared& map);
/// The sizes and the checksum by which code reads the file of exportLandmarks.
Blanks landmarkFileBlanks(const Prepared& map);

} // namespace pathscope::detail
