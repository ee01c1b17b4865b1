#include "extensions/fuzzystrmatch/phonetic_codes.h"
#include "extensions/fuzzystrmatch/word_cursor.h"
#include "runtime/interrupts.h"

namespace pgwisp::fuzzy {
namespace {

/// How some letters sound in the usual reading and in a foreign one, and how many they are.
struct Readings {
  Readings(std::string_view both, int count) : Readings(both, both, count) {}
  Readings(std::string_view usual, std::string_view foreign, int count)
      : primary(usual), alternate(foreign), letters(count) {}

  std::string_view primary;
  std::string_view alternate;
  int letters;
};

/// In each function the first rule that fits decides.
class Pronouncer : public WordCursor {
 public:
  explicit Pronouncer(std::string_view text)
      : WordCursor(text),
        is_slavic_(word().find_first_of("WK") != std::string_view::npos ||
                   word().find("CZ") != std::string_view::npos) {}

  Readings next() const {
    if (is_first() && has(0, {"GN", "KN", "PN", "WR", "PS"})) return {"", 1};
    if (is_vowel(0)) return {is_first() ? "A" : "", 1};
    switch ((*this)[0]) {
      case 'B': return {"P", with_next("B")};
      case 'C': return read_c();
      case 'D': return read_d();
      case 'F': return {"F", with_next("F")};
      case 'G': return has(1, {"H"}) ? read_gh() : has(1, {"N"}) ? read_gn() : read_g();
      case 'H': return (is_first() || is_vowel(-1)) && is_vowel(1) ? Readings("H", 2) : Readings("", 1);
      case 'J': return read_j();
      case 'K': return {"K", with_next("K")};
      case 'L': return {"L", has_spanish_ll() ? "" : "L", with_next("L")};
      case 'M': return {"M", has(-1, {"UMB"}) && (remaining() == 2 || has(2, {"ER"})) ? 2 : with_next("M")};
      case 'N': return {"N", with_next("N")};
      case 'P': return has(1, {"H"}) ? Readings("F", 2) : Readings("P", with_next("PB"));
      case 'Q': return {"K", with_next("Q")};
      case 'R': return {has_french_r() ? "" : "R", "R", with_next("R")};
      case 'S': return read_s();
      case 'T': return read_t();
      case 'V': return {"F", with_next("V")};
      case 'W': return read_w();
      case 'X': return is_first() ? Readings("S", 1) : Readings(has_french_x() ? "" : "KS", with_next("CX"));
      case 'Z': return read_z();
      // PostgreSQL takes these bytes for the Ç and Ñ of Latin-1, in any encoding.
      case '\xc7': return {"S", 1};
      case '\xd1': return {"N", 1};
      default: return {"", 1};
    }
  }

 private:
  bool is_first() const { return place() == 0; }
  bool is_last() const { return remaining() == 1; }
  bool is_vowel(std::ptrdiff_t offset) const { return is_any(offset, "AEIOUY"); }
  bool is_germanic() const { return begins_with({"VAN ", "VON ", "SCH"}); }
  /// The number of letters, if the next one is swallowed when it is one of these.
  int with_next(std::string_view letters) const { return is_any(1, letters) ? 2 : 1; }

  bool has_french_r() const { return is_last() && !is_slavic_ && has(-2, {"IE"}) && !has(-4, {"ME", "MA"}); }
  bool has_french_x() const { return is_last() && has(-2, {"AU", "OU"}); }
  bool has_spanish_ll() const {
    if (remaining() == 3 && has(-1, {"ILLO", "ILLA", "ALLE"})) return true;
    return has(-1, {"ALLE"}) && (has(remaining() - 2, {"AS", "OS"}) || is_any(remaining() - 1, "AO"));
  }

  Readings read_c() const {
    if (place() > 1 && !is_vowel(-2) && has(-1, {"ACH"}) && (!is_any(2, "IE") || has(-2, {"BACHER", "MACHER"})))
      return {"K", 2};
    if (is_first() && has(0, {"CAESAR"})) return {"S", 2};
    if (has(0, {"CH"})) return read_ch();
    if (has(0, {"CZ"}) && !has(-2, {"WICZ"})) return {"S", "X", 2};
    if (has(1, {"CIA"})) return {"X", 3};
    if (has(0, {"CC"}) && !(place() == 1 && has(-1, {"M"}))) {
      if (!is_any(2, "IEH") || has(2, {"HU"})) return {"K", 2};
      return {(place() == 1 && has(-1, {"A"})) || has(-1, {"UCCEE", "UCCES"}) ? "KS" : "X", 3};
    }
    if (is_any(1, "KGQ")) return {"K", 2};
    if (is_any(1, "IEY")) return {"S", has(1, {"IO", "IE", "IA"}) ? "X" : "S", 2};
    if (has(1, {" C", " Q", " G"})) return {"K", 3};
    return {"K", has(1, {"CE", "CI"}) ? 1 : with_next("C")};
  }

  Readings read_ch() const {
    if (has(0, {"CHIA"})) return {"K", 2};
    if (!is_first() && has(0, {"CHAE"})) return {"K", "X", 2};
    const bool is_greek = is_first() && has(1, {"HARAC", "HARIS", "HOR", "HYM", "HEM"}) && !has(0, {"CHORE"});
    const bool is_hard = is_germanic() || has(-2, {"ORCHES", "ARCHIT", "ORCHID"}) || is_any(2, "TS") ||
                         ((is_first() || is_any(-1, "AOUE")) && (is_any(2, "LRNMBHFVW") || has(2, {" "})));
    if (is_greek || is_hard || (!is_first() && begins_with({"MC"}))) return {"K", 2};
    return {"X", is_first() ? "X" : "K", 2};
  }

