#include "io/container.h"

namespace pgnkit::io {
namespace {

using namespace std::string_view_literals;

bool is_tar(std::string_view head) {
  constexpr std::size_t signature_offset = 257;
  if (head.size() < signature_offset) return false;
  head.remove_prefix(signature_offset);
  return head.starts_with("ustar\0"sv) || head.starts_with("ustar  \0"sv);
}

// RFC 8878, 3.1.2: any of sixteen magic numbers opens a skippable frame.
bool is_skippable_frame(std::string_view head) {
  return !head.empty() && (head[0] & 0xF0) == 0x50 && head.substr(1).starts_with("\x2A\x4D\x18");
}

bool is_bzip2(std::string_view head) {
  return head.size() > 3 && head.starts_with("BZh") && head[3] >= '1' && head[3] <= '9';
}

}  // namespace

Container sniff(std::string_view head) {
  if (head.starts_with("\x28\xB5\x2F\xFD") || is_skippable_frame(head)) return Container::zstd;
  if (head.starts_with("\x1F\x8B")) return Container::gzip;
  if (head.starts_with("\xFD\x37zXZ")) return Container::xz;
  if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6")) return Container::zip;
  if (head.starts_with("7z\xBC\xAF\x27\x1C")) return Container::seven_zip;
  // A tar opens with a member's name, which may look like bzip2's printable signature.
  if (is_tar(head)) return Container::tar;
  return is_bzip2(head) ? Container::bzip2 : Container::none;
}

std::string_view name_of(Container container) {
  switch (container) {
    case Container::zstd: return "zstd";
    case Container::gzip: return "gzip";
    case Container::bzip2: return "bzip2";
    case Container::xz: return "xz";
    case Container::zip: return "zip";
    case Container::seven_zip: return "7z";
    case Container::tar: return "tar";
    case Container::none: break;
  }
  return "plain";
}

}  // namespace pgnkit::io
