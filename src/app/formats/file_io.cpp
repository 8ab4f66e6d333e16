#include "app/formats/file_io.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace pathscope::app {

namespace fs = std::filesystem;

namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Error systemError(std::string_view action,
                  std::error_code code = {errno, std::generic_category()}) {
    return {concat("cannot ", action, ": ", lowercase(code.message()))};
}

bool flushToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

Result<void> writeInPlace(const FilePath& path, std::string_view bytes, bool isNewFile) {
    const File file(std::fopen(path.string().c_str(), isNewFile ? "wbx" : "wb"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0 || (isNewFile && !flushToDisk(file.get())))
        return systemError("write it");
    return {};
}

} // namespace

Error errorInFile(const FilePath& path, const Error& cause) {
    return {concat(path.string(), ": ", cause.message)};
}

std::string extensionOf(const FilePath& path) { return lowercase(path.extension().string()); }

Result<std::string> readFile(const FilePath& path) {
    const Error tooLarge{concat("the file is past the limit of ", formatBytes(kMaxFileBytes))};
    std::error_code notAPlainFile;
    const std::uintmax_t size = fs::file_size(path, notAPlainFile);
    if (!notAPlainFile && size > kMaxFileBytes) return tooLarge;
    const File file(std::fopen(path.string().c_str(), "rb"));
    if (!file) return systemError("open it");

    std::string bytes;
    bytes.reserve(notAPlainFile ? 0 : static_cast<std::size_t>(size));
    std::vector<char> block(std::size_t{1} << 16U);
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return systemError("read it");
        if (bytes.size() + count > kMaxFileBytes) return tooLarge;
        bytes.append(block.data(), count);
    }
    return bytes;
}

Result<std::string_view> asText(std::string_view bytes) {
    if (bytes.find('\0') != std::string_view::npos)
        return Error{"this is not UTF-8 text; if it is UTF-16, save it again as UTF-8"};
    return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

Result<std::string> readReferencedFile(const FilePath& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return Error{"there is no such file"};
    const auto bytes = readFile(path);
    const auto text = bytes ? asText(*bytes) : bytes.error();
    if (!text) return text.error();
    return std::string(*text);
}

Result<void> writeFile(const FilePath& path, std::string_view bytes) {
    std::error_code code;
    const fs::file_status existing = fs::status(path, code);
    // Renaming would replace a device or a pipe instead of writing to it.
    if (fs::exists(existing) && !fs::is_regular_file(existing))
        return writeInPlace(path, bytes, false);
    if (fs::exists(existing) &&
        (existing.permissions() & fs::perms::owner_write) == fs::perms::none)
        return Error{"cannot write it: the file is read-only"};

    const FilePath target = fs::exists(existing) ? fs::canonical(path, code) : path;
    FilePath draft = target;
    draft += concat('.', std::random_device{}(), ".tmp");
    Result<void> written = writeInPlace(draft, bytes, true);
    if (written) {
        if (fs::exists(existing)) fs::permissions(draft, existing.permissions(), code);
        fs::rename(draft, target, code);
        if (code) written = systemError("write it", code);
    }
    if (!written) fs::remove(draft, code);
    return written;
}

} // namespace pathscope::app
