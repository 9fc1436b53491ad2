#include "batch/read_ahead.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

namespace pgnkit::batch {

using Preparation = Segment::Preparation;

/// Whichever thread claims a segment first prepares it, so nobody waits for a task that has not begun.
class ReadAhead::Entry {
 public:
  explicit Entry(Planner::Plan planned)
      : plan(std::move(planned)), preparation(plan.segment->preparation()) {}

  bool claim() { return !claimed_.exchange(true); }

  void prepare_if_unclaimed() {
    if (!claim()) return;
    try {
      plan.segment->prepare();
    } catch (...) {
      error_ = std::current_exception();
    }
    prepared_ = true;
    prepared_.notify_one();
  }

  [[nodiscard]] bool prepared() const { return prepared_; }

  void wait() const {
    prepared_.wait(false);
    if (error_) std::rethrow_exception(error_);
  }

  Planner::Plan plan;
  const Preparation preparation;

 private:
  std::atomic<bool> claimed_ = false;
  std::atomic<bool> prepared_ = false;
  std::exception_ptr error_;
};

ReadAhead::ReadAhead(Planner& planner, std::size_t depth) : planner_(planner), depth_(depth) {}

ReadAhead::~ReadAhead() {
  tasks_.cancel();
  tasks_.wait();
}

std::optional<Block> ReadAhead::next(char* place) {
  while (true) {
    if (!front_ready_) {
      top_up();
      if (entries_.empty()) return std::nullopt;
      await_front();
      front_ready_ = true;
    }
    Planner::Plan& plan = entries_.front()->plan;
    if (std::optional<Block> block = plan.segment->next(place)) {
      // An archive's index is read more than once, and a part runs on to a seam, so more may be read.
      const std::uint64_t most = planner_.total_bytes() != 0 ? plan.stored.end : Range::unbounded;
      block->stored_done =
          plan.stored_before + std::clamp(block->stored_done, plan.stored.begin, most) - plan.stored.begin;
      return block;
    }
    // A task that came too late may keep the entry for a while, but must not keep its file open.
    plan.segment.reset();
    entries_.pop_front();
    front_ready_ = false;
  }
}

void ReadAhead::top_up() {
  while (!planner_.done() && (entries_.empty() || (entries_.size() <= depth_ && planner_.may_run_ahead()))) {
    const auto entry = entries_.emplace_back(std::make_shared<Entry>(planner_.next()));
    if (entries_.size() > 1 && entry->preparation != Preparation::none) {
      tasks_.run([entry] { entry->prepare_if_unclaimed(); });
    }
  }
}

void ReadAhead::await_front() {
  Entry& front = *entries_.front();
  if (front.preparation != Preparation::required) {
    if (front.claim()) return;
    front.plan.segment->hurry();
  } else {
    // While another thread decodes the front, this one is best used on the frames behind it.
    for (const auto& entry : entries_) {
      if (front.prepared()) break;
      if (entry->preparation == Preparation::required) entry->prepare_if_unclaimed();
    }
  }
  front.wait();
}

}  // namespace pgnkit::batch
