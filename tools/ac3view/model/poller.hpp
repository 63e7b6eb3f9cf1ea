#pragma once

#include <ac3/io/progress.hpp>

#include <functional>
#include <thread>

namespace ac3::view {

/// Calls a function periodically on its own thread, so that an idle window renders no frames while it watches
/// files.
class Poller {
public:
    /// `poll_files` returns true to wake the main thread. It must throw only Cancelled.
    explicit Poller(std::function<bool(io::Progress&)> poll_files);
    Poller(const Poller&) = delete;
    ~Poller() { progress_.cancel(); }

private:
    io::Progress progress_;
    /// Declared last, so that the thread is joined first.
    std::jthread thread_;
};

} // namespace ac3::view
