#include "repair/edit.h"

#include <algorithm>
#include <utility>

#include "text/ascii.h"
#include "text/lines.h"

namespace pgnkit::repair {

void Draft::replace(Kind kind, std::size_t begin, std::size_t end, std::string text) {
  if (!wants(kind) || game_.source.substr(begin, end - begin) == text) return;
  edits_.push_back(
      {kind, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin), std::move(text)});
}

void Draft::respell(Kind kind, const pgn::Token& token, std::string word) {
  if (token.end() < game_.end && text::is_alphanumeric(game_.source[token.end()])) word += ' ';
  replace(kind, token.offset, token.end(), std::move(word));
}

void Draft::remove(Kind kind, std::size_t begin, std::size_t end) {
  const bool gap_follows = end == game_.end || text::is_space(game_.source[end]) || game_.source[end] == ')';
  if (gap_follows && begin > game_.begin && game_.source[begin - 1] == ' ') --begin;
  replace(kind, begin, end, gap_follows || follows_gap(begin) ? "" : " ");
}

bool Draft::follows_gap(std::size_t at) const {
  return at == game_.begin || text::is_space(game_.source[at - 1]) || game_.source[at - 1] == '(';
}

std::string Draft::line_end() const {
  const std::string_view own = game_.text();
  const std::string_view rest = own.substr(text::line_end(own, 0));
  if (!rest.empty()) return std::string(rest.substr(0, rest.starts_with("\r\n") ? 2 : 1));
  const std::string_view before = game_.source.substr(0, game_.begin);
  return before.ends_with("\r\n") ? "\r\n" : before.ends_with('\r') ? "\r" : "\n";
}

std::vector<Edit> Draft::finish() {
  if (edits_.empty()) return {};
  std::ranges::stable_sort(edits_, {},
                           [](const Edit& edit) { return std::pair{edit.offset, edit.length != 0}; });
  std::vector<Edit> apart;
  for (Edit& edit : edits_) {
    if (apart.empty() || edit.offset >= apart.back().end()) apart.push_back(std::move(edit));
  }
  return apart;
}

}  // namespace pgnkit::repair
