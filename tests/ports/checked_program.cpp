// A program for `pathscope check` on Windows. It lists its arguments, and denies every path. Given
// "crash", it ends on its fifth query.

#include <iostream>
#include <string>

int main(int argc, char** argv) {
    const bool crashes = argc > 1 && std::string(argv[1]) == "crash";
    int queries = 0;
    for (std::string line; std::getline(std::cin, line);) {
        for (int index = 1; index < argc; ++index) std::cerr << '<' << argv[index] << '>';
        std::cerr << '\n';
        if (crashes && ++queries == 5) return 3;
        std::cout << R"({"path": null})" << '\n' << std::flush;
    }
}