  Readings read_d() const {
    if (has(1, {"G"})) return is_any(2, "IEY") ? Readings("J", 3) : Readings("TK", 2);
    return {"T", with_next("TD")};
  }

  Readings read_gh() const {
    if (is_first()) return {has(2, {"I"}) ? "J" : "K", 2};
    if (!is_vowel(-1)) return {"K", 2};
    if (is_any(-2, "BHD") || is_any(-3, "BHD") || is_any(-4, "BH")) return {"", 2};
    if (has(-1, {"U"}) && is_any(-3, "CGLRT")) return {"F", 2};
    return {has(-1, {"I"}) ? "" : "K", 2};
  }

  Readings read_gn() const {
    if (is_slavic_) return {"KN", 2};
    if (place() == 1 && is_vowel(-1)) return {"KN", "N", 2};
    return {has(2, {"EY"}) ? "KN" : "N", "KN", 2};
  }

  Readings read_g() const {
    if (has(1, {"LI"}) && !is_slavic_) return {"KL", "L", 2};
    if (is_first() && has(1, {"Y", "ES", "EP", "EB", "EL", "EY", "IB", "IL", "IN", "IE", "EI", "ER"}))
      return {"K", "J", 2};
    if (has(1, {"ER", "Y"}) && !begins_with({"DANGER", "RANGER", "MANGER"}) && !has(-1, {"E", "I", "RGY", "OGY"}))
      return {"K", "J", 2};
    if (!is_any(1, "EIY") && !has(-1, {"AGGI", "OGGI"})) return {"K", with_next("G")};
    if (is_germanic() || has(1, {"ET"})) return {"K", 2};
    return {"J", has(1, {"IER "}) ? "J" : "K", 2};
  }

  Readings read_j() const {
    if (begins_with({"SAN "}) || (is_first() && has(0, {"JOSE "}))) return {"H", 1};
    if (has(0, {"JOSE"})) return {"J", "H", 1};
    const int letters = with_next("J");
    if (is_first()) return {"J", "A", letters};
    if (is_vowel(-1) && !is_slavic_ && is_any(1, "AO")) return {"J", "H", letters};
    if (is_last()) return {"J", "", letters};
    return {is_any(1, "LTKSNMBZ") || is_any(-1, "SKL") ? "" : "J", letters};
  }

  Readings read_s() const {
    if (has(-1, {"ISL", "YSL"})) return {"", 1};
    if (is_first() && has(0, {"SUGAR"})) return {"X", "S", 1};
    if (has(1, {"H"})) return {has(2, {"EIM", "OEK", "OLM", "OLZ"}) ? "S" : "X", 2};
    if (has(1, {"IO", "IA"})) return {"S", is_slavic_ ? "S" : "X", 3};
    if ((is_first() && is_any(1, "MNLW")) || has(1, {"Z"})) return {"S", "X", with_next("Z")};
    if (has(1, {"CH"})) return read_sch();
    if (has(1, {"C"})) return {is_any(2, "IEY") ? "S" : "SK", 3};
    return {is_last() && has(-2, {"AI", "OI"}) ? "" : "S", "S", with_next("S")};
  }

  Readings read_sch() const {
    if (has(3, {"ER", "EN"})) return {"X", "SK", 3};
    if (has(3, {"OO", "UY", "ED", "EM"})) return {"SK", 3};
    return {"X", is_first() && !is_vowel(3) && !has(3, {"W"}) ? "S" : "X", 3};
  }

  Readings read_t() const {
    if (has(1, {"ION", "IA", "CH"})) return {"X", 3};
    if (has(1, {"H", "TH"})) return {has(2, {"OM", "AM"}) || is_germanic() ? "T" : "0", "T", 2};
    return {"T", with_next("TD")};
  }

  Readings read_w() const {
    if (has(1, {"R"})) return {"R", 2};
    if (is_first() && has(1, {"ICZ", "ITZ"})) return {"ATS", "FFX", 4};
    if (is_first() && is_vowel(1)) return {"A", "F", 1};
    if (is_first() && has(1, {"H"})) return {"A", 1};
    if ((is_last() && is_vowel(-1)) || has(-1, {"EWSKI", "EWSKY", "OWSKI", "OWSKY"}) || begins_with({"SCH"}))
      return {"", "F", 1};
    return has(1, {"ICZ", "ITZ"}) ? Readings("TS", "FX", 4) : Readings("", 1);
  }

  Readings read_z() const {
    if (has(1, {"H"})) return {"J", 2};
    const bool may_be_ts = has(1, {"ZO", "ZI", "ZA"}) || (is_slavic_ && !is_first() && !has(-1, {"T"}));
    return {"S", may_be_ts ? "TS" : "S", with_next("Z")};
  }

  const bool is_slavic_;
};

}  // namespace

DoubleCode double_metaphone(std::string_view text) {
  constexpr std::size_t longest = 4;
  DoubleCode code;
  for (Pronouncer word(text); word.remaining() > 0 && std::min(code.primary.size(), code.alternate.size()) < longest;) {
    check_interrupts();
    const Readings readings = word.next();
    code.primary += readings.primary;
    code.alternate += readings.alternate;
    word.advance(readings.letters);
  }
  return {code.primary.substr(0, longest), code.alternate.substr(0, longest)};
}

}  // namespace pgwisp::fuzzy
