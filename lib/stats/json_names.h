// The names that the JSON writer and reader share, beyond those of series, lists and scores.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "stats/statistics.h"

namespace pgnkit::stats {

template <typename Owner, typename Value>
struct Member {
  std::string_view name;
  Value Owner::* member;
};

inline constexpr auto clock_sums = std::to_array<Member<ClockSums, Count>>({
    {"readings", &ClockSums::readings},
    {"left_ms", &ClockSums::left_ms},
    {"timed_moves", &ClockSums::timed_moves},
    {"spent_ms", &ClockSums::spent_ms},
});

inline constexpr auto finding_texts = std::to_array<Member<FindingKind, std::string>>({
    {"severity", &FindingKind::severity},
    {"code", &FindingKind::code},
    {"reason", &FindingKind::reason},
});

inline constexpr auto fault_texts = std::to_array<Member<Fault, std::string>>({
    {"source", &Fault::source},
    {"white", &Fault::white},
    {"black", &Fault::black},
    {"event", &Fault::event},
    {"code", &Fault::code},
    {"reason", &Fault::reason},
    {"message", &Fault::message},
    {"move", &Fault::move},
    {"fen", &Fault::fen},
});

}  // namespace pgnkit::stats
