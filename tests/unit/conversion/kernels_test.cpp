#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "conversion/ascii_runs.h"
#include "conversion/code_recipes.h"
#include "conversion/encoding.h"
#include "conversion/transcoding.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

constexpr std::size_t longest = 80;

/// A page between two unmapped ones, so that a stray access faults.
class GuardedPage {
 public:
  GuardedPage() { mprotect(begin(), size_, PROT_READ | PROT_WRITE); }
  GuardedPage(const GuardedPage&) = delete;
  GuardedPage& operator=(const GuardedPage&) = delete;
  ~GuardedPage() { munmap(pages_, 3 * size_); }

  char* begin() const { return pages_ + size_; }
  char* last(std::size_t count) const { return begin() + size_ - count; }

  /// Calls `visit` on copies of the text that touch each end of the page, and that start at every alignment.
  template <class Visit>
  void for_each_place(std::string_view text, Visit visit) const {
    const auto at = [&](char* place) { visit(std::string_view(place, std::ranges::copy(text, place).out)); };
    at(last(text.size()));
    for (std::size_t offset = 0; offset < ascii_runs::vector_size; ++offset) at(begin() + offset);
  }

 private:
  std::size_t size_ = sysconf(_SC_PAGESIZE);
  char* pages_ = static_cast<char*>(mmap(nullptr, 3 * size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

struct Character {
  std::string_view utf8;
  std::string_view shift_jis;
};

constexpr Character characters[] = {{"a", "a"}, {"\x7F", "\x7F"}, {"表", "\x95\\"}, {"ｱ", "\xB1"}, {"§", "\x81\x98"}};

TEST(Kernels, PlainRunsEndAtTheFirstOtherByte) {
  const GuardedPage source;
  const GuardedPage target;
  for (std::size_t size = 0; size <= longest; ++size) {
    for (std::size_t run = 0; run <= size; ++run) {
      std::string text(size, '\x01');
      if (run < size) text[run] = "\x00\x80\xFF"[(size + run) % 3];
      source.for_each_place(text, [&](std::string_view placed) {
        ASSERT_EQ(ascii_runs::measure(placed.data(), size), run);
        if (size == 0) return;
        std::fill_n(target.last(size), size, 'x');
        ASSERT_EQ(ascii_runs::copy(placed.data(), size, target.last(size)), run);
        ASSERT_EQ(std::string_view(target.last(size), run), placed.substr(0, run));
      });
    }
  }
}

TEST(Kernels, TranscodingAgreesWithOneCharacterAtATime) {
  const GuardedPage source;
  const GuardedPage target;
  const auto table = std::make_unique<CodeTable>(code_recipes::shift_jis);
  std::mt19937 random(1);
  for (std::size_t count = 0; count <= longest; ++count) {
    for (const unsigned one_in : {1, 2, 8, 40, 10000}) {
      std::string text;
      std::string encoded;
      for (std::size_t index = 0; index < count; ++index) {
        const Character& character = characters[random() % one_in == 0 ? 2 + random() % 3 : random() % 2];
        text += character.utf8;
        encoded += character.shift_jis;
      }
      source.for_each_place(text, [&](std::string_view placed) {
        char* to = target.last(Encoding::encoding_room(placed.size()));
        ASSERT_EQ(std::string_view(to, transcoding::encode(Encoding::Form::shift_jis, *table, placed, to).to), encoded);
      });
      source.for_each_place(encoded, [&](std::string_view placed) {
        char* to = target.last(transcoding::decoding_room(placed.size()));
        ASSERT_EQ(std::string_view(to, transcoding::decode(Encoding::Form::shift_jis, *table, placed, to).to), text);
      });
    }
  }
}

TEST(Kernels, Utf8WalkersAgreeWithOneCharacterAtATime) {
  const GuardedPage page;
  std::mt19937 random(2);
  std::string text;
  std::vector<std::size_t> offsets{0};
  while (text.size() < 2 * longest) {
    page.for_each_place(text, [&](std::string_view placed) {
      ASSERT_TRUE(utf8::is_valid(placed));
      ASSERT_EQ(utf8::length(placed), offsets.size() - 1);
      for (std::size_t count = 0; count < offsets.size(); ++count)
        ASSERT_EQ(utf8::offset_of(placed, count), offsets[count]);
      ASSERT_EQ(utf8::offset_of(placed, offsets.size()), placed.size());
    });
    for (const std::string_view bad :
         {std::string_view("\0", 1), std::string_view("\x80"), std::string_view("\xC1\xBF"),
          std::string_view("\xE0\x9F\xBF"), std::string_view("\xED\xA0\x80"), std::string_view("\xF4\x90\x80\x80"),
          std::string_view("\xE3\x81")}) {
      page.for_each_place(text + std::string(bad),
                          [&](std::string_view placed) { ASSERT_EQ(utf8::valid_prefix_size(placed), text.size()); });
    }
    utf8::append(text, text.size() < 20 ? U'a' : U"aéあ😀"[random() % 4]);
    offsets.push_back(text.size());
  }
}

}  // namespace
}  // namespace pgwisp
