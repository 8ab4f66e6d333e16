#include "app/formats/file_io.hpp"
#include "app/formats/text_decoder.hpp"
#include "pathscope/base/detail/background.hpp"

#include <cerrno>
#include <cstdio>
#include <deque>
#include <memory>
#include <random>

namespace pathscope::app {

namespace fs = std::filesystem;

namespace {

Error systemError(std::string_view action,
                  std::error_code code = {errno, std::generic_category()}) {
    return {concat("cannot ", action, ": ", lowercase(code.message()))};
}

Result<void> writeInPlace(const FilePath& path, std::string_view bytes, bool isNewFile) {
    const OpenFile file = openFile(path, isNewFile ? FileAccess::Create : FileAccess::Write);
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0 || (isNewFile && !flushToDisk(file.get())))
        return systemError("write it");
    return {};
}

/// Where a symbolic link leads, even if no file is there yet.
FilePath followLinks(FilePath path) {
    constexpr int kMaxLinks = 40;
    std::error_code ignored;
    for (int link = 0; link < kMaxLinks && fs::is_symlink(path, ignored); ++link)
        path = path.parent_path() / FilePath(fs::read_symlink(path, ignored));
    return path;
}

/// New contents for one file. They go to a temporary file beside it, the draft, which is renamed
/// once it is whole. The destructor removes any temporary file that is left.
class Replacement {
public:
    Replacement(const FilePath& path, std::string_view bytes) : bytes_(bytes) {
        std::error_code ignored;
        original_ = fs::status(path, ignored);
        target_ = isStream() ? path : followLinks(path);
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        std::error_code ignored;
        fs::remove(draft_, ignored);
        fs::remove(backup_, ignored);
    }

    Result<void> writeDraft() {
        if (auto writable = checkWritable(target_); !writable || isStream()) return writable;
        draft_ = temporaryName();
        if (auto written = writeInPlace(draft_, bytes_, true); !written) return written;
        std::error_code ignored;
        if (fs::exists(original_)) fs::permissions(draft_, original_.permissions(), ignored);
        return {};
    }

    /// Makes it possible to undo the commit.
    Result<void> keepOriginal() {
        if (!fs::is_regular_file(original_)) return {};
        backup_ = temporaryName();
        std::error_code code;
        fs::create_hard_link(target_, backup_, code);
        if (code) fs::copy_file(target_, backup_, code);
        return code ? systemError("write it", code) : Result<void>();
    }

    Result<void> commit() {
        if (isStream()) return writeInPlace(target_, bytes_, false);
        std::error_code code;
        fs::rename(draft_, target_, code);
        return code ? systemError("write it", code) : Result<void>();
    }

    void undo() {
        std::error_code ignored;
        if (!fs::exists(original_))
            fs::remove(target_, ignored);
        else if (!backup_.empty())
            fs::rename(backup_, target_, ignored);
    }

private:
    /// A device or a pipe is written directly, since renaming would replace it.
    bool isStream() const { return fs::exists(original_) && !fs::is_regular_file(original_); }
    FilePath temporaryName() const {
        return target_.parent_path() / concat("pathscope-", std::random_device{}(), ".tmp");
    }

    std::string_view bytes_;
    fs::file_status original_;
    FilePath target_;
    FilePath draft_;
    FilePath backup_;
};

} // namespace

Error errorInFile(const FilePath& path, const Error& cause) {
    return {concat(shownPath(path), ": ", cause.message)};
}

std::string extensionOf(const FilePath& path) { return lowercase(path.extension().string()); }

Result<std::string> readFile(const FilePath& path) {
    const Error tooLarge{concat("the file is past the limit of ", formatBytes(kMaxFileBytes))};
    std::error_code notAPlainFile;
    const std::uintmax_t size = fs::file_size(path, notAPlainFile);
    if (!notAPlainFile && size > kMaxFileBytes) return tooLarge;
    const OpenFile file = openFile(path, FileAccess::Read);
    if (!file) return systemError("open it");

    std::string bytes;
    bytes.reserve(notAPlainFile ? 0 : static_cast<std::size_t>(size));
    std::vector<char> block(std::size_t{1} << 16U);
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return systemError("read it");
        if (bytes.size() + count > kMaxFileBytes) return tooLarge;
        bytes.append(block.data(), count);
        allowPause();
    }
    return bytes;
}

Result<std::string_view> asText(std::string_view bytes) {
    if (bytes.starts_with("%PDF-")) return Error{"this is a PDF, which pathscope does not read"};
    if (bytes.find('\0') != std::string_view::npos)
        return Error{"this is binary data, or text in another encoding than UTF-8 or UTF-16 with a "
                     "byte order mark"};
    return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

Result<std::string> readTextFile(const FilePath& path) {
    const auto bytes = readFile(path);
    TextDecoder decoder;
    const auto text = bytes ? asText(decoder.decode(*bytes)) : bytes.error();
    if (!text) return text.error();
    return std::string(*text);
}

Result<std::string> readReferencedFile(const FilePath& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return Error{"there is no such file"};
    return readTextFile(path);
}

Result<void> checkWritable(const FilePath& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_directory(status)) return Error{"cannot write it: it is a folder"};
    if (fs::is_regular_file(status) &&
        (status.permissions() & fs::perms::owner_write) == fs::perms::none)
        return Error{"cannot write it: the file is read-only"};
    const FilePath folder = followLinks(path).parent_path();
    if (!fs::exists(status) && !folder.empty() && !fs::is_directory(folder, ignored))
        return Error{"cannot write it: there is no such folder"};
    return {};
}

bool isSameFile(const FilePath& a, const FilePath& b) {
    std::error_code ignored;
    if (fs::exists(a, ignored) || fs::exists(b, ignored))
        return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
    const auto fullName = [&](const FilePath& path) {
        return fs::weakly_canonical(fs::absolute(followLinks(path), ignored), ignored);
    };
    return !fullName(a).empty() && fullName(a) == fullName(b);
}

Result<void> writeFile(const FilePath& path, std::string_view bytes) {
    Replacement replacement(path, bytes);
    if (auto drafted = replacement.writeDraft(); !drafted) return drafted;
    return replacement.commit();
}

Result<void> writeFiles(std::span<const FileContents> files) {
    std::deque<Replacement> replacements;
    for (const FileContents& file : files) {
        Replacement& replacement = replacements.emplace_back(file.path, file.bytes);
        auto ready = replacement.writeDraft();
        // Nothing can fail after the last file, so that one needs no way back.
        if (ready && &file != &files.back()) ready = replacement.keepOriginal();
        if (!ready) return errorInFile(file.path, ready.error());
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        const auto committed = replacements[i].commit();
        if (committed) continue;
        for (std::size_t earlier = 0; earlier < i; ++earlier) replacements[earlier].undo();
        return errorInFile(files[i].path, committed.error());
    }
    return {};
}

} // namespace pathscope::app
