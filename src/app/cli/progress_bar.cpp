#include "app/cli/progress_bar.hpp"

#include <fmt/format.h>

#include <future>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace pathscope::app {

namespace {

bool errorsGoToTerminal() {
#ifdef _WIN32
    return _isatty(2) != 0;
#else
    return isatty(2) != 0;
#endif
}

} // namespace

void withProgressBar(const Progress& progress, const std::function<void()>& work) {
    if (!errorsGoToTerminal()) {
        work();
        return;
    }
    constexpr std::size_t kWidth = 40;
    std::future<void> running = std::async(std::launch::async, work);
    while (running.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        const double share = progress.share();
        std::cerr << fmt::format("\r[{:<{}}] {:3.0f}%",
                                 std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth,
                                 100 * share);
    }
    std::cerr << '\r' << std::string(kWidth + 7, ' ') << '\r';
    running.get();
}

} // namespace pathscope::app
