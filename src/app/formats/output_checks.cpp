#include "app/formats/output_checks.hpp"

namespace pathscope::app {

Result<void> checkOutputs(const std::vector<Output>& outputs, std::span<const FilePath> inputs) {
    for (const Output& output : outputs) {
        if (output.path.empty()) continue;
        for (const FilePath& input : inputs)
            if (isSameFile(input, output.path))
                return errorInFile(output.path, {concat(output.role, " would overwrite the input ",
                                                        input.string(), "; choose another name")});
        for (const Output& other : outputs)
            if (&other > &output && !other.path.empty() && isSameFile(output.path, other.path))
                return errorInFile(output.path,
                                   {concat(output.role, " and ", other.role,
                                           " are the same file; give each its own name")});
        if (auto writable = checkWritable(output.path); !writable)
            return errorInFile(output.path, writable.error());
    }
    return {};
}

bool isNameTaken(const FilePath& sideFile) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(sideFile, ignored));
}

Error sideFileIsInTheWay(const FilePath& sideFile, std::string_view contents,
                         const FilePath& output) {
    return errorInFile(sideFile, {concat("this file is in the way, and does not hold ", contents,
                                         ", so nothing was written; if it is left from an earlier "
                                         "export, delete it and export again, or else give ",
                                         output.filename().string(), " another name")});
}

} // namespace pathscope::app
