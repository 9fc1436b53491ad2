#include "common/session.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "common/help.h"
#include "text/encoding.h"

namespace pgnkit::tools {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_capable_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

batch::Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw std::invalid_argument("give the share and their number, as in 3/8");
  const std::uint64_t count = CommandLine::parse_number(text.substr(slash + 1), 1, most_shards);
  const std::uint64_t index = CommandLine::parse_number(text.substr(0, slash), 1, count);
  return {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(count)};
}

}  // namespace

Session::Session(CommandLine& command, std::vector<std::string> extensions)
    : command_(command), extensions_(std::move(extensions)) {
  command.group("Input and output");
  command.option("output,o", "FILE",
                 "write to FILE, once the output is complete; .zst, .gz, .bz2 and .xz compress it",
                 output_path_);
  command.option(
      "encoding", "NAME",
      "the input's encoding, such as cp1251 or utf-16 (default: UTF-8 and Windows-1252, even mixed)",
      encoding_);
  if (extensions_ == io::pgn_extensions()) {
    command.option("shard", "I/N",
                   "read only the Ith of N shares of the input, which together hold each game once",
                   [this](const std::string& text) { shard_ = parse_shard(text); });
  }
  command.number("threads,j", "N", "threads to use (default: all cores)", threads_, 1, 4096);
  command.flag("quiet,q", "show no progress, summary or warnings", quiet_);
  command.choice<Color>("color", "WHEN", "when to use colour", color_,
                        {{"auto", Color::automatic}, {"always", Color::always}, {"never", Color::never}});
}

void Session::parse() {
  inputs_ = command_.parse();
  if (!inputs_.empty()) return;
  if (isatty(STDIN_FILENO) != 0) {
    to_stderr(help_text(command_) + "\n");
    throw UsageError("name a file, or pipe one in");
  }
  inputs_ = {"-"};
}

void Session::refuse_shard(std::string_view reason) const {
  if (shard_.count > 1) throw UsageError(fmt::format("--shard cannot be used here: {}", reason));
}

batch::Settings Session::start() {
  output_.emplace(output_path_, inputs_, extensions_);
  to_terminal_ = output_->is_terminal();

  batch::Settings settings;
  settings.inputs = inputs_;
  settings.shard = shard_;
  settings.encoding = encoding_;
  settings.threads = threads_;
  settings.on_failure = [this](std::string_view source, std::string_view cause) { fail(source, cause); };
  if (!quiet_ && is_capable_terminal(STDERR_FILENO)) {
    settings.on_progress = [this](std::uint64_t bytes, std::uint64_t total) {
      progress_.update(bytes, total);
    };
  }
  return settings;
}

report::Palette Session::palette_for(bool is_terminal) const {
  const bool suits = is_terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  return color_ == Color::always || (color_ == Color::automatic && suits) ? report::Palette::colored()
                                                                          : report::Palette{};
}

report::Palette Session::palette() const { return palette_for(to_terminal_); }
report::Palette Session::stderr_palette() const { return palette_for(isatty(STDERR_FILENO) != 0); }

void Session::write(std::string_view text) {
  if (to_terminal_) progress_.clear();
  output_->write(text);
  if (to_terminal_) output_->flush();
}

void Session::write_data(std::string_view text) {
  if (!to_terminal_) return write(text);
  std::string shown;
  for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos;
       text.remove_prefix(end + 1)) {
    shown += text::printable(text.substr(0, end)) + text[end];
  }
  write(shown + text::printable(text));
}

void Session::to_stderr(std::string_view text) {
  progress_.clear();
  // So that both keep their order when they go to one place.
  if (output_) output_->flush();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void Session::remark(std::string_view text) {
  if (!quiet_) to_stderr(text);
}

void Session::complain(std::string_view message) {
  to_stderr(fmt::format("{}: {}\n", command_.manual().name, text::printable(message)));
}

void Session::fail(std::string_view source, std::string_view cause) {
  failed_ = true;
  complain(fmt::format("{}: {}", source, cause));
}

void Session::commit(io::Output& output) {
  if (!failed_) {
    output.commit();
  } else if (const std::string kept = output.commit_partial(); !kept.empty()) {
    complain(fmt::format("what could be read is in {}", kept));
  }
}

ExitCode Session::finish(ExitCode outcome) {
  progress_.clear();
  commit(*output_);
  output_.reset();
  return failed_ ? could_not_work : outcome;
}

}  // namespace pgnkit::tools
