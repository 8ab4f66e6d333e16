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

    ui.rowLabel("Climb");
    if (ui.numberField("Climb", "The highest step across which two faces are joined.",
                       navmesh.climb, 0, kMaxGraphCoordinate))
        changed = true;
    ui.rowLabel("Gap");
    if (double gap = navmesh.widestGap();
        ui.numberField("Gap", "The widest gap across which two faces are joined.", gap, 0,
                       kMaxGraphCoordinate)) {
        navmesh.gap = gap;
        changed = true;
    }
    return changed;
}

} // namespace pathscope::app
