#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "conversion/code_recipes.h"
#include "conversion/encoding.h"

namespace pgwisp {
namespace {

using enum Encoding::Form;

template <const CodeRecipe& Recipe>
const CodeTable& table_of() {
  static const CodeTable table(Recipe);
  return table;
}

/// In the order of their ids.
constexpr Encoding encodings[] = {
    {0, "SQL_ASCII", 1, utf8, nullptr},
    {1, "EUC_JP", 3, euc_jp, table_of<code_recipes::euc_jp>},
    {2, "EUC_CN", 3, double_byte, nullptr},
    {3, "EUC_KR", 3, euc, table_of<code_recipes::euc_kr>},
    {4, "EUC_TW", 4, double_byte, nullptr},
    {5, "EUC_JIS_2004", 3, double_byte, nullptr},
    {6, "UTF8", 4, utf8, nullptr},
    {7, "MULE_INTERNAL", 4, double_byte, nullptr},
    {8, "LATIN1", 1, single_byte, table_of<code_recipes::latin1>},
    {9, "LATIN2", 1, single_byte, table_of<code_recipes::latin2>},
    {10, "LATIN3", 1, single_byte, table_of<code_recipes::latin3>},
    {11, "LATIN4", 1, single_byte, table_of<code_recipes::latin4>},
    {12, "LATIN5", 1, single_byte, table_of<code_recipes::latin5>},
    {13, "LATIN6", 1, single_byte, table_of<code_recipes::latin6>},
    {14, "LATIN7", 1, single_byte, table_of<code_recipes::latin7>},
    {15, "LATIN8", 1, single_byte, table_of<code_recipes::latin8>},
    {16, "LATIN9", 1, single_byte, table_of<code_recipes::latin9>},
    {17, "LATIN10", 1, single_byte, table_of<code_recipes::latin10>},
    {18, "WIN1256", 1, single_byte, table_of<code_recipes::win1256>},
    {19, "WIN1258", 1, single_byte, table_of<code_recipes::win1258>},
    {20, "WIN866", 1, single_byte, table_of<code_recipes::win866>},
    {21, "WIN874", 1, single_byte, table_of<code_recipes::win874>},
    {22, "KOI8R", 1, single_byte, table_of<code_recipes::koi8r>},
    {23, "WIN1251", 1, single_byte, table_of<code_recipes::win1251>},
    {24, "WIN1252", 1, single_byte, table_of<code_recipes::win1252>},
    {25, "ISO_8859_5", 1, single_byte, table_of<code_recipes::iso_8859_5>},
    {26, "ISO_8859_6", 1, single_byte, table_of<code_recipes::iso_8859_6>},
    {27, "ISO_8859_7", 1, single_byte, table_of<code_recipes::iso_8859_7>},
    {28, "ISO_8859_8", 1, single_byte, table_of<code_recipes::iso_8859_8>},
    {29, "WIN1250", 1, single_byte, table_of<code_recipes::win1250>},
    {30, "WIN1253", 1, single_byte, table_of<code_recipes::win1253>},
    {31, "WIN1254", 1, single_byte, table_of<code_recipes::win1254>},
    {32, "WIN1255", 1, single_byte, table_of<code_recipes::win1255>},
    {33, "WIN1257", 1, single_byte, table_of<code_recipes::win1257>},
    {34, "KOI8U", 1, single_byte, table_of<code_recipes::koi8u>},
    {35, "SJIS", 2, shift_jis, table_of<code_recipes::shift_jis>},
    {36, "BIG5", 2, double_byte, table_of<code_recipes::big5>},
    {37, "GBK", 2, double_byte, table_of<code_recipes::gbk>},
    {38, "UHC", 2, double_byte, table_of<code_recipes::uhc>},
    {39, "GB18030", 4, double_byte, nullptr},
    {40, "JOHAB", 3, double_byte, nullptr},
    {41, "SHIFT_JIS_2004", 2, double_byte, nullptr},
};
constexpr int utf8_id = 6;
constexpr int last_server_encoding_id = 34;
constexpr std::size_t max_name_size = 63;

struct Alias {
  std::string_view spelling;
  std::string_view name;
};

constexpr Alias aliases[] = {
    {"abc", "WIN1258"},      {"alt", "WIN866"},       {"iso88591", "LATIN1"},  {"iso885910", "LATIN6"},
    {"iso885913", "LATIN7"}, {"iso885914", "LATIN8"}, {"iso885915", "LATIN9"}, {"iso885916", "LATIN10"},
    {"iso88592", "LATIN2"},  {"iso88593", "LATIN3"},  {"iso88594", "LATIN4"},  {"iso88599", "LATIN5"},
    {"koi8", "KOI8R"},       {"mskanji", "SJIS"},     {"shiftjis", "SJIS"},    {"tcvn", "WIN1258"},
    {"tcvn5712", "WIN1258"}, {"unicode", "UTF8"},     {"vscii", "WIN1258"},    {"win", "WIN1251"},
    {"win932", "SJIS"},      {"win936", "GBK"},       {"win949", "UHC"},       {"win950", "BIG5"}};

/// Only the letters and digits, in lower case.
std::string simplify(std::string_view name) {
  std::string simple;
  for (const char character : name) {
    if (ascii::is_letter(character) || ascii::is_digit(character)) simple += ascii::to_lower(character);
  }
  return simple;
}

}  // namespace

const Encoding& Encoding::utf8() { return encodings[utf8_id]; }

const Encoding* Encoding::find(int id) { return id >= 0 && id < std::ssize(encodings) ? &encodings[id] : nullptr; }

const Encoding* Encoding::find(std::string_view name) {
  if (name.size() > max_name_size) return nullptr;
  std::string simple = simplify(name);
  if (simple == "utf8") return &utf8();
  if (simple.starts_with("windows") && simple != "windows")
    simple.replace(0, std::string_view("windows").size(), "win");
  const auto* alias = std::ranges::find(aliases, std::string_view(simple), &Alias::spelling);
  if (alias != std::end(aliases)) simple = simplify(alias->name);
  for (const Encoding& encoding : encodings) {
    if (simplify(encoding.name()) == simple) return &encoding;
  }
  return nullptr;
}

bool Encoding::is_server_encoding() const { return id_ <= last_server_encoding_id; }

}  // namespace pgwisp
