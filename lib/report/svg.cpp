#include "report/svg.h"

#include <array>
#include <string_view>

#include "chess/fen.h"
#include "text/buffer.h"

namespace pgnkit::report {
namespace {

constexpr int square_size = 100;
constexpr int margin = 36;
constexpr int picture_size = 8 * square_size + 2 * margin;

/// Paths within one square. The details are drawn over the body, in the opposite shade.
struct Figure {
  std::string_view body;
  std::string_view details;
};

constexpr std::string_view pedestal = "M24 88v-6q0-5 5-5h42q5 0 5 5v6z";

constexpr std::array<Figure, 7> figures{{
    {},
    {"M33 77q11-11 11-25h-7q0-6 7-8a12 12 0 1 1 12 0q7 2 7 8h-7q0 14 11 25z", ""},
    {"M31 77q1-13 16-25q3-3 2-7q-6 4-13 5l-7 7q-8 0-11-8l15-23l5-4l1-10l9 8q29 4 25 57z",
     "M38 32h.1M56 28q11 10 10 40"},
    {"M35 77l5-13q-19-19 7-41a6 6 0 1 1 6 0q26 22 7 41l5 13z", "M50 37v16M43 44h14M44 65h12"},
    {"M31 77l4-8V41l-7-6V17h10v8h7v-8h10v8h7v-8h10v18l-7 6v28l4 8z", "M39 40h22M39 68h22"},
    {"M30 77L17 35a4 4 0 1 1 3-1l15 20l-1-29a4 4 0 1 1 3 0l8 26l4-30a4 4 0 1 1 2 0l4 30l8-26a4 4 0 1 1 3 "
     "0l-1 29"
     "l15-20a4 4 0 1 1 3 1L70 77z",
     "M33 68q17-6 34 0"},
    {"M31 77l-2-11C6 46 28 26 47 42V27h-8v-7h8v-9h6v9h8v7h-8v15c19-16 41 4 18 24l-2 11z",
     "M50 47v13M34 68q16-6 32 0"},
}};

struct Corner {
  int x, y;
};

Corner corner_of(chess::Square square, chess::Color bottom) {
  const int column = bottom == chess::white ? file_of(square) : 7 - file_of(square);
  return {margin + column * square_size,
          margin + (7 - chess::relative_rank(bottom, rank_of(square))) * square_size};
}

void fill_squares(text::Buffer& out, chess::Bitboard squares, chess::Color bottom, std::string_view kind,
                  std::string_view paint) {
  if (squares.empty()) return;
  out << R"(<path class=")" << kind << "\" " << paint << R"( d=")";
  for (const chess::Square square : squares) {
    const Corner corner = corner_of(square, bottom);
    out.format("M{0} {1}h{2}v{2}h-{2}z", corner.x, corner.y, square_size);
  }
  out << "\"/>\n";
}

void write_coordinates(text::Buffer& out, chess::Color bottom) {
  out << R"(<g fill="#f4efe4" font-family="sans-serif" font-size="24" text-anchor="middle">)" << '\n';
  const auto label = [&](int x, int baseline, char sign) {
    out.format(R"(<text x="{}" y="{}">{}</text>)", x, baseline, sign);
  };
  for (int i = 0; i < 8; ++i) {
    const Corner corner = corner_of(chess::square_at(i, i), bottom);
    label(corner.x + square_size / 2, picture_size - 11, chess::file_letter(i));
    label(margin / 2, corner.y + square_size / 2 + 8, chess::rank_digit(i));
  }
  out << "\n</g>\n";
}

void write_piece(text::Buffer& out, const chess::Board& board, chess::Square square, chess::Color bottom) {
  const chess::Color color = board.color_on(square);
  const chess::Role role = board.role_on(square);
  const Corner corner = corner_of(square, bottom);
  out.format(R"svg(<g class="{} {} {}" transform="translate({} {})">)svg", name(color), name(role),
             name(square), corner.x, corner.y);
  out.format(R"(<path fill="{}" stroke="#111" d="{}{}"/>)", color == chess::white ? "#fff" : "#333", pedestal,
             figures[role].body);
  if (!figures[role].details.empty())
    out.format(R"(<path fill="none" stroke="{}" d="{}"/>)", color == chess::white ? "#111" : "#eee",
               figures[role].details);
  out << "</g>\n";
}

}  // namespace

std::string to_svg(const chess::Position& position, const Drawing& drawing) {
  text::Buffer out;
  out.format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" viewBox="0 0 {1} {1}" role="img">)",
      picture_size / 2, picture_size);
  out << "\n<title>" << chess::to_fen(position) << "</title>\n";
  out.format(R"(<rect width="{0}" height="{0}" fill="#4a4036"/>)"
             "\n",
             picture_size);
  fill_squares(out, chess::light_squares, drawing.bottom, "light", R"(fill="#efe0c3")");
  fill_squares(out, chess::dark_squares, drawing.bottom, "dark", R"(fill="#b48d68")");
  if (drawing.last_move) {
    fill_squares(out, chess::Bitboard{drawing.last_move->from} | drawing.last_move->target(), drawing.bottom,
                 "last-move", R"(fill="#c9d23c" fill-opacity=".55")");
  }
  if (position.in_check())
    fill_squares(out, position.our_king(), drawing.bottom, "check", R"(fill="#e0301e" fill-opacity=".7")");
  write_coordinates(out, drawing.bottom);
  out << R"(<g stroke-width="3" stroke-linejoin="round" stroke-linecap="round">)" << '\n';
  for (const chess::Square square : position.board().occupied())
    write_piece(out, position.board(), square, drawing.bottom);
  out << "</g>\n</svg>\n";
  return std::string(out.view());
}

}  // namespace pgnkit::report
