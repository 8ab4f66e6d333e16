#include "app/cli/progress_bar.hpp"
#include "app/formats/system/system_files.hpp"

#include <fmt/format.h>

#include <iostream>

namespace pathscope::app {

void withProgressBar(const Progress& progress, const std::function<void()>& work) {
    if (!errorsGoToTerminal()) {
        work();
        return;
    }
    constexpr std::size_t kWidth = 40;
    BackgroundTask task(work);
    while (!task.waitFor(std::chrono::milliseconds(100))) {
        const double share = progress.share();
        std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%",
                                 std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth,
                                 100 * share);
    }
    std::cerr << '\r' << std::string(kWidth + 7, ' ') << '\r';
}

} // namespace pathscope::app
