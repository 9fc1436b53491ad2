// How each format writes one game.
#pragma once

#include <memory>

#include "convert/options.h"
#include "record/record.h"
#include "text/buffer.h"

namespace pgnkit::convert {

/// For one thread.
class Format {
 public:
  virtual ~Format() = default;

  virtual record::Needs needs() const = 0;
  /// Whether the format can say that a game is faulty. If not, it is given only sound games.
  virtual bool carries_faults() const { return false; }
  virtual void write_header(text::Buffer& /*out*/) const {}
  virtual void write(text::Buffer& out, record::Record& record) = 0;
};

/// Throws std::invalid_argument for an unknown field.
std::unique_ptr<Format> make_format(const Options& options);

std::unique_ptr<Format> make_pgn_format(const Options& options);

}  // namespace pgnkit::convert
