#include "app/formats/traces/trace_follower.hpp"

#include "app/formats/traces/trace_file.hpp"
#include <fstream>

namespace pathscope::app {

TraceFollower::News TraceFollower::poll() {
    constexpr std::size_t kFingerprintBytes = 4096;
    constexpr std::size_t kMaxBytesPerPoll = std::size_t{2} << 20U;
    std::error_code missing;
    std::ifstream file;
    if (std::filesystem::is_regular_file(path_, missing))
        file.open(path_.base(), std::ios::binary | std::ios::ate);
    if (!file.is_open()) return {};
    // The file is asked for its size, and not the folder: Windows updates a folder's entry only
    // when the writer closes the file.
    const auto size = static_cast<std::uintmax_t>(std::max<std::streamoff>(file.tellg(), 0));
    const auto read = [&](std::uintmax_t from, std::uintmax_t count) {
        std::string bytes(static_cast<std::size_t>(std::min(count, size - std::min(from, size))),
                          '\0');
        file.clear();
        file.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes));
        return bytes.substr(0, static_cast<std::size_t>(file.gcount()));
    };

    News news;
    if (read(0, firstBytes_.size()) != firstBytes_ ||
        read(position_ - lastBytes_.size(), lastBytes_.size()) != lastBytes_) {
        *this = TraceFollower(path_);
        news.hasChanged = news.hasRestarted = true;
    }
    if (position_ > kMaxTraceBytes) return news;
    const std::string bytes = read(position_, kMaxBytesPerPoll);
    if (bytes.empty()) return news;
    position_ += bytes.size();
    firstBytes_ = read(0, std::min<std::uintmax_t>(position_, kFingerprintBytes));
    lastBytes_ = read(position_ - firstBytes_.size(), firstBytes_.size());
    const std::uint64_t skipped = reader_.skippedSearches();
    const auto fed = reader_.feed(decoder_.decode(bytes));
    if (!fed) news.error = errorInFile(path_, fed.error());
    if (reader_.skippedSearches() > skipped)
        news.error = errorInFile(path_, {join(reader_.notes(), " ")});
    if (position_ > kMaxTraceBytes)
        news.error = errorInFile(
            path_, {concat("the file is past the limit of ", formatBytes(kMaxTraceBytes),
                           ", and is followed no further")});
    news.hasChanged = true;
    return news;
}

} // namespace pathscope::app
