#include "tests/fuzz/targets.h"

#include <algorithm>

#include "base/memory_budget.h"
#include "conversion/utf8.h"
#include "saved/file/frames.h"
#include "saved/load.h"
#include "sql/routines/plpgsql/parse/parse_body.h"
#include "sql/session/session_state.h"
#include "tests/fuzz/sandbox.h"
#include "tests/unit/sql/test_instance.h"
#include "types/registry.h"
#include "types/value_io.h"

namespace pgwisp::fuzz {
namespace {

/// Takes the input up to the separator, and that too.
std::string_view take_until(std::string_view& input, std::string_view separator) {
  const std::string_view part = input.substr(0, input.find(separator));
  input.remove_prefix(std::min(part.size() + separator.size(), input.size()));
  return part;
}

/// Returns whether `attempt` passed without the error that bad input is due.
template <class Attempt>
bool is_accepted(const Attempt& attempt) {
  try {
    attempt();
    return true;
  } catch (const SqlError& error) {
    // PostgreSQL, too, has no better state for an unknown version of a binary format, or a bad hstore or ltxtquery.
    const auto is_said = [&](std::string_view words) {
      return error.fields().message.find(words) != std::string::npos;
    };
    const bool has_no_other_state = is_said(" version number ") || is_said("Unexpected end of string") ||
                                    is_said("Syntax error near") || is_said("statement too complex");
    require(error.state() != SqlState::internal_error || has_no_other_state, error.what());
    return false;
  }
}

/// A client's bytes after it has logged in, or from its first if they start with a zero.
void messages(std::string_view input) { converse((input.starts_with('\0') ? "" : startup_packet()).append(input)); }

/// Statements, each ended by a semicolon and an empty line.
void statements(std::string_view input) {
  std::string bytes = startup_packet();
  while (!input.empty()) bytes += query(take_until(input, ";\n\n")) + message('c', "");
  converse(bytes);
}

/// A line with the options of COPY, then its data, which goes in pieces of every small size.
void copy(std::string_view input) {
  const std::string_view options = take_until(input, "\n");
  std::string bytes = startup_packet() + query(fmt::format("COPY t FROM STDIN {}", options));
  for (std::size_t size = input.size() % 2 == 0 ? 1 : input.size(); !input.empty(); ++size) {
    bytes += message('d', input.substr(0, size));
    input.remove_prefix(std::min(size, input.size()));
  }
  converse(bytes + message('c', "") + query(fmt::format("COPY t TO STDOUT {}", options)));
}

/// A line with an encoding's name, then bytes to convert both ways.
void encodings(std::string_view input) {
  const Encoding* encoding = Encoding::find(take_until(input, "\n"));
  if (encoding == nullptr || !encoding->is_supported()) return;
  Buffer decoded;
  if (is_accepted([&] { encoding->decode(input, decoded); })) {
    require(utf8::is_valid(decoded.view()), "decoding gave invalid UTF-8");
    require(encoding->complete_size(input) == input.size(), "valid text ends inside a character");
  }
  Buffer replaced;
  encoding->encode_replacing(input, replaced);
  if (!utf8::is_valid(input)) return;
  Buffer encoded;
  Buffer in_place;
  in_place.append(input);
  const bool converts = is_accepted([&] { encoding->encode(input, encoded); });
  require(converts == is_accepted([&] { encoding->encode_tail(in_place, 0); }), "only one way of encoding failed");
  require(!converts || (encoded.view() == in_place.view() && encoded.view() == replaced.view()),
          "the ways of encoding differ");
}

/// A line with a type's name, then a value, which is tried as text and as binary.
void values(std::string_view input) {
  SessionState& session = local_session();
  const Type* type = session.catalog().find_type(catalog::QualifiedName{.name = take_until(input, "\n")});
  if (type == nullptr || type->kind == TypeKind::pseudo) return;
  Arena arena;
  const ValueIo io(session, arena, type->oid);
  const auto check = [&](Datum value) {
    const std::string_view text = io.text(value);
    require(utf8::is_valid(text), "a value's text is invalid UTF-8");
    Buffer binary;
    io.send(binary, value);
    const Datum again = io.receive(binary.view());
    const TypeOps& ops = *io.base_type().ops;
    require(io.text(again) == text, "a value changed on its way through the binary format");
    if (ops.compare != nullptr) require(ops.compare(value, again, nullptr) == 0, "a value differs from its copy");
    if (ops.hash != nullptr)
      require(ops.hash(value, nullptr) == ops.hash(again, nullptr), "equal values hash differently");
  };
  if (utf8::is_valid(input)) is_accepted([&] { check(io.input(input)); });
  is_accepted([&] { check(io.receive(input)); });
}

/// The body of a function.
void plpgsql(std::string_view input) {
  if (!utf8::is_valid(input)) return;
  catalog::Routine routine;
  routine.name = "f";
  routine.source = input;
  routine.result = input.size() % 2 == 0 ? oid::void_type : oid::int4;
  routine.returns_set = input.size() % 4 == 1;
  is_accepted(
      [&] { plpgsql::parse_body(routine, {.result = routine.result}, plpgsql::Checks::syntax, local_session()); });
}

/// A statement. With other literals of the same kinds it must have the same shape, and parse alike.
void literals(std::string_view input) {
  ScannedText scanned;
  if (!utf8::is_valid(input) || !scanned.scan(input)) return;
  std::string changed(input);
  for (const Literal& literal : scanned.literals()) {
    require(input.substr(literal.location).starts_with(literal.text), "a literal is not where it is said to be");
    if (literal.kind == Literal::string) {
      std::fill_n(changed.begin() + literal.location + 1, literal.text.size() - 2, 'x');
    } else if (literal.kind == Literal::int4) {
      std::fill_n(changed.begin() + literal.location, literal.text.size(), '0');
    }
  }
  ScannedText other;
  require(other.scan(changed) && other.shape() == scanned.shape(), "the shape depends on a literal's value");
  const auto count_statements = [](std::string_view text) {
    std::optional<std::size_t> count;
    is_accepted([&] { count = ParsedText(text).statements.size(); });
    return count;
  };
  const std::optional<std::size_t> before = count_statements(input);
  const std::optional<std::size_t> after = count_statements(changed);
  require(!before || !after || before == after, "a literal hides the end of a statement");
}

/// Changes to the sample of a saved state, each three bytes of an offset and the byte to put there. The checksums are
/// then made right, so that all which lies behind them is reached.
void states(std::string_view input) {
  static const saved::MappedFile sample(PGWISP_SAMPLE_STATE);
  std::string file(sample.bytes());
  const bool is_intact = input.size() < sizeof(std::uint32_t);
  for (; input.size() >= sizeof(std::uint32_t); input.remove_prefix(sizeof(std::uint32_t)))
    file[(load_big_endian<std::uint32_t>(input.data()) >> 8) % file.size()] = input[3];
  set_memory_limit(256 << 20);
  Instance instance(new_cluster(), {});
  try {
    saved::Frames::reseal(file);
    saved::State(file).load_into(instance);
  } catch (const std::exception& error) {
    require(!is_intact, error.what());
  }
}

constexpr Target all[] = {{"copy", copy},         {"encodings", encodings}, {"literals", literals},
                          {"messages", messages}, {"plpgsql", plpgsql},     {"statements", statements},
                          {"states", states},     {"values", values}};

}  // namespace

std::span<const Target> targets() { return all; }

}  // namespace pgwisp::fuzz
