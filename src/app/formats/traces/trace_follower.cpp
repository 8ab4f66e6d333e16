#include "app/formats/traces/trace_follower.hpp"

#include "app/formats/traces/trace_level.hpp"
#include <algorithm>
#include <fstream>

namespace pathscope::app {

/// The trace as it is at one look.
class TraceFollower::File {
public:
    explicit File(const FilePath& path) {
        if (std::error_code missing; std::filesystem::is_regular_file(path, missing))
            stream_.open(path.base(), std::ios::binary | std::ios::ate);
        // The file is asked for its size, and not the folder: Windows updates a folder's entry only
        // when the writer closes the file.
        size_ = static_cast<std::uint64_t>(std::max<std::streamoff>(stream_.tellg(), 0));
    }

    bool exists() const { return stream_.is_open(); }
    std::uint64_t size() const { return size_; }
    std::string read(std::uint64_t from, std::uint64_t count) {
        const std::uint64_t left = size_ - std::min(from, size_);
        std::string bytes(static_cast<std::size_t>(std::min(count, left)), '\0');
        stream_.clear();
        stream_.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes));
        bytes.resize(static_cast<std::size_t>(stream_.gcount()));
        return bytes;
    }

private:
    std::ifstream stream_;
    std::uint64_t size_ = 0;
};

bool TraceFollower::wasRewritten(File& file) const {
    return file.read(0, firstBytes_.size()) != firstBytes_ ||
           file.read(position_ - lastBytes_.size(), lastBytes_.size()) != lastBytes_;
}

void TraceFollower::advanceTo(std::uint64_t position, File& file) {
    constexpr std::uint64_t kFingerprintBytes = 4096;
    position_ = position;
    firstBytes_ = file.read(0, std::min(position, kFingerprintBytes));
    lastBytes_ = file.read(position - firstBytes_.size(), firstBytes_.size());
}

bool TraceFollower::hasNews() const {
    File file(input_.path);
    return file.exists() &&
           ((file.size() > position_ && position_ <= kMaxTraceBytes) || wasRewritten(file));
}

SearchBatch TraceFollower::read(Progress& progress) {
    SearchBatch batch;
    File file(input_.path);
    if (!isUnpacking_ && !file.exists()) return batch;
    const bool isPacked = isUnpacking_ || isPackedFile(input_.path);
    // The first searches tell the units, and the game may only now have written them.
    constexpr std::uint64_t kBytesThatTellUnits = std::uint64_t{2} << 20U;
    const bool hasOtherUnits = position_ > 0 && position_ < kBytesThatTellUnits &&
                               !isInLevelPixels_ && isInLevelPixels(input_);
    const bool restarts = !isUnpacking_ && (isPacked || hasOtherUnits || wasRewritten(file));
    if (restarts || (position_ == 0 && !isUnpacking_)) {
        rewind();
        decoder_ = {};
        advanceTo(isPacked ? file.size() : 0, file);
    }
    if (isPacked) {
        batch = TraceStream::read(progress);
        isUnpacking_ = batch.hasMore;
    } else {
        constexpr std::uint64_t kPieceBytes = std::uint64_t{1} << 20U;
        const std::string bytes = file.read(position_, kPieceBytes);
        advanceTo(position_ + bytes.size(), file);
        progress.done = position_;
        progress.total = file.size();
        if (auto fed = reader_.feed(decoder_.decode(bytes)); !fed) batch.error = fed.error();
        if (position_ > kMaxTraceBytes)
            batch.error =
                Error{concat("the file is past the limit of ", formatBytes(kMaxTraceBytes),
                             ", and is followed no further")};
        batch.hasMore = !bytes.empty() && position_ < std::min(file.size(), kMaxTraceBytes);
        batch.ended = withRules(reader_.takeEnded());
        batch.events = reader_.takeEvents();
        batch.unreadLines = reader_.unreadLines();
        if (!batch.hasMore) batch.running = withRules(reader_.searches());
        if (std::exchange(notes_, reader_.notes()) != reader_.notes()) batch.notes = notes_;
    }
    if (restarts) batch.restartsAt = 0;
    return batch;
}

} // namespace pathscope::app
