#pragma once

#include "pathscope/overlay/detail/view_state.hpp"
#include "pathscope/overlay/detail/widgets.hpp"
#include "pathscope/workbench/detail/workbench.hpp"

namespace pathscope::detail {

/// What every panel is handed.
class Ui : public Widgets {
public:
    explicit Ui(Workbench& workbench) : bench(workbench) {}

    Workbench& bench;
    ViewState view;

    const Palette& colors() const { return theme.colors; }
    const Scene& scene() const { return bench.scene(); }
    /// The run that the panels speak of.
    const Run& run() const { return bench.mainRun(); }
    /// The cursor, or the run's last step if it is shorter.
    Step step() const { return std::min(bench.playback().cursor(), run().trace().steps()); }
    /// As the user numbers it.
    std::string nameOf(Cell cell) const {
        const Cell user = scene().coordinates().toUser(cell);
        return concat(user.x, ", ", user.y);
    }
    void apply(const Settings& settings) {
        if (auto applied = bench.apply(settings); !applied) view.showError(applied.error().message);
    }
};

} // namespace pathscope::detail
