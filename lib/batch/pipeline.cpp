#include "batch/pipeline.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <stop_token>
#include <utility>

#include "batch/chunker.h"
#include "batch/cores.h"
#include "batch/planner.h"
#include "batch/pool.h"
#include "batch/read_ahead.h"
#include "batch/shard.h"
#include "batch/slot.h"
#include "io/transcode.h"

namespace pgnkit::batch {
namespace {

Tally operator+(const Tally& before, const Tally& next) {
  return {before.records + next.records, before.line_ends + next.line_ends,
          next.line_ends == 0 ? before.columns + next.columns : next.columns};
}

/// No exception passes through TBB. Each rides in its slot to the merge, so that the first in input order
/// wins and everything before it is merged, as with one thread.
class Pipeline {
 public:
  Pipeline(const Job& job, const Settings& settings)
      : settings_(settings),
        on_cancel_(settings.cancel, [this] { stop_.request_stop(); }),
        reading_{job.extensions, settings.encoding, std::max<std::size_t>(settings.block_bytes, 1),
                 stop_.get_token()},
        planner_(assign_inputs(job, settings, reading_.stop), reading_),
        slots_([this] { return std::make_unique<Slot>(reading_.block_bytes); }),
        workers_(job.make_worker),
        chunker_(job) {}

  std::size_t run(std::size_t slots, std::size_t segments_ahead) {
    constexpr auto ordered = tbb::filter_mode::serial_in_order;
    constexpr auto parallel = tbb::filter_mode::parallel;
    ReadAhead blocks(planner_, segments_ahead);
    const auto first = [&](tbb::flow_control& control) {
      Slot* slot = name_block(blocks);
      if (slot == nullptr) control.stop();
      return slot;
    };
    tbb::parallel_pipeline(slots,
                           tbb::make_filter<void, Slot*>(ordered, first) & stage(parallel, &Pipeline::load) &
                               stage(ordered, &Pipeline::cut) & stage(parallel, &Pipeline::scan) &
                               stage(ordered, &Pipeline::add_tally) & stage(parallel, &Pipeline::process) &
                               tbb::make_filter<Slot*, void>(ordered, [this](Slot* slot) { retire(*slot); }));
    if (settings_.cancel.stop_requested()) throw Cancelled();
    if (error_) std::rethrow_exception(error_);
    if (reading_error_ && !stop_.stop_requested()) std::rethrow_exception(reading_error_);
    return failures_;
  }

 private:
  tbb::filter<Slot*, Slot*> stage(tbb::filter_mode mode, void (Pipeline::*step)(Slot&)) {
    return tbb::make_filter<Slot*, Slot*>(mode, [this, step](Slot* slot) {
      try {
        const bool spared =
            slot->load->error || slot->load->block.source->abandoned || stop_.stop_requested();
        if (!spared) (this->*step)(*slot);
      } catch (...) {
        slot->load->error = std::current_exception();
      }
      return slot;
    });
  }

  Slot* name_block(ReadAhead& blocks) {
    if (stop_.stop_requested()) return nullptr;
    try {
      Slot& slot = slots_.take();
      std::optional<Block> block = blocks.next(slot.block_start());
      if (!block) return nullptr;
      slot.load = Slot::Load{};
      slot.load->block = std::move(*block);
      return &slot;
    } catch (...) {
      reading_error_ = std::current_exception();
      return nullptr;
    }
  }

  void load(Slot& slot) { slot.load->block.load(slot.block_start()); }

  void cut(Slot& slot) {
    chunker_.cut(slot);
    if (slot.load->chunk) slot.load->worker = &workers_.take();
  }

  void scan(Slot& slot) {
    Slot::Load& load = *slot.load;
    if (load.chunk) load.tally = load.worker->scan(*load.chunk);
  }

  void add_tally(Slot& slot) {
    Slot::Load& load = *slot.load;
    if (!load.chunk) return;
    if (load.chunk->byte_offset == load.block.source->first_byte) tally_ = {};
    load.chunk->before = std::exchange(tally_, tally_ + load.tally);
  }

