#include "app/formats/system/system_files.hpp"

#include <array>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

namespace pathscope::app {

namespace {

std::wstring toUtf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

} // namespace

FilePath::FilePath(std::string_view text) : std::filesystem::path(toUtf16(text)) {}

std::string FilePath::string() const {
    std::string text(3 * native().size(), '\0');
    text.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, c_str(), static_cast<int>(native().size()), text.data(),
                            static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

OpenFile openFile(const FilePath& path, FileAccess access) {
    constexpr int kWrite = _O_WRONLY | _O_CREAT;
    constexpr std::array kFlags = {_O_RDONLY, kWrite | _O_TRUNC, kWrite | _O_EXCL, kWrite};
    const int descriptor =
        _wsopen(path.c_str(), kFlags[static_cast<std::size_t>(access)] | _O_BINARY,
                access == FileAccess::Lock ? _SH_DENYRW : _SH_DENYNO, _S_IREAD | _S_IWRITE);
    return OpenFile(descriptor < 0 ? nullptr
                                   : _fdopen(descriptor, access == FileAccess::Read ? "rb" : "wb"));
}

bool flushToDisk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

FilePath userStateFolder() {
    const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
    if (folder == nullptr || *folder == L'\0') return {};
    return std::filesystem::path(folder) / L"pathscope";
}

FilePath programFolder() {
    std::wstring program(32'768, L'\0');
    program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
    return std::filesystem::path(program).parent_path();
}

} // namespace pathscope::app
