// A test's own directory, in which the usual command-line tools make its containers.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace pgnkit::testing {

/// Makes a new directory the current one for the length of a test.
class Scratch : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(::mkdtemp(directory_.data()), nullptr);
    std::filesystem::current_path(directory_);
  }

  void TearDown() override {
    std::filesystem::current_path(previous_);
    std::filesystem::remove_all(directory_);
  }

  static void put(const std::filesystem::path& path, std::string_view bytes) {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
  }

  static std::string get(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
  }

  static void shell(const std::string& command) { ASSERT_EQ(std::system(command.c_str()), 0) << command; }

  static std::string piped_through(const std::string& command, std::string_view bytes) {
    put("pipe.in", bytes);
    shell(command + " <pipe.in >pipe.out");
    return get("pipe.out");
  }

  static std::string pzstd_frame(std::string_view text) {
    const std::string frame = piped_through("zstd -1", text);
    std::string header("\x50\x2A\x4D\x18\4\0\0\0", 8);
    for (const unsigned shift : {0U, 8U, 16U, 24U}) header += static_cast<char>(frame.size() >> shift);
    return header + frame;
  }

  static std::string pzstd(std::string_view text, std::size_t frame_bytes) {
    std::string stored;
    for (std::size_t at = 0; at < text.size(); at += frame_bytes)
      stored += pzstd_frame(text.substr(at, frame_bytes));
    return stored;
  }

  /// Lines of random digits, which compress to about half.
  static std::string lines(std::size_t at_least_bytes, unsigned seed = 1) {
    std::mt19937 random(seed);
    std::string text;
    while (text.size() < at_least_bytes) {
      text.append(std::to_string(random())).push_back(random() % 3 == 0 ? '\n' : ' ');
    }
    text.back() = '\n';
    return text;
  }

 private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  std::string directory_ = std::filesystem::temp_directory_path() / "pgnkit-test-XXXXXX";
};

}  // namespace pgnkit::testing
