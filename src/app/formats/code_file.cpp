#include "app/formats/code_file.hpp"

#include "app/formats/formula.hpp"
#include "app/formats/output_checks.hpp"
#include "app/formats/system/system_files.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

namespace pathscope::app {

namespace {

/// Landmark tables can be larger than readFile allows, so they are compared as a stream.
bool holdsExactly(const FilePath& path, std::string_view bytes) {
    std::error_code notAPlainFile;
    if (std::filesystem::file_size(path, notAPlainFile) != bytes.size()) return false;
    std::ifstream file(path.base(), std::ios::binary);
    return std::equal(bytes.begin(), bytes.end(), std::istreambuf_iterator<char>(file),
                      std::istreambuf_iterator<char>());
}

} // namespace

std::optional<Language> languageOf(const FilePath& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".h" || extension == ".cpp") return Language::Cpp;
    const auto index = findChoice(kLanguages, trim(extension, "."));
    return index ? std::optional(static_cast<Language>(*index)) : std::nullopt;
}

Result<std::string> saveCode(const FilePath& path, const Prepared& map, CodeScope scope) {
    const bool hasTables = map.landmarks && scope == CodeScope::Heuristic;
    const auto language = languageOf(path);
    const auto code = language ? exportCode(map, *language, scope, translateFormula)
                               : Error{concat("code goes in a ", kCodeExtensions, " file")};
    if (!code) return errorInFile(path, code.error());
    std::vector<FileContents> files = {{path, *code}};
    const FilePath tablesPath = FilePath(path).replace_extension(".landmarks");
    if (hasTables) {
        if (isSameFile(path, tablesPath))
            return errorInFile(tablesPath,
                               {"the code and its tables are the same file; choose another name"});
        std::string tables = exportLandmarks(map);
        if (!isNameTaken(tablesPath))
            files.push_back({tablesPath, std::move(tables)});
        else if (!holdsExactly(tablesPath, tables))
            return sideFileIsInTheWay(tablesPath, "the tables for this map and these options",
                                      path);
    }
    if (auto written = writeFiles(files); !written) return written.error();
    return hasTables ? concat(shownPath(path), " and ", shownPath(tablesPath)) : shownPath(path);
}

} // namespace pathscope::app
