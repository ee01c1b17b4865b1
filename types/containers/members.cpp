#include <algorithm>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/containers/shared_ops.h"
#include "types/registry.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

bool needs_escape(char c) { return c == '"' || c == '\\'; }

}  // namespace

int compare_members(Oid representation, Datum left, Datum right, const Collation* collation) {
  const Type& type = *registry::find_type(representation);
  if (type.ops->compare == nullptr) {
    throw SqlError(SqlState::undefined_function, "could not identify a comparison function for type {}",
                   type.display_name());
  }
  if (left.is_null() || right.is_null()) return static_cast<int>(left.is_null()) - static_cast<int>(right.is_null());
  check_stack_depth();
  return type.ops->compare(left, right, collation);
}

std::uint64_t hash_member(Oid representation, Datum value, const Collation* collation) {
  const TypeOps& ops = registry::ops_of(representation);
  // With no hash function, all values hash alike, and comparing them gives the answer or the error.
  if (value.is_null() || ops.hash == nullptr) return 0;
  check_stack_depth();
  return ops.hash(value, collation);
}

void send_member(Buffer& out, const ValueIo& io, Datum value) {
  out.append_big_endian<std::int32_t>(-1);
  if (value.is_null()) return;
  check_stack_depth();
  check_interrupts();
  const std::size_t start = out.size();
  io.send(out, value);
  store_big_endian<std::int32_t>(out.data() + start - sizeof(std::int32_t), out.size() - start);
}

Datum receive_member(ByteReader& in, const ValueIo& io) {
  check_stack_depth();
  check_interrupts();
  const auto size = in.read<std::int32_t>();
  if (size == -1) return io.null();
  if (size < 0 || static_cast<std::size_t>(size) > in.remaining()) {
    throw SqlError(SqlState::invalid_binary_representation, "insufficient data left in message");
  }
  return io.receive(in.take(size));
}

void output_member(Buffer& out, const ValueIo& io, Datum value, MemberQuoting quoting) {
  check_stack_depth();
  check_interrupts();
  const std::size_t start = out.size();
  io.output(out, value);
  if (io.base_type().ops->wire_form == WireForm::integer) return;
  const std::string_view text = out.view().substr(start);
  const bool is_plain = std::ranges::none_of(text, [&](char c) {
    return needs_escape(c) || ascii::is_space(c) || std::ranges::find(quoting.special, c) != quoting.special.end();
  });
  if (is_plain && !text.empty() && !(quoting.is_array && ascii::equal_ignoring_case(text, "null"))) return;

  // The text is spread out in place, from its end.
  const std::size_t growth = 2 + std::ranges::count_if(text, needs_escape);
  const char* from = out.reserve(growth);
  char* to = out.data() + out.size() + growth;
  out.commit(to);
  *--to = '"';
  while (from != out.data() + start) {
    const char c = *--from;
    *--to = c;
    if (needs_escape(c)) *--to = quoting.is_array ? '\\' : c;
  }
  *--to = '"';
}

bool read_member(std::string_view& rest, std::string_view ends, Buffer& member) {
  member.clear();
  for (bool quoted = false; !rest.empty(); rest.remove_prefix(1)) {
    if (!quoted && ends.find(rest.front()) != std::string_view::npos) return true;
    if (rest.front() == '\\' || (quoted && rest.starts_with("\"\""))) {
      if (rest.size() == 1) return false;
      rest.remove_prefix(1);
    } else if (rest.front() == '"') {
      quoted = !quoted;
      continue;
    }
    member.append(rest.front());
  }
  return false;
}

void require_real_type(const Type& type) {
  if (type.kind != TypeKind::pseudo) return;
  if (type.oid == oid::record) {
    throw SqlError(SqlState::feature_not_supported, "input of anonymous composite types is not implemented");
  }
  throw SqlError(SqlState::feature_not_supported, "cannot accept a value of type {}", type.name);
}

}  // namespace pgwisp
