#include "conversion/encoding.h"

#include <gtest/gtest.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

const Encoding& named(std::string_view name) { return *Encoding::find(name); }

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const SqlError& error) {
    return sql_state_code(error.state()) + " " + error.what();
  }
  return "";
}

TEST(Encoding, IsFoundByAnySpelling) {
  EXPECT_EQ(Encoding::find("'utf-8'"), &Encoding::utf8());
  EXPECT_EQ(Encoding::find("UNICODE"), &Encoding::utf8());
  EXPECT_EQ(named("Shift_JIS").id(), 35);
  EXPECT_EQ(named("windows-932").name(), "SJIS");
  EXPECT_EQ(named("ISO-8859-15").name(), "LATIN9");
  for (const char* unknown : {"", "utf16", "windows", "cp932", "ascii"}) EXPECT_EQ(Encoding::find(unknown), nullptr);
  for (int id = 0; id <= 41; ++id) EXPECT_EQ(named(Encoding::find(id)->name()).id(), id);
  EXPECT_EQ(Encoding::find(42), nullptr);
}

TEST(Encoding, ErrorsShowTheBytes) {
  Arena arena;
  Buffer out;
  EXPECT_EQ(error_of([&] { named("SJIS").decode("ok\x82 ", arena); }),
            R"(22021 invalid byte sequence for encoding "SJIS": 0x82 0x20)");
  EXPECT_EQ(error_of([&] { named("SQL_ASCII").decode("\xE3\x81", arena); }),
            R"(22021 invalid byte sequence for encoding "UTF8": 0xe3 0x81)");
  EXPECT_EQ(error_of([&] { named("WIN1252").decode("\x81", arena); }),
            R"(22P05 character with byte sequence 0x81 in encoding "WIN1252" has no equivalent in encoding "UTF8")");
  EXPECT_EQ(
      error_of([&] { named("SJIS").encode("a😀", out); }),
      R"(22P05 character with byte sequence 0xf0 0x9f 0x98 0x80 in encoding "UTF8" has no equivalent in encoding "SJIS")");
  EXPECT_TRUE(out.empty());
  EXPECT_EQ(error_of([&] { named("GB18030").encode("é", out); }).substr(0, 5), "0A000");
}

TEST(Encoding, DecodingKeepsWhatPrecedesABadCharacter) {
  Buffer out;
  EXPECT_THROW(named("SJIS").decode("a\x82\xA0\xFF", out), SqlError);
  EXPECT_EQ(out.view(), "aあ");
}

TEST(Encoding, DecodingBorrowsTextThatNeedsNoChange) {
  Arena arena;
  const std::string_view text = "plain";
  EXPECT_EQ(named("EUC_JP").decode(text, arena).data(), text.data());
}

TEST(Encoding, TextCutAnywhereDecodesWhole) {
  const std::string_view text = "a表表ｱ\\ソあ∵b";
  for (const char* name : {"SJIS", "EUC_JP", "UTF8"}) {
    const Encoding& encoding = named(name);
    Buffer bytes;
    encoding.encode(text, bytes);
    for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
      const std::size_t complete = encoding.complete_size(bytes.view().substr(0, cut));
      EXPECT_LT(cut - complete, static_cast<std::size_t>(encoding.max_character_size()));
      Buffer decoded;
      encoding.decode(bytes.view().substr(0, complete), decoded);
      encoding.decode(bytes.view().substr(complete), decoded);
      EXPECT_EQ(decoded.view(), text) << name << " cut at " << cut;
    }
  }
}

TEST(Encoding, ATailIsEncodedInPlaceEvenWhenItGrows) {
  Buffer buffer;
  buffer.append("é:xéé");
  named("EUC_JP").encode_tail(buffer, 3);
  EXPECT_EQ(buffer.view(), "é:x\x8F\xAB\xB1\x8F\xAB\xB1");
}

TEST(Encoding, ReplacingGetsAnyTextThrough) {
  Buffer out;
  named("LATIN1").encode_replacing("é€\xFFz", out);
  EXPECT_EQ(out.view(), "\xE9??z");
}

}  // namespace
}  // namespace pgwisp
