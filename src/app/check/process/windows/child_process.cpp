#include "app/check/process/child_process.hpp"

#include "app/formats/file_io.hpp"
#include "pathscope/base/detail/text.hpp"
#include <array>
#include <charconv>
#include <utility>
#include <vector>
#include <windows.h>

namespace pathscope::app {

namespace {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

OwnedHandle ownHandle(HANDLE handle) {
    return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Quotes a word so that the C runtime reads it back unchanged. Backslashes are doubled only
/// before a quote.
std::string quotedArgument(std::string_view word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string_view::npos)
        return std::string(word);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

/// pathscope's end of a pipe. It is a named pipe, since only those can be used without blocking.
class OverlappedPipe {
public:
    OverlappedPipe() = default;
    OverlappedPipe(const OverlappedPipe&) = delete;
    OverlappedPipe& operator=(const OverlappedPipe&) = delete;
    ~OverlappedPipe() { close(); }

    /// Returns the child's end, or null.
    OwnedHandle open(bool childReads) {
        const FilePath name(concat(R"(\\.\pipe\pathscope-)", GetCurrentProcessId(), '-',
                                   reinterpret_cast<std::uintptr_t>(this), '-', GetTickCount64()));
        const DWORD access = childReads ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
        handle_ = ownHandle(CreateNamedPipeW(
            name.c_str(), access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
            PIPE_REJECT_REMOTE_CLIENTS, 1, kPieceBytes, kPieceBytes, 0, nullptr));
        event_ = ownHandle(CreateEventW(nullptr, TRUE, FALSE, nullptr));
        if (!handle_ || !event_) return nullptr;
        operation_.hEvent = event_.get();
        SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
        return ownHandle(CreateFileW(name.c_str(),
                                     childReads ? GENERIC_READ | FILE_WRITE_ATTRIBUTES
                                                : GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                                     0, &inherited, OPEN_EXISTING, 0, nullptr));
    }
    void close() {
        if (DWORD count = 0; std::exchange(isBusy_, false)) {
            CancelIoEx(handle_.get(), &operation_);
            GetOverlappedResult(handle_.get(), &operation_, &count, TRUE);
        }
        handle_.reset();
    }

    /// These do nothing while an earlier read or write goes on.
    void beginRead() {
        if (isBusy_ || !handle_) return;
        bytes_.resize(kPieceBytes);
        noteBegun(ReadFile(handle_.get(), bytes_.data(), kPieceBytes, nullptr, &operation_));
    }
    void beginWrite(std::string& unsent) {
        if (isBusy_ || !handle_ || unsent.empty()) return;
        bytes_ = std::exchange(unsent, {});
        noteBegun(WriteFile(handle_.get(), bytes_.data(), static_cast<DWORD>(bytes_.size()),
                            nullptr, &operation_));
    }
    /// Is signaled when the read or the write is done. It is null if there is none.
    HANDLE event() const { return isBusy_ ? event_.get() : nullptr; }
    /// The bytes that were read or written, if that is done.
    std::string finish() {
        if (!isBusy_ || WaitForSingleObject(event_.get(), 0) != WAIT_OBJECT_0) return {};
        isBusy_ = false;
        DWORD count = 0;
        if (GetOverlappedResult(handle_.get(), &operation_, &count, FALSE) == 0) close();
        return bytes_.substr(0, count);
    }

private:
    static constexpr DWORD kPieceBytes = 65'536;

    void noteBegun(BOOL isDone) {
        isBusy_ = isDone != 0 || GetLastError() == ERROR_IO_PENDING;
        if (!isBusy_) close();
    }

    OwnedHandle handle_;
    OwnedHandle event_;
    OVERLAPPED operation_{};
    std::string bytes_;
    bool isBusy_ = false;
};

/// The program runs in a job, whose processes the system kills when the job's handle is closed.
class WindowsChild final : public ChildProcess {
public:
    /// Returns 0, or the number of the error.
    DWORD spawn(std::wstring commandLine) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        job_ = ownHandle(CreateJobObjectW(nullptr, nullptr));
        const OwnedHandle input = input_.open(true);
        const OwnedHandle output = output_.open(false);
        const OwnedHandle errors = errors_.open(false);
        if (!job_ || !input || !output || !errors ||
            SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                                    sizeof limits) == 0)
            return ERROR_NO_SYSTEM_RESOURCES;

        STARTUPINFOW startup{};
        startup.cb = sizeof startup;
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdInput = input.get();
        startup.hStdOutput = output.get();
        startup.hStdError = errors.get();
        PROCESS_INFORMATION started{};
        if (CreateProcessW(nullptr, commandLine.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_NO_WINDOW, nullptr, nullptr, &startup,
                           &started) == 0)
            return GetLastError();
        process_ = ownHandle(started.hProcess);
        const OwnedHandle thread = ownHandle(started.hThread);
        if (AssignProcessToJobObject(job_.get(), process_.get()) == 0) {
            const DWORD error = GetLastError();
            TerminateProcess(process_.get(), 1);
            return error;
        }
        ResumeThread(thread.get());
        return 0;
    }

    void send(std::string_view text) override { unsent_ += text; }
    void closeInput() override { input_.close(); }

    ChildOutput exchange(std::chrono::milliseconds patience) override {
        const bool hasEnded = WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0;
        input_.beginWrite(unsent_);
        output_.beginRead();
        errors_.beginRead();
        std::vector<HANDLE> waiting{input_.event(), output_.event(), errors_.event(),
                                    process_.get()};
        std::erase(waiting, nullptr);
        WaitForMultipleObjects(static_cast<DWORD>(waiting.size()), waiting.data(), FALSE,
                               static_cast<DWORD>(patience.count()));
        input_.finish();

        ChildOutput read{output_.finish(), errors_.finish(), std::nullopt};
        if (!hasEnded || !read.output.empty() || !read.errors.empty()) return read;
        DWORD status = 0;
        GetExitCodeProcess(process_.get(), &status);
        read.endedWell = status == 0;
        // The codes of exceptions are known in hexadecimal.
        std::array<char, 8> digits{};
        char* end = std::to_chars(digits.data(), digits.data() + digits.size(), status, 16).ptr;
        read.ending = status > 0xFFFF ? "exception 0x" + std::string(digits.data(), end)
                                      : concat("exit status ", status);
        return read;
    }

private:
    OverlappedPipe input_;
    OverlappedPipe output_;
    OverlappedPipe errors_;
    OwnedHandle process_;
    OwnedHandle job_;
    std::string unsent_;
};

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::span<const std::string> command) {
    // Windows would hand such a file to cmd, which reads the arguments as commands of its own.
    if (const std::string extension = extensionOf(trim(command.front(), " ."));
        extension == ".bat" || extension == ".cmd")
        return Error{"a batch file needs a shell; put cmd /c before it"};
    std::vector<std::string> words;
    words.reserve(command.size());
    for (const std::string& word : command) words.push_back(quotedArgument(word));
    auto child = std::make_unique<WindowsChild>();
    const DWORD error = child->spawn(FilePath(join(words, " ")).native());
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
        return Error{"no such file or directory"};
    if (error != 0) return Error{concat("Windows reports error ", error)};
    return std::unique_ptr<ChildProcess>(std::move(child));
}

} // namespace pathscope::app
