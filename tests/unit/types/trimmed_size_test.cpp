#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "types/text/padded_char.h"

namespace pgwisp {
namespace {

constexpr std::size_t longest = 200;
constexpr std::size_t alignments = 32;

std::size_t trimmed_size_by_byte(std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text.size();
}

/// A page of blanks between two that are not mapped.
class TrimmedSize : public testing::Test {
 protected:
  TrimmedSize() {
    mprotect(begin(), page_size_, PROT_READ | PROT_WRITE);
    std::memset(begin(), ' ', page_size_);
  }
  ~TrimmedSize() override { munmap(pages_, 3 * page_size_); }

  char* begin() const { return pages_ + page_size_; }
  char* end() const { return begin() + page_size_; }

  /// Tries a blank text, one with a single other byte at each place, and one that is full up to each place.
  static bool agrees_with_reference(char* bytes, std::size_t size) {
    const std::string_view text(bytes, size);
    bool agrees = trimmed_size(text) == 0;
    for (const char left_behind : {' ', 'x'}) {
      for (std::size_t index = 0; index < size; ++index) {
        bytes[index] = "!\xa0\0\x1f"[index % 4];
        agrees &= trimmed_size(text) == trimmed_size_by_byte(text);
        bytes[index] = left_behind;
      }
    }
    std::memset(bytes, ' ', size);
    return agrees;
  }

 private:
  std::size_t page_size_ = sysconf(_SC_PAGESIZE);
  char* pages_ = static_cast<char*>(mmap(nullptr, 3 * page_size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

TEST_F(TrimmedSize, AgreesWithAByteLoopAtEveryLengthAndAlignment) {
  for (std::size_t size = 0; size <= longest; ++size) {
    ASSERT_TRUE(agrees_with_reference(end() - size, size)) << size;
    for (std::size_t offset = 0; offset < alignments; ++offset) {
      ASSERT_TRUE(agrees_with_reference(begin() + offset, size)) << size << " at " << offset;
    }
  }
}

TEST_F(TrimmedSize, IgnoresTheBytesAroundTheText) {
  for (std::size_t size = 0; size <= longest; ++size) {
    begin()[0] = begin()[size + 1] = 'x';
    ASSERT_EQ(trimmed_size({begin() + 1, size}), 0U) << size;
    begin()[size + 1] = ' ';
  }
}

}  // namespace
}  // namespace pgwisp
