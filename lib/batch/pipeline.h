// Runs a job over many inputs on all cores, with results that do not depend on how many there are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "batch/chunk.h"
#include "io/remote_file.h"

namespace pgnkit::batch {

enum class Flow : std::uint8_t { go_on, stop };

/// Takes one chunk at a time through three steps, and is then reused for another.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Finds the chunk's records. Runs in parallel.
  virtual Tally scan(const Chunk& chunk) = 0;
  /// Turns them into a partial result. Runs in parallel.
  virtual void process(const Chunk& chunk) = 0;
  /// Writes or adds up the partial result. Runs alone, in input order.
  virtual Flow merge(const Chunk& chunk) = 0;
};

struct Job {
  /// Name endings, in lower case, of the files wanted from directories and archives: ".pgn".
  std::vector<std::string> extensions;
  std::function<std::unique_ptr<Cutter>()> make_cutter;
  std::function<std::unique_ptr<Worker>()> make_worker;
  std::optional<Seams> seams = {};  ///< without them, shards take whole files
};

/// One of `count` shares of the inputs' stored bytes. In order, they hold every record exactly once,
/// provided that each is given the same inputs.
struct Shard {
  std::uint32_t index = 1;  ///< from 1
  std::uint32_t count = 1;
};

struct Settings {
  std::vector<std::string> inputs;  ///< files, directories, "-" and names in `remote`
  io::RemoteFiles remote;           ///< read in a few large ranges, and only as far as the shard needs
  Shard shard;
  std::string encoding;  ///< an iconv name; empty leaves the bytes as they are
  unsigned threads = 0;  ///< 0: the cores that the process may use
  std::size_t block_bytes = std::size_t{256} * 1024;
  /// Told, in input order, of each source that could not be read to its end.
  std::function<void(std::string_view source, std::string_view cause)> on_failure;
  /// Told after each merge how many stored bytes are done. `total` is 0 when it cannot be known.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
  /// Lets any thread end the run, which then throws Cancelled. The chunks under way are finished first.
  std::stop_token cancel;
};

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the run was cancelled") {}
};

/// Returns the number of sources that failed. Any exception but a Refusal ends the run and is rethrown.
/// Inputs that cannot be sharded, such as a pipe, are a std::invalid_argument before anything is read.
std::size_t run(const Job& job, const Settings& settings);

}  // namespace pgnkit::batch
