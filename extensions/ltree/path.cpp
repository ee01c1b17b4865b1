#include "extensions/ltree/path.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "conversion/utf8.h"
#include "extensions/ltree/changes.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"
#include "types/hashing/lookup3.h"
#include "types/json/versioned_text.h"
#include "types/text/regex/character_set.h"
#include "types/text/strings.h"

namespace pgwisp::ltree {
namespace {

void require_few_levels(std::size_t count) {
  if (count > max_levels)
    throw SqlError(SqlState::program_limit_exceeded, "number of ltree labels ({}) exceeds the maximum allowed ({})",
                   count, max_levels);
}

Datum input(std::string_view text, const Io& io) { return parse_path(text, label_alphabet(io.context)).to_datum(); }

/// No label has the byte that stands for a dot here.
unsigned char rank_of(char byte) { return byte == '.' ? 1 : byte; }

int compare(Datum left, Datum right, const Collation*) {
  const std::string_view one = left.bytes();
  const std::string_view other = right.bytes();
  const auto [own, theirs] = std::ranges::mismatch(one, other);
  return (own != one.end() ? rank_of(*own) : 0) - (theirs != other.end() ? rank_of(*theirs) : 0);
}

std::uint64_t path_prefix(Datum value, const Collation*) {
  const std::string_view path = value.bytes();
  std::uint64_t prefix = 0;
  for (std::size_t index = 0; index < sizeof prefix; ++index)
    prefix = prefix << 8 | (index < path.size() ? rank_of(path[index]) : 0);
  return prefix;
}

constexpr TypeOps ops{.representation = Path::type_oid,
                      .input = input,
                      .output = output_string,
                      .receive = receive_versioned_text,
                      .send = send_versioned_text,
                      .compare = compare,
                      .hash = hash_text,
                      .order_prefix = path_prefix};
constexpr Type types[] = {
    {.oid = Path::type_oid, .name = "ltree", .array = path_array_oid, .ops = &ops, .io_prefix = "ltree_"}};

/// The difference of the first bytes, lengths of labels or counts of labels that differ.
std::int32_t difference(Path left, Path right) {
  while (!left.empty() && !right.empty()) {
    const std::string_view one = take_until(left);
    const std::string_view other = take_until(right);
    const auto [own, theirs] = std::ranges::mismatch(one, other);
    if (own != one.end() && theirs != other.end())
      return static_cast<unsigned char>(*own) - static_cast<unsigned char>(*theirs);
    if (one.size() != other.size()) return static_cast<std::int32_t>(std::ssize(one) - std::ssize(other));
  }
  return static_cast<std::int32_t>(level_count(left)) - static_cast<std::int32_t>(level_count(right));
}

std::int64_t seeded_hash(Path path, std::int64_t seed) {
  std::uint64_t hash = path.empty() ? 1 + static_cast<std::uint64_t>(seed) : 1;
  while (!path.empty()) hash = 31 * hash + Lookup3::hash(take_until(path), seed);
  return static_cast<std::int64_t>(hash);
}

std::int32_t plain_hash(Path path) { return static_cast<std::int32_t>(seeded_hash(path, 0)); }

std::int32_t nlevel(Path path) { return static_cast<std::int32_t>(level_count(path)); }

std::string_view without_first(std::string_view path, std::int64_t count) {
  for (; count > 0 && !path.empty(); --count) take_until(path);
  return path;
}

std::string_view first_labels(std::string_view path, std::int64_t count) {
  if (count == 0) return path.substr(0, 0);
  const std::string_view rest = without_first(path, count);
  return rest.empty() ? path : path.substr(0, path.size() - rest.size() - 1);
}

Path between(Path path, std::int64_t start, std::int64_t end) {
  if (start < 0 || start >= nlevel(path) || end < start || end > INT32_MAX)
    throw SqlError(SqlState::invalid_parameter_value, "invalid positions");
  return first_labels(without_first(path, start), end - start);
}

Path subltree(Path path, std::int32_t start, std::int32_t end) { return between(path, start, end); }

/// A negative offset counts from the end, and may go round once more.
Path subpath(Path path, std::int32_t offset, std::int32_t length) {
  std::int64_t start = offset;
  for (int round = 0; round < 2 && start < 0; ++round) start += nlevel(path);
  return between(path, start, length < 0 ? std::int64_t{nlevel(path)} + length : start + length);
}

Path subpath_to_end(Path path, std::int32_t offset) { return subpath(path, offset, max_levels); }

std::int32_t index_from(Arena& arena, Path path, Path part, std::int32_t offset) {
  const std::int64_t start = offset >= 0 ? offset : std::max<std::int64_t>(std::int64_t{nlevel(path)} + offset, 0);
  const std::string_view searched = concatenate(arena, {".", without_first(path, start), "."});
  const std::size_t found =
      part.empty() ? std::string_view::npos : find_bytes(searched, concatenate(arena, {".", part, "."}));
  if (found == std::string_view::npos) return -1;
  return static_cast<std::int32_t>(start + std::ranges::count(searched.substr(0, found), '.'));
}

std::int32_t index_of(Arena& arena, Path path, Path part) { return index_from(arena, path, part, 0); }

Text to_text(Path path) { return path.view(); }
Path of_text(CallFrame& frame, Text text) { return parse_path(text, label_alphabet(frame.context())); }

Path joined(Arena& arena, Path left, Path right) {
  if (left.empty() || right.empty()) return left.empty() ? right : left;
  require_few_levels(level_count(left) + level_count(right));
  return concatenate(arena, {left, ".", right});
}

Path with_text_after(CallFrame& frame, Path path, Text text) {
  return joined(frame.arena(), path, of_text(frame, text));
}
Path with_text_before(CallFrame& frame, Text text, Path path) {
  return joined(frame.arena(), of_text(frame, text), path);
}

/// The longest path that is an ancestor of all of them, and none of them itself.
Datum common_ancestor(std::span<const Datum> paths) {
  if (paths.empty() || std::ranges::any_of(paths, [](Datum path) { return path.is_null() || path.bytes().empty(); }))
    return Datum::null();
  std::string_view common = paths.front().bytes();
  for (const Datum path : paths) {
    check_interrupts();
    common = {common.begin(), std::ranges::mismatch(common, path.bytes()).in1};
  }
  const std::size_t last_dot = common.rfind('.');
  return Datum::of_bytes(common.substr(0, last_dot == std::string_view::npos ? 0 : last_dot));
}

DatumOf<Path::type_oid> ancestor_of_array(Arena& arena, ArrayOf<path_array_oid> paths) {
  require_list(paths.to_datum());
  return {common_ancestor(paths.unpack(arena))};
}

constexpr std::array<Oid, 8> many_paths = [] {
  std::array<Oid, 8> all{};
  all.fill(Path::type_oid);
  return all;
}();

/// Of two paths, of three, and so on.
constexpr auto ancestor_functions() {
  std::array<Builtin, many_paths.size() - 1> all;
  for (std::size_t place = 0; place < all.size(); ++place) {
    all[place] = {.name = "lca",
                  .result = Path::type_oid,
                  .parameters = std::span(many_paths).first(place + 2),
                  .call = [](CallFrame& frame) { return common_ancestor(frame.arguments()); }};
  }
  return all;
}

constexpr auto functions = builtins(
    comparisons<"ltree_", Path::type_oid, Path::type_oid, compare>(), function<difference>("ltree_cmp"),
    function<nlevel>("nlevel"), function<subltree>("subltree"), function<subpath>("subpath"),
    function<subpath_to_end>("subpath"), function<index_of>("index"), function<index_from>("index"),
    function<to_text>("ltree2text"), function<of_text>("text2ltree"),
    function<joined>("ltree_addltree").as_operator("||"), function<with_text_after>("ltree_addtext").as_operator("||"),
    function<with_text_before>("ltree_textadd").as_operator("||"), function<ancestor_of_array>("lca"),
    ancestor_functions(), function<plain_hash>("hash_ltree").in(since(17)),
    function<seeded_hash>("hash_ltree_extended").in(since(17)));

constexpr BuiltinClass classes[] = {{oid::none, oid::btree_method, "ltree_ops", Path::type_oid, oid::none},
                                    {.oid = oid::none,
                                     .method = oid::hash_method,
                                     .name = "hash_ltree_ops",
                                     .type = Path::type_oid,
                                     .family = oid::none,
                                     .versions = since(17)}};

}  // namespace

Alphabet label_alphabet(CallContext& context) {
  return alphabet_of(context.collation(oid::default_collation)) == Alphabet::ascii ? Alphabet::ascii : Alphabet::libc;
}

std::string_view take_label_characters(TextCursor& text, Alphabet alphabet) {
  const std::string_view rest = text.rest();
  const char* end = rest.data();
  for (const char* cursor = end; cursor != rest.data() + rest.size(); end = cursor) {
    const bool is_plain = ascii::is_letter(*cursor) || ascii::is_digit(*cursor) ||
                          (*cursor == '-' && changes::wider_ltree_labels.apply());
    if (const char32_t character = utf8::next(cursor); !is_plain && !regex::is_word_character(character, alphabet))
      break;
  }
  return text.take_bytes(end - rest.data());
}

std::string_view take_label(TextCursor& text, std::string_view whole, std::string_view type, Alphabet alphabet) {
  check_interrupts();
  const std::string_view label = take_label_characters(text, alphabet);
  if (label.empty()) raise_syntax_error(text, whole, type);
  const std::size_t max_label_length = changes::wider_ltree_labels.apply() ? 1000 : 255;
  if (label.size() > max_label_length && utf8::length(label) > max_label_length) {
    throw SqlError(SqlState::name_too_long, "label string is too long")
        .detail("A label of {} characters is over the limit of {}.", utf8::length(label), max_label_length);
  }
  return label;
}

void raise_syntax_error(const TextCursor& text, std::string_view whole, std::string_view type) {
  if (text.at_end()) throw SqlError(SqlState::syntax_error, "{} syntax error", type).detail("Unexpected end of input.");
  whole.remove_suffix(text.rest().size());
  throw SqlError(SqlState::syntax_error, "{} syntax error at character {}", type, utf8::length(whole) + 1);
}

Path parse_path(std::string_view text, Alphabet alphabet) {
  if (text.empty()) return text;
  if (text.size() >= max_levels) require_few_levels(level_count(text));
  TextCursor cursor(text);
  do take_label(cursor, text, "ltree", alphabet);
  while (cursor.take('.'));
  if (!cursor.at_end()) raise_syntax_error(cursor, text, "ltree");
  return text;
}

std::size_t level_count(std::string_view path) { return path.empty() ? 0 : std::ranges::count(path, '.') + 1; }

bool is_ancestor(std::string_view ancestor, std::string_view path) {
  return ancestor.empty() ||
         (path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '.'));
}

void require_list(Datum array) {
  const Array list(array);
  if (list.rank() > 1) throw SqlError(SqlState::array_subscript_error, "array must be one-dimensional");
  if (list.has_nulls()) throw SqlError(SqlState::null_value_not_allowed, "array must not contain nulls");
}

constinit const Module path_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp::ltree
