// A job on threads of its own, which never touch Python. All that it wants from Python, even the bytes of
// a URL, is an event that the caller fetches. So the caller stays free to handle Ctrl-C, and nothing
// can deadlock on the interpreter's lock or outlive the interpreter.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "archive/archive.h"
#include "python/array.h"

namespace pgnkit::python {

/// A source that could not be read to its end.
struct Failure {
  std::string source, cause;
};

/// The job waits for `Run::answer` or `Run::refuse`.
struct Request {
  std::string source;
  std::uint64_t byte_offset = 0, size = 0;
};

struct Finished {
  std::string result;
};

using Event = std::variant<std::monostate, Array, Failure, Request, Finished>;

/// An input whose bytes the caller supplies. See io::RemoteFile.
struct Remote {
  std::uint64_t size = 0;
  std::vector<std::uint64_t> frame_offsets;
};
using Remotes = std::map<std::string, Remote>;

class Run {
 public:
  using Deliver = std::function<void(Array)>;
  using Job = std::function<std::string(const archive::Reading&, const Deliver&)>;

  /// Throws std::runtime_error in a process that was forked in the middle of a run.
  Run(archive::Reading reading, const Remotes& remotes, Job job);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { stop(); }

  /// The next event, or none if it takes too long. Rethrows what ended the job.
  Event next(std::chrono::milliseconds patience);
  void answer(std::string_view bytes);
  void refuse(std::string cause);

  /// Stored bytes: those done, and all of them or 0.
  std::pair<std::uint64_t, std::uint64_t> progress() const;

  /// Ends the job and its threads. Several threads may ask at once.
  void stop();

 private:
  class Channel;

  std::shared_ptr<Channel> channel_;  // with the thread, so that a forked child never destroys it
  std::unique_ptr<std::thread> thread_;
  std::once_flag joined_;
  pid_t process_;
};

}  // namespace pgnkit::python
