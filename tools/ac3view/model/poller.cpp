#include "model/poller.hpp"

#include "platform/window.hpp"

#include <condition_variable>

namespace ac3::view {

Poller::Poller(std::function<bool(io::Progress&)> poll_files)
    : thread_([this, poll_files = std::move(poll_files)](const std::stop_token& stop_token) {
          constexpr std::chrono::milliseconds poll_interval(50);
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any stop_condition;
          try {
              while (!stop_token.stop_requested()) {
                  if (poll_files(progress_)) {
                      wake_main_thread();
                  }
                  stop_condition.wait_for(lock, stop_token, poll_interval, [] { return false; });
              }
          } catch (const Cancelled&) {
              return;
          }
      }) {}

} // namespace ac3::view
