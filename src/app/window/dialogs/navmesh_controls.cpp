#include "app/window/dialogs/navmesh_controls.hpp"

#include "app/formats/levels/obj_navmesh.hpp"
#include "pathscope/base/detail/text.hpp"
#include <optional>

namespace pathscope::app {

bool drawNavmeshChoices(Ui& ui, LoadOptions& options) {
    NavmeshOptions& navmesh = options.navmesh;
    bool changed = ui.chooseEnum("Nodes at", "Where the graph's nodes sit on the mesh.",
                                 kNavmeshNodeChoices, navmesh.nodes);
    if (ui.chooseEnum("Join", "Which sides of faces are joined.", kNavmeshJoinChoices,
                      navmesh.join))
        changed = true;

    const auto lengthField = [&](const char* label, const char* help, double shown, auto& length) {
        ui.rowLabel(label);
        const auto typed = ui.textField(label, help, formatExact(shown));
        const auto parsed = parseLength(typed.value_or(""));
        if (!parsed) return;
        length = *parsed;
        changed = true;
    };
    lengthField("Climb", "The highest step across which two faces are joined.", navmesh.climb,
                navmesh.climb);
    lengthField("Gap", "The widest gap across which two faces are joined.", navmesh.widestGap(),
                navmesh.gap);
    return changed;
}

} // namespace pathscope::app
