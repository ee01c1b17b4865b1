// pg_snapshot and txid_snapshot. A value is big-endian words: its two bounds, and then the running ids.
#include "types/snapshots/id_snapshot.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <vector>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/define.h"

namespace pgwisp {
namespace {

constexpr std::size_t word_size = sizeof(std::uint64_t);
constexpr std::size_t bound_count = 2;

auto words_of(std::string_view value) {
  return std::views::iota(std::size_t{0}, value.size() / word_size) | std::views::transform([value](std::size_t index) {
           return load_big_endian<std::uint64_t>(value.data() + index * word_size);
         });
}

/// Nothing unless the ids are in order and within the bounds. One that is repeated counts once.
std::optional<Datum> checked_snapshot(std::vector<std::uint64_t> words, Arena& arena) {
  const std::uint64_t first = words[0];
  const std::uint64_t end = words[1];
  if (static_cast<std::uint32_t>(first) == 0 || static_cast<std::uint32_t>(end) == 0 || first > end)
    return std::nullopt;
  words.erase(words.begin(), words.begin() + bound_count);
  if (!std::ranges::is_sorted(words) || (!words.empty() && (words.front() < first || words.back() >= end)))
    return std::nullopt;
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return Datum::of_bytes(pack_id_snapshot(arena, first, end, words));
}

Datum snapshot_input(std::string_view text, const Io& io) {
  const auto invalid = [&] {
    return SqlError(SqlState::invalid_text_representation, "invalid input syntax for type pg_snapshot: \"{}\"", text);
  };
  std::vector<std::uint64_t> words;
  for (std::string_view rest = text; !rest.empty() || words.size() < bound_count;) {
    check_interrupts();
    while (!rest.empty() && ascii::is_space(rest.front())) rest.remove_prefix(1);
    if (rest.starts_with('+')) rest.remove_prefix(1);
    std::uint64_t word = ~std::uint64_t{0};  // which stays if the number is too large
    const char* const end = std::from_chars(rest.data(), rest.data() + rest.size(), word).ptr;
    if (end == rest.data()) throw invalid();
    rest.remove_prefix(end - rest.data());
    const bool is_bound = words.size() < bound_count;
    words.push_back(word);
    if (!is_bound && rest.empty()) break;
    if (!rest.starts_with(is_bound ? ':' : ',')) throw invalid();
    rest.remove_prefix(1);
  }
  if (const std::optional<Datum> value = checked_snapshot(std::move(words), io.arena)) return *value;
  throw invalid();
}

void snapshot_output(Buffer& out, Datum value, const Io&) {
  const auto words = words_of(value.bytes());
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (index > bound_count) out.append(',');
    out.append(std::to_string(words[static_cast<std::ptrdiff_t>(index)]));
    if (index < bound_count) out.append(':');
  }
}

Datum snapshot_receive(ByteReader& in, const Io& io) {
  const auto count = load_big_endian<std::int32_t>(in.take(sizeof(std::int32_t)).data());
  if (count >= 0) {
    const auto words = words_of(in.take((bound_count + count) * word_size));
    if (const std::optional<Datum> value = checked_snapshot({words.begin(), words.end()}, io.arena)) return *value;
  }
  throw SqlError(SqlState::invalid_binary_representation, "invalid external pg_snapshot data");
}

void snapshot_send(Buffer& out, Datum value, const Io&) {
  out.append_big_endian(static_cast<std::uint32_t>(value.bytes().size() / word_size - bound_count));
  out.append(value.bytes());
}

template <Oid Type>
constexpr TypeOps snapshot_ops{.representation = Type,
                               .wire_form = WireForm::ascii,
                               .input = snapshot_input,
                               .output = snapshot_output,
                               .receive = snapshot_receive,
                               .send = snapshot_send};

/// The functions of one type, whose ids have the type `Id`.
template <Oid Type, class Id>
struct SnapshotFunctions {
  using Value = BytesOf<Type>;

  struct Running {
    std::string_view rest;

    std::optional<Id> next(Arena&) {
      if (rest.empty()) return std::nullopt;
      return id_at(std::exchange(rest, rest.substr(word_size)), 0);
    }
  };

  static Id id_at(std::string_view words, std::ptrdiff_t index) {
    return Id{static_cast<std::int64_t>(words_of(words)[index])};
  }
  static Id first_running(Value value) { return id_at(value, 0); }
  static Id end(Value value) { return id_at(value, 1); }
  static Running running(Value value) { return {value.substr(bound_count * word_size)}; }
  static bool has_ended(Id id, Value value) {
    const auto sought = static_cast<std::uint64_t>(SqlValue<Id>::to_datum(id).integer());
    return sought < words_of(value)[1] && !std::ranges::binary_search(words_of(running(value).rest), sought);
  }
};
using Newer = SnapshotFunctions<oid::pg_snapshot, IntegerOf<oid::xid8, std::int64_t>>;
using Older = SnapshotFunctions<oid::txid_snapshot, std::int64_t>;

constexpr std::array types{
    Type{.oid = oid::pg_snapshot, .name = "pg_snapshot", .array = 5039, .ops = &snapshot_ops<oid::pg_snapshot>},
    Type{.oid = oid::txid_snapshot, .name = "txid_snapshot", .array = 2949, .ops = &snapshot_ops<oid::txid_snapshot>}};

constexpr auto functions =
    builtins(function<Newer::first_running>("pg_snapshot_xmin"), function<Newer::end>("pg_snapshot_xmax"),
             set_function<Newer::running>("pg_snapshot_xip"), function<Newer::has_ended>("pg_visible_in_snapshot"),
             function<Older::first_running>("txid_snapshot_xmin"), function<Older::end>("txid_snapshot_xmax"),
             set_function<Older::running>("txid_snapshot_xip"), function<Older::has_ended>("txid_visible_in_snapshot"));

constexpr Module snapshot_module{.types = types, .functions = functions};

}  // namespace

std::string_view pack_id_snapshot(Arena& arena, std::uint64_t first_running, std::uint64_t end,
                                  std::span<const std::uint64_t> running) {
  const std::size_t size = (bound_count + running.size()) * word_size;
  char* const bytes = arena.allocate(size);
  store_big_endian(bytes, first_running);
  store_big_endian(bytes + word_size, end);
  for (std::size_t index = 0; index < running.size(); ++index)
    store_big_endian(bytes + (bound_count + index) * word_size, running[index]);
  return {bytes, size};
}

Family snapshot_family() {
  static constexpr std::array modules{&snapshot_module};
  return modules;
}

}  // namespace pgwisp
