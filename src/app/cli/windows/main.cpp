// This is a console program, because a shell waits only for those, and only they give it an exit
// status. The manifest asks Windows not to make a console for it, and where an older Windows makes
// one all the same, it is closed at once.

#include "app/cli/commands.hpp"

#include <array>
#include <fcntl.h>
#include <io.h>
#include <iostream>
#include <sstream>
#include <windows.h>

namespace pathscope::app {

namespace {

/// Whether the program was started by a double click on it, or on a file that it opens.
bool startedFromExplorer(const std::vector<std::string>& arguments) {
    std::error_code ignored;
    if (arguments.size() > 1 || (arguments.size() == 1 && !std::filesystem::is_regular_file(
                                                              FilePath(arguments[0]), ignored)))
        return false;
    const DWORD errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
    std::array<DWORD, 2> processes{};
    return errors != FILE_TYPE_PIPE && errors != FILE_TYPE_DISK &&
           GetConsoleProcessList(processes.data(), static_cast<DWORD>(processes.size())) < 2;
}

ExitStatus runWithoutConsole(std::vector<std::string> arguments) {
    FreeConsole();
    std::ostringstream out;
    std::ostringstream errors;
    const ExitStatus status = runCommandLine(std::move(arguments), out, errors);
    if (status == ExitStatus::BadInput)
        MessageBoxW(nullptr, FilePath(errors.str()).c_str(), L"pathscope", MB_ICONERROR);
    return status;
}

/// The output is the same bytes as on other systems: UTF-8, with LF at the ends of lines.
ExitStatus runInConsole(std::vector<std::string> arguments) {
    const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    static_cast<void>(_setmode(_fileno(stdout), _O_BINARY));
    static_cast<void>(_setmode(_fileno(stderr), _O_BINARY));
    const ExitStatus status = runCommandLine(std::move(arguments), std::cout, std::cerr);
    SetConsoleOutputCP(codePage);
    return status;
}

} // namespace

} // namespace pathscope::app

int wmain(int argc, wchar_t** argv) {
    using namespace pathscope::app;
    std::vector<std::string> arguments;
    for (const wchar_t* argument : std::span(argv + 1, argv + argc))
        arguments.push_back(FilePath(std::filesystem::path(argument)).string());
    return static_cast<int>(startedFromExplorer(arguments) ? runWithoutConsole(arguments)
                                                           : runInConsole(arguments));
}
