#pragma once

#include "app/formats/document.hpp"
#include "pathscope/overlay/detail/session/session_state.hpp"
#include <span>

namespace pathscope::app {

/// A text map whose tiles have types.
inline constexpr const char* kExampleLevel = "example-level";
/// A recorded search that has a bug.
inline constexpr const char* kExampleAudit = "example-audit";
/// A play session with a unit for each fault, and frames that hitch.
inline constexpr const char* kExampleSession = "example-session";
/// Its trace, in zstd, which the build embeds. docs/pictures.sh records it from
/// tests/examples/siege.
std::span<const unsigned char> siegeTrace();
/// Its captions, which teaching_test.cpp holds against the findings.
const Tour& siegeTour();

/// Makes one of those examples, a lesson, or a scene of the Scenes menu.
Result<Document> loadBuiltIn(std::string_view name, Reading& reading);

} // namespace pathscope::app