  void process(Slot& slot) {
    if (!slot.load->chunk) return;
    slot.load->unmerged = true;
    slot.load->worker->process(*slot.load->chunk);
  }

  void retire(Slot& slot) {
    try {
      if (!stop_.stop_requested()) settle(*slot.load);
    } catch (...) {
      error_ = std::current_exception();
      stop_.request_stop();
    }
    // A result from a source that was given up would leak into the worker's next chunk.
    if (slot.load->worker != nullptr && !slot.load->unmerged) workers_.give_back(*slot.load->worker);
    slot.load.reset();
    slots_.give_back(slot);
  }

  void settle(Slot::Load& load) {
    Source& source = *load.block.source;
    if (!source.abandoned) {
      try {
        if (load.error) std::rethrow_exception(load.error);
        if (load.chunk && merge(load) == Flow::stop) {
          stop_.request_stop();
          return;
        }
        load.unmerged = false;
      } catch (const Refusal& refusal) {
        report(source, refusal.what());
      }
    }
    // Damage in a refused member is still told, as it may cost the members after it.
    const bool matters = !source.abandoned || source.kind == Source::Kind::archive_member;
    if (!load.block.failure.empty() && matters) report(source, load.block.failure);
    stored_done_ = std::max(stored_done_, load.block.stored_done);
    if (settings_.on_progress) settings_.on_progress(stored_done_, planner_.total_bytes());
  }

  // Extra chunks come only after an overlong record at the end of a source: too seldom to run in parallel.
  static Flow merge(Slot::Load& load) {
    Chunk& chunk = *load.chunk;
    for (const Slot::Extra& extra : load.extras) {
      if (load.worker->merge(chunk) == Flow::stop) return Flow::stop;
      chunk.byte_offset += chunk.text.size();
      chunk.text = {extra.padded_text.data(), extra.padded_text.size() - padding};
      chunk.before = chunk.before + load.tally;
      chunk.overflow = extra.overflow;
      chunk.last = &extra == &load.extras.back();
      chunk.broken = chunk.last && !load.block.failure.empty();
      load.tally = load.worker->scan(chunk);
      load.worker->process(chunk);
    }
    return load.worker->merge(chunk);
  }

  void report(Source& source, std::string_view cause) {
    if (!source.abandoned.exchange(true)) ++failures_;
    if (settings_.on_failure) settings_.on_failure(source.name, cause);
  }

  const Settings& settings_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_cancel_;
  Reading reading_;
  Planner planner_;
  Pool<Slot> slots_;
  Pool<Worker> workers_;

  // Each group belongs to one serial stage.
  std::exception_ptr reading_error_;

  Chunker chunker_;

  Tally tally_;

  std::uint64_t stored_done_ = 0;
  std::size_t failures_ = 0;
  std::exception_ptr error_;
};

}  // namespace

std::size_t run(const Job& job, const Settings& settings) {
  if (!settings.encoding.empty()) io::check_encoding(settings.encoding);
  const unsigned cores = settings.threads == 1 ? 1 : usable_cores();
  // TBB promises no more threads than this on a small machine, and complains on stderr if asked for them.
  const unsigned max_threads = std::max(256U, cores);
  const unsigned threads = settings.threads == 0 ? cores : std::min(settings.threads, max_threads);

  // The limit is shared by the whole process, so it is only ever raised.
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  std::optional<tbb::global_control> oversubscription;
  if (threads > tbb::global_control::active_value(parallelism))
    oversubscription.emplace(parallelism, threads);

  Pipeline pipeline(job, settings);
  const std::size_t segments_ahead = threads == 1 ? 0 : std::min(threads, cores);
  tbb::task_arena arena(static_cast<int>(threads));
  return arena.execute([&] { return pipeline.run(std::size_t{2} * threads, segments_ahead); });
}

}  // namespace pgnkit::batch
