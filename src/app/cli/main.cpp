#include "app/cli/commands.hpp"

#include <iostream>

int main(int argc, char** argv) {
    return static_cast<int>(
        pathscope::app::runCommandLine({argv + 1, argv + argc}, std::cout, std::cerr));
}
