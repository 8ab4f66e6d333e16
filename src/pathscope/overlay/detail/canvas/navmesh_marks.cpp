#include "pathscope/overlay/detail/canvas/navmesh_marks.hpp"

#include "pathscope/analysis/detail/verdict/diagnosis.hpp"
#include <vector>

namespace pathscope::detail {

void drawPulledPaths(const Ui& ui, std::size_t run, const MapPen& pen) {
    const Diagnosis* diagnosis = ui.bench.diagnoses().diagnosis(run);
    if (diagnosis == nullptr || !diagnosis->mesh) return;
    const auto draw = [&](const PulledPath& path, Color color) {
        std::vector<MapPoint> points;
        points.reserve(path.corners.size());
        for (const GraphPoint& corner : path.corners)
            points.push_back(pen.viewport.map->toMap(corner));
        pen.line(points, color);
    };
    if (diagnosis->mesh->shorter) draw(*diagnosis->mesh->shorter, ui.colors().detour);
    draw(diagnosis->mesh->pulled, ui.colors().smoothed);
}

} // namespace pathscope::detail
