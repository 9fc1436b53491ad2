#include "io/output.h"

#include <utility>

#include "io/listing.h"

namespace pgnkit::io {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} * 1024;

}  // namespace

Output::Output(std::string path, std::span<const std::string> inputs, std::vector<std::string> extensions)
    : path_(path.empty() ? "-" : std::move(path)),
      inputs_(inputs.begin(), inputs.end()),
      extensions_(std::move(extensions)),
      file_(refuse_input(path_)) {
  if (const Container compression = compression_of(path_); compression != Container::none) {
    encoder_ = make_encoder(compression);
    compressed_.resize(buffer_bytes);
  }
}

Output::~Output() {
  try {
    if (is_direct()) flush();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // An output is left uncommitted only by an earlier failure, which is the one to report.
  }
}

// Only a regular file can be harmed: a terminal or /dev/null may well be on both sides.
std::string Output::refuse_input(const std::string& path) const {
  struct stat status{};
  const bool exists = (path == "-" ? ::fstat(STDOUT_FILENO, &status) : ::stat(path.c_str(), &status)) == 0;
  if (!exists || !S_ISREG(status.st_mode)) return path;
  for (const Input& input : list_inputs(inputs_, extensions_)) {
    if (input.regular_file != FileId::of(status)) continue;
    std::string cause = "the output is also an input";
    if (input.path == "-") {
      cause += " (standard input)";
    } else if (input.path != path) {
      cause += " (" + input.path + ")";
    }
    throw Error(path == "-" ? "standard output" : path, cause + "; write to another file");
  }
  return path;
}

void Output::write(std::string_view text) {
  // From this size on, a copy costs more than the system call that it saves.
  const bool large = text.size() >= buffer_bytes / 4;
  if (large || buffer_.size() + text.size() > buffer_bytes) flush();
  if (large) {
    pass_on(text);
  } else {
    buffer_.append(text);
  }
}

void Output::flush() {
  // Taken out first, so that bytes from a failed write are not sent twice.
  std::string text = std::exchange(buffer_, {});
  pass_on(text);
  text.clear();
  buffer_ = std::move(text);
}

void Output::pass_on(std::string_view text) {
  if (!encoder_) return file_.write(text);
  constexpr std::size_t step_bytes = std::size_t{1} << 30U;
  while (!text.empty()) text.remove_prefix(compress(text.substr(0, step_bytes)).consumed);
}

Codec::Step Output::compress(std::string_view text) {
  const Codec::Step step = encoder_->step(text, compressed_);
  file_.write({compressed_.data(), step.produced});
  return step;
}

void Output::finish() {
  flush();
  while (encoder_ && compress({}).status != Codec::Status::finished) {
  }
  encoder_.reset();
}

void Output::prepare() {
  finish();
  file_.sync();
}

void Output::commit() {
  finish();
  file_.commit();
}

std::string Output::commit_partial() {
  finish();
  std::string partial;
  if (!is_direct()) partial = refuse_input(file_.target().native() + ".partial");
  file_.commit_as(partial);
  return partial;
}

}  // namespace pgnkit::io
