#include "io/files/process.hpp"

#include <ac3/core/error.hpp>

#include <uv.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace ac3::io {
namespace {

constexpr std::uint64_t poll_interval_ms = 50;

/// Stops the producer of a child's input after the child has closed it.
class InputClosed : public std::exception {};

/// A child process and its event loop. Not movable: libuv stores pointers to the members.
class ChildProcess {
public:
    ChildProcess() {
        if (const int error = uv_loop_init(&loop_); error != 0) {
            throw Error("cannot initialise the event loop for a child process: {}", uv_strerror(error));
        }
        loop_.data = this;
        uv_pipe_init(&loop_, &input_pipe_, 0);
        uv_pipe_init(&loop_, &error_pipe_, 0);
        // The timer only wakes the loop, so that `on_poll` runs even if the child writes no output.
        uv_timer_init(&loop_, &timer_);
        uv_timer_start(&timer_, [](uv_timer_t*) {}, poll_interval_ms, poll_interval_ms);
    }

    ChildProcess(const ChildProcess&) = delete;

    ~ChildProcess() {
        close_input();
        if (running_) {
            // A child that is blocked on its input may defer SIGTERM indefinitely, as ffmpeg does.
            uv_process_kill(&process_, SIGKILL);
        }
        while (running_) {
            run_loop_once();
        }
        uv_walk(&loop_, [](uv_handle_t* handle, void*) { close_handle(handle); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    /// Returns libuv's error code.
    int spawn(std::vector<std::string>& command, bool has_input) {
        std::vector<char*> arguments(command.size() + 1);
        std::ranges::transform(command, arguments.begin(),
                               [](std::string& argument) { return argument.data(); });
        auto* stream = reinterpret_cast<uv_stream_t*>(&error_pipe_);
        std::array<uv_stdio_container_t, 3> streams{};
        if (has_input) {
            streams[0].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE);
            streams[0].data.stream = reinterpret_cast<uv_stream_t*>(&input_pipe_);
        }
        streams[2].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
        streams[2].data.stream = stream;
        const uv_process_options_t options{.exit_cb = handle_exit,
                                           .file = arguments[0],
                                           .args = arguments.data(),
                                           .flags = UV_PROCESS_WINDOWS_HIDE,
                                           .stdio_count = streams.size(),
                                           .stdio = streams.data()};
        const int error = uv_spawn(&loop_, &process_, &options);
        running_ = error == 0;
        reading_ = running_ && uv_read_start(stream, allocate_buffer, handle_read) == 0;
        return error;
    }

    /// `bytes` must stay valid while is_writing().
    void start_write(ByteSpan bytes) {
        const uv_buf_t buffer =
            uv_buf_init(const_cast<char*>(as_text(bytes).data()), static_cast<unsigned>(bytes.size()));
        write_status_ = uv_write(&write_request_, reinterpret_cast<uv_stream_t*>(&input_pipe_), &buffer, 1,
                                 [](uv_write_t* request, int status) {
                                     ChildProcess& child = get_instance(request->handle->loop);
                                     child.writing_ = false;
                                     child.write_status_ = status;
                                 });
        writing_ = write_status_ == 0;
    }

    /// Cancels a pending write.
    void close_input() { close_handle(reinterpret_cast<uv_handle_t*>(&input_pipe_)); }
    [[nodiscard]] bool is_writing() const { return writing_; }
    [[nodiscard]] bool has_write_failed() const { return write_status_ != 0; }

    void run_loop_once() { uv_run(&loop_, UV_RUN_ONCE); }
    [[nodiscard]] bool is_finished() const { return !running_ && !reading_; }
    [[nodiscard]] const ProcessExit& get_result() const { return result_; }

private:
    static ChildProcess& get_instance(const uv_loop_t* loop) {
        return *static_cast<ChildProcess*>(loop->data);
    }

    static void close_handle(uv_handle_t* handle) {
        if (uv_is_closing(handle) == 0) {
            uv_close(handle, nullptr);
        }
    }

    static void handle_exit(uv_process_t* process, std::int64_t status, int signal) {
        ChildProcess& child = get_instance(process->loop);
        child.running_ = false;
        child.result_.succeeded = status == 0 && signal == 0;
        child.result_.signal = signal;
    }

    static void allocate_buffer(uv_handle_t* handle, std::size_t /*suggested_size*/, uv_buf_t* buffer) {
        auto& storage = get_instance(handle->loop).buffer_;
        *buffer = uv_buf_init(storage.data(), storage.size());
    }

    static void handle_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        ChildProcess& child = get_instance(stream->loop);
        if (count < 0) {
            child.reading_ = false;
            uv_read_stop(stream);
        } else {
            child.result_.stderr_text.append(buffer->base, count);
        }
    }

    uv_loop_t loop_{};
    uv_pipe_t input_pipe_{};
    uv_pipe_t error_pipe_{};
    uv_write_t write_request_{};
    uv_timer_t timer_{};
    uv_process_t process_{};
    std::array<char, 4096> buffer_{};
    bool running_ = false;
    bool reading_ = false;
    bool writing_ = false;
    int write_status_ = 0;
    ProcessExit result_;
};

} // namespace

std::optional<ProcessExit> run_process(std::vector<std::string> command,
                                       const std::function<void(std::string_view)>& on_poll,
                                       const ByteProducer& write_input) {
    ChildProcess child;
    const int error = child.spawn(command, static_cast<bool>(write_input));
    if (error == UV_ENOENT) {
        return std::nullopt;
    }
    if (error != 0) {
        throw Error("cannot start {}: {}", command.front(), uv_strerror(error));
    }
    const auto wait_until = [&](const auto& is_done) {
        while (!is_done()) {
            on_poll(child.get_result().stderr_text);
            child.run_loop_once();
        }
    };
    const auto write_chunk = [&](ByteSpan chunk) {
        child.start_write(chunk);
        wait_until([&] { return !child.is_writing(); });
        if (child.has_write_failed()) {
            throw InputClosed();
        }
    };
    bool is_input_complete = true;
    try {
        if (write_input) {
            write_input(write_chunk);
        }
    } catch (const InputClosed&) {
        is_input_complete = false;
    }
    child.close_input();
    wait_until([&] { return child.is_finished(); });
    ProcessExit result = child.get_result();
    result.succeeded = result.succeeded && is_input_complete;
    return result;
}

} // namespace ac3::io
