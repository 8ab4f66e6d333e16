#pragma once

#include "app/formats/document.hpp"
#include "app/formats/json.hpp"
#include "app/formats/json_input.hpp"

namespace pathscope::app {

/// The members of a scene file, or of a link's first line, that describe the view.
Result<SavedView> readSavedView(const ParsedJson& json);
Json savedViewJson(const SavedView& view);

/// The object's "step", or 0 if it has none.
Result<Step> stepFrom(const ParsedJson& json);

} // namespace pathscope::app
