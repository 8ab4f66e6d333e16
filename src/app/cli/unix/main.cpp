#include "app/cli/commands.hpp"

#include <csignal>
#include <iostream>

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A write past the file size limit then fails like any other, and is cleaned up.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    return static_cast<int>(
        pathscope::app::runCommandLine({argv + 1, argv + argc}, std::cout, std::cerr));
}
