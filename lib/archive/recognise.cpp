#include "archive/recognise.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "batch/chunk.h"
#include "chess/fen.h"
#include "pgn/typography.h"
#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::archive {
namespace {

struct Signature {
  std::string_view start;
  std::string_view what;
};

constexpr auto signatures = std::to_array<Signature>({
    {"<!doctype", "a web page"},
    {"<html", "a web page"},
    {"<head", "a web page"},
    {"<body", "a web page"},
    {"<?xml", "XML"},
    {"%PDF-", "a PDF document"},
    {"{\\rtf", "an RTF document; save it as plain text"},
    {"\x89PNG", "an image"},
    {"\xFF\xD8\xFF", "an image"},
    {"GIF87a", "an image"},
    {"GIF89a", "an image"},
    {"Rar!\x1A", "a RAR archive; unpack it first"},
    {"version https://git-lfs", "a Git LFS pointer; run git lfs pull"},
});

bool is_binary(char byte) {
  return static_cast<unsigned char>(byte) < ' ' && !text::is_space(byte) && byte != '\x1A';
}

void refuse_utf16(std::string_view head, std::string_view format) {
  const bool marked = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  if (marked) throw batch::Refusal("this is UTF-16 text; read it with --encoding utf-16");
  if (head.substr(0, 2).find('\0') == std::string_view::npos) return;
  throw batch::Refusal(
      fmt::format("this is not {}: it opens with NUL bytes, like a ChessBase database or UTF-16 text; for "
                  "the latter, give --encoding {}",
                  format, head.front() == '\0' ? "utf-16be" : "utf-16le"));
}

void refuse_signatures(std::string_view head, std::string_view format) {
  const std::string_view content = head.substr(pgn::skip_blanks(head, 0));
  for (const Signature& signature : signatures) {
    if (text::starts_in_any_case(content, signature.start)) {
      throw batch::Refusal(fmt::format("this is not {}, but {}", format, signature.what));
    }
  }
}

void refuse_binary(std::string_view head, std::string_view format) {
  if (std::ranges::count_if(head, is_binary) > std::ssize(head) / 32 + 3) {
    throw batch::Refusal(fmt::format("this is not {}, but binary data", format));
  }
}

}  // namespace

void refuse_non_text(std::string_view head, std::string_view format) {
  refuse_utf16(head, format);
  refuse_signatures(head, format);
  refuse_binary(head, format);
}

void refuse_prose(std::string_view text) {
  const std::size_t start = pgn::skip_blanks(text, 0);
  const std::string_view line = text.substr(start, text::line_end(text, start) - start);
  throw batch::Refusal(chess::read_leading_fen(line, chess::Variant::standard).reading.position
                           ? "this is not PGN, but FEN or EPD; fen-check reads that"
                           : "this is not PGN: it holds text, but no game");
}

void refuse_other_formats(std::string_view head) {
  if (head.starts_with("[Event \"")) return;
  refuse_utf16(head, "PGN");
  refuse_signatures(head, "PGN");
  const std::string_view content = head.substr(pgn::skip_blanks(head, 0));
  const std::size_t key_end = content.starts_with("{\"") ? content.find('"', 2) : std::string_view::npos;
  if (content.starts_with("[{") || content.starts_with("[\n{") ||
      (key_end < content.size() && content.substr(key_end).starts_with("\":"))) {
    throw batch::Refusal("this is not PGN, but JSON; pgn-convert --from ndjson or --from json reads that");
  }
  // Damage in a file that has tags costs only the games that it touches.
  if (head.find("\"]\n") == std::string_view::npos && head.find("\"]\r") == std::string_view::npos)
    refuse_binary(head, "PGN");
}

}  // namespace pgnkit::archive
