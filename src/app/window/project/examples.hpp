#pragma once

#include "app/formats/document.hpp"

namespace pathscope::app {

/// A text map whose tiles have types.
inline constexpr const char* kExampleLevel = "example-level";
/// A recorded search that has a bug.
inline constexpr const char* kExampleAudit = "example-audit";
/// A play session that hitches.
inline constexpr const char* kExampleSession = "example-session";

/// Makes one of those examples, a lesson, or a scene of the Scenes menu.
Result<Document> loadBuiltIn(std::string_view name, Reading& reading);

} // namespace pathscope::app
