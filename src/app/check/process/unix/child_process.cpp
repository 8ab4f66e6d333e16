#include "app/check/process/child_process.hpp"

#include "pathscope/base/detail/text.hpp"
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#include <vector>

#ifdef __APPLE__
extern char** environ;
#endif

namespace pathscope::app {

namespace {

void closeDescriptor(int& descriptor) {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

struct Pipe {
    int readEnd = -1;
    int writeEnd = -1;

    Pipe() = default;
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        closeDescriptor(readEnd);
        closeDescriptor(writeEnd);
    }

    bool open() {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) return false;
        for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
        readEnd = ends[0];
        writeEnd = ends[1];
        return true;
    }
    std::string readSome() {
        std::array<char, 65'536> bytes;
        const ssize_t count = readEnd < 0 ? -1 : read(readEnd, bytes.data(), bytes.size());
        if (count == 0) closeDescriptor(readEnd);
        return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
    }
};

void waitForProcess(pid_t process) {
    while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
}

/// The program runs in the process group of a guard: a fork that only waits for a pipe from
/// pathscope to close, and then kills its group. The system closes that pipe however pathscope
/// ends, so no signal needs a handler.
class UnixChild final : public ChildProcess {
public:
    ~UnixChild() override {
        if (guard_ <= 0) return;
        kill(-guard_, SIGKILL);
        if (child_ > 0 && !status_) {
            // It may have left the group.
            kill(child_, SIGKILL);
            waitForProcess(child_);
        }
        waitForProcess(guard_);
    }

    /// Returns 0, or the number of the error.
    int spawn(std::vector<std::string> command) {
        if (!startGuard() || !input_.open() || !output_.open() || !errors_.open()) return errno;
        std::vector<char*> words;
        words.reserve(command.size() + 1);
        for (std::string& word : command) words.push_back(word.data());
        words.push_back(nullptr);

        posix_spawn_file_actions_t streams;
        posix_spawn_file_actions_init(&streams);
        posix_spawn_file_actions_adddup2(&streams, input_.readEnd, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&streams, output_.writeEnd, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&streams, errors_.writeEnd, STDERR_FILENO);
        posix_spawnattr_t group;
        posix_spawnattr_init(&group);
        posix_spawnattr_setflags(&group, POSIX_SPAWN_SETPGROUP);
        posix_spawnattr_setpgroup(&group, guard_);
        pid_t child = 0;
        const int error = posix_spawnp(&child, words[0], &streams, &group, words.data(), environ);
        posix_spawnattr_destroy(&group);
        posix_spawn_file_actions_destroy(&streams);
        if (error != 0) return error;
        child_ = child;

        // The read end of the input stays open here, so that no write ever raises SIGPIPE.
        closeDescriptor(output_.writeEnd);
        closeDescriptor(errors_.writeEnd);
        for (const int end : {input_.writeEnd, output_.readEnd, errors_.readEnd})
            fcntl(end, F_SETFL, O_NONBLOCK);
        return 0;
    }

    void send(std::string_view text) override { unsent_ += text; }
    void closeInput() override { closeDescriptor(input_.writeEnd); }

    ChildOutput exchange(std::chrono::milliseconds patience) override {
        if (int status = 0; !status_ && waitpid(child_, &status, WNOHANG) != 0) status_ = status;
        std::array<pollfd, 3> waiting = {{{unsent_.empty() ? -1 : input_.writeEnd, POLLOUT, 0},
                                          {output_.readEnd, POLLIN, 0},
                                          {errors_.readEnd, POLLIN, 0}}};
        const bool isEnding = status_ || output_.readEnd < 0;
        poll(waiting.data(), waiting.size(), isEnding ? 1 : static_cast<int>(patience.count()));
        if (waiting[0].revents != 0)
            if (const ssize_t count = write(input_.writeEnd, unsent_.data(), unsent_.size());
                count > 0)
                unsent_.erase(0, static_cast<std::size_t>(count));

        ChildOutput read{output_.readSome(), errors_.readSome(), std::nullopt};
        if (!status_ || !read.output.empty() || !read.errors.empty()) return read;
        const int status = *status_;
        read.endedWell = WIFEXITED(status) && WEXITSTATUS(status) == 0;
        read.ending = WIFEXITED(status) ? concat("exit status ", WEXITSTATUS(status))
                                        : concat("signal ", WTERMSIG(status), " (",
                                                 strsignal(WTERMSIG(status)), ')');
        return read;
    }

private:
    bool startGuard() {
        constexpr int kUsualDescriptors = 1024;
        if (!lifeline_.open()) return false;
        guard_ = fork();
        if (guard_ < 0) return false;
        if (guard_ > 0) return setpgid(guard_, guard_) == 0;
        // Other threads may have held locks at the fork, so this makes only system calls.
        close(lifeline_.writeEnd);
        for (int descriptor = 0; descriptor < kUsualDescriptors; ++descriptor)
            if (descriptor != lifeline_.readEnd) close(descriptor);
        for (char byte = 0; read(lifeline_.readEnd, &byte, 1) < 0 && errno == EINTR;) {
        }
        kill(-getpid(), SIGKILL);
        _exit(0);
    }

    Pipe lifeline_;
    Pipe input_;
    Pipe output_;
    Pipe errors_;
    pid_t guard_ = 0;
    pid_t child_ = 0;
    /// As waitpid gives it, once the child has ended.
    std::optional<int> status_;
    std::string unsent_;
};

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::span<const std::string> command) {
    auto child = std::make_unique<UnixChild>();
    if (const int error = child->spawn({command.begin(), command.end()}); error != 0)
        return Error{lowercase(std::strerror(error))};
    return std::unique_ptr<ChildProcess>(std::move(child));
}

} // namespace pathscope::app
