#include <charconv>

#include "base/ascii.h"
#include "base/byte_reader.h"
#include "runtime/interrupts.h"
#include "types/define_comparisons.h"
#include "types/search/index_search.h"
#include "types/search/values/lexeme_syntax.h"
#include "types/search/values/vector.h"

// tsvector's text and binary formats, order and operator classes.
namespace pgwisp::text_search {
namespace {

/// What follows a colon or a comma.
Position read_position(LexemeScanner& scanner) {
  if (!ascii::is_digit(scanner.peek())) throw scanner.syntax_error();
  const std::int64_t place = scanner.read_number();
  if (place == 0) throw SqlError(SqlState::syntax_error, "wrong position info in tsvector: \"{}\"", scanner.text());
  int weight = 0;
  for (; !scanner.at_end() && scanner.peek() != ',' && scanner.space_size() == 0; scanner.skip()) {
    check_interrupts();
    if (ascii::is_digit(scanner.peek())) continue;
    const int named = weight_named(scanner.peek() == '*' ? 'A' : scanner.peek());
    if (named < 0 || weight != 0) throw scanner.syntax_error();
    weight = named;
  }
  return Position::at(place, weight);
}

Datum input(std::string_view text, const Io& io) {
  LexemeScanner scanner(text, "tsvector", io.context);
  VectorBuilder builder;
  std::size_t total = 0;
  for (scanner.skip_spaces(); !scanner.at_end(); scanner.skip_spaces()) {
    const std::string_view lexeme = scanner.read_lexeme(":");
    if (total > max_value_size) throw vector_too_long(total);
    total += lexeme.size();
    builder.add(lexeme, Position{0});
    for (char before = ':'; scanner.take(before); before = ',') builder.repeat_last(read_position(scanner));
  }
  return builder.finish(io.arena).to_datum();
}

void output(Buffer& out, Datum value, const Io&) {
  constexpr std::size_t max_position_size = 7;
  const TsVector vector = TsVector::from(value);
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const Lexeme lexeme = vector[index];
    if (index > 0) out.append(' ');
    write_quoted(out, lexeme.text);
    char* cursor = out.reserve(lexeme.position_count * max_position_size);
    for (std::size_t each = 0; each < lexeme.position_count; ++each) {
      *cursor++ = each == 0 ? ':' : ',';
      cursor = std::to_chars(cursor, cursor + max_position_size - 2, lexeme[each].place()).ptr;
      if (lexeme[each].weight() != 0) *cursor++ = weight_letters[lexeme[each].weight()];
    }
    out.commit(cursor);
  }
}

Datum receive(ByteReader& in, const Io& io) {
  const auto malformed = [](std::string_view message) { return SqlError(SqlState::internal_error, "{}", message); };
  const auto count = in.read<std::int32_t>();
  if (count < 0) throw malformed("invalid size of tsvector");
  VectorBuilder builder;
  for (std::int32_t index = 0; index < count; ++index) {
    check_interrupts();
    const std::string_view lexeme = receive_lexeme(in, io);
    const auto position_count = in.read<std::uint16_t>();
    if (lexeme.size() > max_lexeme_size) throw malformed("invalid tsvector: lexeme too long");
    if (position_count > max_position_count) throw malformed("unexpected number of tsvector positions");
    builder.add(lexeme, Position{0});
    for (int each = 0, previous = -1; each < position_count; ++each) {
      const Position position{in.read<std::uint16_t>()};
      if (position.place() <= std::exchange(previous, position.place()))
        throw malformed("position information is misordered");
      builder.repeat_last(position);
    }
  }
  return builder.finish(io.arena).to_datum();
}

void send(Buffer& out, Datum value, const Io& io) {
  const TsVector vector = TsVector::from(value);
  out.append_big_endian(static_cast<std::uint32_t>(vector.size()));
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const Lexeme lexeme = vector[index];
    send_lexeme(out, lexeme.text, io);
    out.append_big_endian(static_cast<std::uint16_t>(lexeme.position_count));
    for (std::size_t each = 0; each < lexeme.position_count; ++each) out.append_big_endian(lexeme[each].bits);
  }
}

std::int32_t vector_order(TsVector left, TsVector right) {
  return compare_vectors(left.to_datum(), right.to_datum(), nullptr);
}

constexpr TypeOps ops{.representation = tsvector_oid,
                      .input = input,
                      .output = output,
                      .receive = receive,
                      .send = send,
                      .compare = compare_vectors};

constexpr Oid signature_oid = 3642;

/// What PostgreSQL's GiST indexes keep of a vector. No value has this type.
constexpr TypeOps signature_ops{
    .representation = signature_oid,
    .input = [](std::string_view, const Io&) -> Datum { throw not_supported("a value of type gtsvector"); },
    .output = [](Buffer&, Datum, const Io&) { throw not_supported("a value of type gtsvector"); }};

constexpr Type types[] = {{.oid = tsvector_oid, .name = "tsvector", .array = 3643, .ops = &ops},
                          {.oid = signature_oid, .name = "gtsvector", .array = 3644, .ops = &signature_ops}};

constexpr auto functions = builtins(comparisons<"tsvector_", tsvector_oid, tsvector_oid, compare_vectors>(),
                                    function<vector_order>("tsvector_cmp"));

constexpr BuiltinClass classes[] = {
    {10071, oid::btree_method, "tsvector_ops", tsvector_oid, 3626},
    {10072, oid::gist_method, "tsvector_ops", tsvector_oid, 3655, "", true, KeyComparison::as_type, signature_oid,
     &lexeme_signature_search},
    {10073, oid::gin_method, "tsvector_ops", tsvector_oid, 3659, "", true, KeyComparison::as_type, oid::text,
     &lexeme_search},
};

}  // namespace

extern constinit const Module vector_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp::text_search
