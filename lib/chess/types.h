// The nouns of chess: colours, roles and squares.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pgnkit::chess {

enum Color : std::uint8_t { white, black };

constexpr Color operator~(Color color) { return static_cast<Color>(color ^ 1); }
constexpr std::string_view name(Color color) { return color == white ? "white" : "black"; }
/// The player, as the subject of a sentence.
constexpr std::string_view player_name(Color color) { return color == white ? "White" : "Black"; }

enum Role : std::uint8_t { no_role, pawn, knight, bishop, rook, queen, king };

inline constexpr std::array<Role, 6> all_roles{pawn, knight, bishop, rook, queen, king};

constexpr std::string_view name(Role role) {
  constexpr std::array<std::string_view, 7> names{"piece", "pawn",  "knight", "bishop",
                                                  "rook",  "queen", "king"};
  return names[role];
}

constexpr char upper_letter(Role role) { return " PNBRQK"[role]; }
constexpr char lower_letter(Role role) { return " pnbrqk"[role]; }
/// As in FEN: capitals for White.
constexpr char letter(Color color, Role role) { return " PNBRQK  pnbrqk"[color * std::size_t{8} + role]; }

inline constexpr std::array<Role, 256> roles_by_letter = [] {
  std::array<Role, 256> table{};
  for (const Role role : all_roles) table[upper_letter(role)] = table[lower_letter(role)] = role;
  return table;
}();

/// The role of an English piece letter in either case, or `no_role`.
constexpr Role role_of_letter(char letter) { return roles_by_letter[static_cast<unsigned char>(letter)]; }

// clang-format off
enum Square : std::uint8_t {
  a1, b1, c1, d1, e1, f1, g1, h1,
  a2, b2, c2, d2, e2, f2, g2, h2,
  a3, b3, c3, d3, e3, f3, g3, h3,
  a4, b4, c4, d4, e4, f4, g4, h4,
  a5, b5, c5, d5, e5, f5, g5, h5,
  a6, b6, c6, d6, e6, f6, g6, h6,
  a7, b7, c7, d7, e7, f7, g7, h7,
  a8, b8, c8, d8, e8, f8, g8, h8,
};
// clang-format on

// Files and ranks count from 0.
constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }
constexpr Square square_at(int file, int rank) { return static_cast<Square>(rank * 8 + file); }
constexpr char file_letter(int file) { return static_cast<char>('a' + file); }
constexpr char rank_digit(int rank) { return static_cast<char>('1' + rank); }
constexpr bool is_file_letter(char letter) { return letter >= 'a' && letter <= 'h'; }
constexpr bool is_rank_digit(char digit) { return digit >= '1' && digit <= '8'; }

/// A rank as counted from `color`'s own side of the board.
constexpr int relative_rank(Color color, int rank) { return color == white ? rank : 7 - rank; }

inline std::string name(Square square) { return {file_letter(file_of(square)), rank_digit(rank_of(square))}; }

constexpr std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2 || !is_file_letter(text[0]) || !is_rank_digit(text[1])) return std::nullopt;
  return square_at(text[0] - 'a', text[1] - '1');
}

enum class Wing : std::uint8_t { kingside, queenside };

/// Chess960 changes only how castling rights are read and how castling is written in UCI.
enum class Variant : std::uint8_t { standard, chess960 };

}  // namespace pgnkit::chess
