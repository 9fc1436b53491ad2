#include "python/run.h"

#include <oneapi/tbb/global_control.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <tuple>

namespace pgnkit::python {
namespace {

// A child of fork() has TBB's locks and books but none of its threads. So each run ends by dismissing
// them, which makes a fork between runs harmless, and a child born during a run refuses to start one.
std::atomic<int> runs_under_way = 0;
bool forked_during_run = false;

[[noreturn]] void refuse_after_fork() {
  throw std::runtime_error(
      "this process was forked while pgnkit was reading; finish or drop the reader before forking, or "
      "use multiprocessing's 'spawn' or 'forkserver' method");
}

void watch_for_forks() {
  static std::once_flag once;
  std::call_once(
      once, [] { ::pthread_atfork(nullptr, nullptr, [] { forked_during_run |= runs_under_way != 0; }); });
}

}  // namespace

class Run::Channel {
 public:
  /// With one thread the job rests while the caller works, so that the two take one core between them.
  explicit Channel(bool take_turns) : take_turns_(take_turns) {}

  std::stop_source stopper;
  std::atomic<std::uint64_t> bytes_done = 0, bytes_in_all = 0;

  // The job's side.

  void post(Event event) {
    std::unique_lock lock(mutex_);
    events_.push_back(std::move(event));
    changed_.notify_all();
    changed_.wait(lock, stopper.get_token(), [this] {
      return take_turns_ ? events_.empty() && caller_waits_ : events_.size() < most_events;
    });
  }

  std::size_t read(const std::string& source, std::uint64_t byte_offset, std::span<char> out) {
    const std::scoped_lock one_at_a_time(read_mutex_);
    std::unique_lock lock(mutex_);
    target_ = out;
    reply_.reset();
    events_.emplace_front(Request{source, byte_offset, out.size()});
    changed_.notify_all();
    changed_.wait(lock, stopper.get_token(), [this] { return reply_.has_value(); });
    target_ = {};
    if (!reply_) throw batch::Cancelled();
    if (const auto* cause = std::get_if<std::string>(&*reply_)) throw std::runtime_error(*cause);
    return std::get<std::size_t>(*reply_);
  }

  void finish(std::string result, std::exception_ptr error) {
    const std::scoped_lock lock(mutex_);
    if (!error) events_.emplace_back(Finished{std::move(result)});
    error_ = std::move(error);
    finished_ = true;
    changed_.notify_all();
  }

  // The caller's side.

  Event next(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    caller_waits_ = true;
    changed_.notify_all();
    changed_.wait_for(lock, patience, [this] { return !events_.empty() || finished_; });
    if (events_.empty()) {
      if (error_) std::rethrow_exception(error_);
      return {};
    }
    caller_waits_ = false;
    Event event = std::move(events_.front());
    events_.pop_front();
    if (!take_turns_) changed_.notify_all();
    return event;
  }

  void answer(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    reply_ = bytes.copy(target_.data(), target_.size());
    changed_.notify_all();
  }

  void refuse(std::string cause) {
    const std::scoped_lock lock(mutex_);
    reply_ = std::move(cause);
    changed_.notify_all();
  }

  class File final : public io::RemoteFile {
   public:
    File(Channel& channel, std::string name, Remote remote)
        : channel_(channel), name_(std::move(name)), remote_(std::move(remote)) {}

    std::uint64_t size() const override { return remote_.size; }
    std::span<const std::uint64_t> frame_offsets() const override { return remote_.frame_offsets; }
    std::size_t read_at(std::uint64_t byte_offset, std::span<char> out) const override {
      return out.empty() ? 0 : channel_.read(name_, byte_offset, out);
    }

   private:
    Channel& channel_;
    std::string name_;
    Remote remote_;
  };

 private:
  // Enough to keep the job busy while the caller encodes a row group.
  static constexpr std::size_t most_events = 32;

  bool take_turns_;
  std::mutex read_mutex_;
  std::mutex mutex_;  // for all below
  std::condition_variable_any changed_;
  std::deque<Event> events_;
  bool caller_waits_ = false;
  std::span<char> target_;
  std::optional<std::variant<std::size_t, std::string>> reply_;
  bool finished_ = false;
  std::exception_ptr error_;
};

Run::Run(archive::Reading reading, const Remotes& remotes, Job job)
    : channel_(std::make_shared<Channel>(reading.settings.threads == 1)), process_(::getpid()) {
  watch_for_forks();
  if (forked_during_run) refuse_after_fork();

  Channel& channel = *channel_;
  batch::Settings& settings = reading.settings;
  for (const auto& [name, remote] : remotes)
    settings.remote[name] = std::make_shared<Channel::File>(channel, name, remote);
  settings.cancel = channel.stopper.get_token();
  settings.on_failure = [&channel](std::string_view source, std::string_view cause) {
    channel.post(Failure{std::string(source), std::string(cause)});
  };
  settings.on_progress = [&channel](std::uint64_t done, std::uint64_t total) {
    channel.bytes_done = done;
    channel.bytes_in_all = total;
  };

  auto work = [shared = channel_, reading = std::move(reading), job = std::move(job)] {
    std::string result;
    std::exception_ptr error;
    try {
      tbb::task_scheduler_handle scheduler{tbb::attach{}};
      try {
        result = job(reading, [&](Array batch) { shared->post(std::move(batch)); });
      } catch (...) {
        error = std::current_exception();
      }
      // While another run holds a handle, this leaves the threads to it.
      tbb::finalize(scheduler, std::nothrow);
    } catch (...) {
      error = std::current_exception();
    }
    --runs_under_way;
    shared->finish(std::move(result), std::move(error));
  };
  ++runs_under_way;
  try {
    thread_ = std::make_unique<std::thread>(std::move(work));
  } catch (...) {
    --runs_under_way;
    throw;
  }
}

Event Run::next(std::chrono::milliseconds patience) {
  if (::getpid() != process_) refuse_after_fork();
  return channel_->next(patience);
}

void Run::answer(std::string_view bytes) { channel_->answer(bytes); }
void Run::refuse(std::string cause) { channel_->refuse(std::move(cause)); }

std::pair<std::uint64_t, std::uint64_t> Run::progress() const {
  return {channel_->bytes_done, channel_->bytes_in_all};
}

void Run::stop() {
  if (::getpid() != process_) {
    // The thread is the parent's, and can be neither joined nor detached.
    std::ignore = thread_.release();
    return;
  }
  channel_->stopper.request_stop();
  std::call_once(joined_, [this] { thread_->join(); });
}

}  // namespace pgnkit::python
