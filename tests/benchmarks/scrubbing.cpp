#include "benchmarks/racer.hpp"
#include "pathscope/overlay/detail/overlay_parts.hpp"

#include <algorithm>
#include <ctime>
#include <fmt/format.h>
#include <thread>

namespace pathscope::benchmark {

namespace {

/// 500 units walk up and down their own stretches of a map, and each searches every 300 frames.
class PacingUnits final : public SearchSource {
public:
    explicit PacingUnits(int frames) : frames_(frames) {}

    SearchBatch read(Progress& /*progress*/) override {
        SearchBatch batch;
        for (int unit = 0; unit < 500; ++unit) {
            const int age = frame_ - unit % kTripFrames;
            if (age < 0 || age % 30 != 0) continue;
            const bool returns = age / kTripFrames % 2 == 1;
            const Cell start{unit % 10 * 12 + (returns ? 6 : 0), unit / 10};
            const int direction = returns ? -1 : 1;
            if (age % kTripFrames == 0) batch.ended.push_back(searchOf(unit, start, direction));
            const GraphPoint at{start.x + 0.5 + direction * (age % kTripFrames) / 50.0,
                                start.y + 0.5};
            GameEvent& event = batch.events.emplace_back();
            event.what.emplace<AgentPosition>(AgentPosition{std::to_string(unit), at});
            event.frame = frame_;
            event.searchesBefore = batch.ended.size();
        }
        batch.hasMore = ++frame_ < frames_;
        return batch;
    }

    Result<SharedRecording> load(const SessionProfile& /*contents*/, std::size_t /*row*/,
                                 const Progress& /*progress*/) const override {
        return Error{"the searches are not kept"};
    }

private:
    static constexpr int kTripFrames = 300;

    SharedRecording searchOf(int unit, Cell start, int direction) const {
        auto search = std::make_shared<RecordedSearch>();
        search->grid = grid_;
        search->frame = frame_;
        search->agent = std::to_string(unit);
        search->seconds = 1e-4;
        Path path;
        for (int step = 0; step <= 6; ++step) path.push_back(start + Cell{direction * step, 0});
        search->start = start;
        search->goal = path.back();
        search->end(std::move(path), "");
        return search;
    }

    std::shared_ptr<const Grid> grid_ = std::make_shared<Grid>(orThrow(Grid::filled(120, 50)));
    int frames_;
    int frame_ = 0;
};

/// The median processor time of a frame of the interface, without the graphics driver's.
double scrubbingMilliseconds(int frames) {
    Overlay overlay;
    RecordedSearches& searches = overlay.parts().bench.searches();
    SessionState& state = overlay.parts().view.ui().view.session;
    searches.open(std::make_unique<PacingUnits>(frames));
    while (searches.isBusy()) {
        overlay.parts().update();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    state.isShown = true;
    state.unit = "7";
    std::vector<double> times;
    for (std::int64_t move = 0; move < 101; ++move) {
        state.seek(*searches.snapshot(), move * 37 % 101 * frames / 101);
        const std::clock_t began = std::clock();
        ImGui::NewFrame();
        overlay.draw();
        ImGui::Render();
        times.push_back(1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace

void measureScrubbing() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1920, 1080};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();
    for (const int minutes : {1, 60})
        fmt::print("Scrubbing {} min of 500 units: {:.2f} ms a frame\n", minutes,
                   scrubbingMilliseconds(3600 * minutes));
    ImGui::DestroyContext();
}

} // namespace pathscope::benchmark
