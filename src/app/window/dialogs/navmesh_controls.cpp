#include "app/window/dialogs/navmesh_controls.hpp"

#include "app/formats/levels/obj_navmesh.hpp"
#include "pathscope/base/detail/text.hpp"
#include <optional>

namespace pathscope::app {

bool drawNavmeshChoices(Ui& ui, LoadOptions& options) {
    const bool changed = ui.chooseEnum("Nodes at", "Where the graph's nodes sit on the mesh.",
                                       kNavmeshNodeChoices, options.nodes);

    ui.rowLabel("Climb");
    const auto typed = ui.textField("Climb",
                                    "The highest step across which two faces are joined. Left "
                                    "empty, it follows from their size.",
                                    options.climb ? formatExact(*options.climb) : "");
    if (!typed) return changed;
    const auto climb = parseClimb(*typed);
    if (!climb && !trim(*typed).empty()) return changed;
    options.climb = climb ? std::optional(*climb) : std::nullopt;
    return true;
}

} // namespace pathscope::app
