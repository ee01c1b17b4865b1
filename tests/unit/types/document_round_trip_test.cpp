// Seeded properties of the JSON, uuid and network types: what is printed or sent reads back as the same value.
#include <gtest/gtest.h>

#include <random>

#include "base/arena.h"
#include "base/buffer.h"
#include "tests/builtin_context.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

constexpr Oid cidr = 650;
constexpr Oid macaddr = 829;
constexpr Oid macaddr8 = 774;

class Texts {
 public:
  std::string of(Oid type) {
    switch (type) {
      case oid::uuid: return hex(32);
      case macaddr: return hex(12);
      case macaddr8: return hex(16);
      case oid::inet: return below(2) == 0 ? octets(4) + "/" + number(33) : hex(4) + "::" + hex(2) + "/" + number(129);
      case cidr: return below(2) == 0 ? octets(2) + "/16" : hex(4) + ":" + hex(1) + "::/32";
      case oid::jsonpath: return pick({"", "strict "}) + path(3);
      default: return json(4);
    }
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string number(std::size_t limit) { return std::to_string(below(limit)); }
  std::string pick(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }
  std::string octets(int count) { return number(256) + (count > 1 ? "." + octets(count - 1) : ""); }
  std::string hex(int count) { return "0123456789abcdeF"[below(16)] + (count > 1 ? hex(count - 1) : ""); }
  std::string string() {
    return '"' + pick({"", "a", "é", R"(\n\")", R"(\u0001\\)", R"(\ud83d\ude00)"}) + pick({"", "b"}) + '"';
  }

  std::string json(int depth) {
    const std::size_t kind = below(depth > 0 ? 5 : 3);
    if (kind == 0) return pick({"null", "true", "false"});
    if (kind == 1) return pick({"", "-"}) + number(1000) + pick({"", ".50", "e30", "E-7"});
    if (kind == 2) return string();
    std::string parts;
    for (std::size_t count = below(4); count > 0; --count) {
      parts.append(kind == 3 ? "" : string() + " :").append(json(depth - 1)).append(count > 1 ? "," : "");
    }
    return kind == 3 ? "[" + parts + "]" : "{" + parts + "}";
  }

  std::string path(int depth) {
    switch (below(depth > 0 ? 6 : 1)) {
      case 0: return pick({"$", "$v", "1.5", "null"});
      case 1: return "(" + path(depth - 1) + ")" + pick({".a", ".*", "[*]", ".**{1 to 2}", ".size()"});
      case 2: return "(" + path(depth - 1) + pick({" + ", " - ", " * ", " % "}) + path(depth - 1) + ")";
      case 3: return "$[" + path(depth - 1) + " to last]." + string();
      case 4: return "-" + path(depth - 1);
      default: return "$ ? (@ < " + path(depth - 1) + pick({" && ", " || "}) + "!(@ starts with " + string() + "))";
    }
  }

  std::mt19937_64 random_{1};
};

TEST(DocumentTypes, RoundTripThroughTextAndBinary) {
  BuiltinContext context;
  Texts texts;
  for (const Oid type : {oid::json, oid::jsonb, oid::jsonpath, oid::uuid, oid::inet, cidr, macaddr, macaddr8}) {
    for (int round = 0; round < 500; ++round) {
      Arena arena;
      const ValueIo io(context, arena, type);
      const TypeOps& ops = *io.base_type().ops;
      const std::string written = texts.of(type);
      const Datum value = io.input(written);
      Buffer sent;
      io.send(sent, value);
      for (const Datum again : {io.input(io.text(value)), io.receive(sent.view())}) {
        ASSERT_EQ(io.text(again), io.text(value)) << written;
        if (ops.compare == nullptr) continue;
        ASSERT_EQ(ops.compare(again, value, nullptr), 0) << written;
        ASSERT_EQ(ops.hash(again, nullptr), ops.hash(value, nullptr)) << written;
      }
    }
  }
}

}  // namespace
}  // namespace pgwisp
