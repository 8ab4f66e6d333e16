#pragma once

#include "app/check/check.hpp"
#include "app/formats/system/file_path.hpp"
#include <optional>
#include <string>

namespace pathscope::app {

/// "Asked 1,000 queries: 12 failed."
std::string summaryOf(const CheckResult& result);
/// One failure as text: the finding, the drawn map, the fix, and the case for a unit test.
std::string textOf(const Failure& failure);
/// The whole report as text.
std::string textOf(const CheckResult& result);
/// The smallest case as a trace, which the window and `audit` open.
std::string traceOf(const Failure& failure);
/// Writes that trace into the folder of pathscope's own state, in place of the last check's.
/// Returns the file, or nothing if it cannot be written.
std::optional<FilePath> keepSmallestCase(const Failure& failure, const FilePath& stateFolder);

} // namespace pathscope::app
