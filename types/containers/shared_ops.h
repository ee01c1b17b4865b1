#pragma once

#include "types/type.h"

/// The operations that all types of one kind share, and what they have in common.
namespace pgwisp {

class ValueIo;

extern const TypeOps array_ops;
extern const TypeOps record_ops;
extern const TypeOps enum_ops;
extern const TypeOps range_ops;
extern const TypeOps multirange_ops;

int compare_arrays(Datum left, Datum right, const Collation* collation);
std::uint64_t hash_array(Datum value, const Collation* collation);
int compare_records(Datum left, Datum right, const Collation* collation);
std::uint64_t hash_record(Datum value, const Collation* collation);

/// The order of the values inside a container, where NULL equals NULL and is above all else.
/// Raises 42883 if their type has no order.
int compare_members(Oid representation, Datum left, Datum right, const Collation* collation);
/// Agrees with `compare_members`.
std::uint64_t hash_member(Oid representation, Datum value, const Collation* collation);

/// The binary form of a value inside a container: its size, or -1 for NULL, and then its bytes.
void send_member(Buffer& out, const ValueIo& io, Datum value);
Datum receive_member(ByteReader& in, const ValueIo& io);

/// How a container's text form protects that of a value inside it.
struct MemberQuoting {
  /// The characters that call for quotes, besides white space, quotes and backslashes.
  std::string_view special;
  /// Arrays put a backslash before a quote, and quote the word NULL. The others double the quote.
  bool is_array = false;
};
/// Appends the text form of a value that is not NULL, in quotes if it needs them.
void output_member(Buffer& out, const ValueIo& io, Datum value, MemberQuoting quoting);
/// Reads a field of a record or a bound of a range, up to an unquoted one of `ends`. False if the text ends first.
bool read_member(std::string_view& rest, std::string_view ends, Buffer& member);

/// Raises 0A000 for a pseudo-type: its values can be written, but not read.
void require_real_type(const Type& type);

}  // namespace pgwisp
