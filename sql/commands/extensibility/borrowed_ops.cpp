#include "sql/commands/extensibility/borrowed_ops.h"

#include <array>
#include <map>

#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

enum BorrowedPart : std::uint8_t { receives = 1, sends = 2, takes_modifier = 4, all_combinations = 8 };

struct BorrowedOps : TypeOps {
  const Type* lender = nullptr;
};

/// A built-in's functions may ask which type they are reading or writing.
Io io_of_lender(const Io& io) {
  return {io.context, io.arena, *static_cast<const BorrowedOps*>(io.type.ops)->lender, io.typmod};
}

Datum input_as_lender(std::string_view text, const Io& io) {
  const Io lent = io_of_lender(io);
  return lent.type.ops->input(text, lent);
}

void output_as_lender(Buffer& out, Datum value, const Io& io) {
  const Io lent = io_of_lender(io);
  lent.type.ops->output(out, value, lent);
}

Datum receive_as_lender(ByteReader& in, const Io& io) {
  const Io lent = io_of_lender(io);
  return lent.type.ops->receive(in, lent);
}

void send_as_lender(Buffer& out, Datum value, const Io& io) {
  const Io lent = io_of_lender(io);
  lent.type.ops->send(out, value, lent);
}

BorrowedOps borrow_from(const Type& lender, unsigned parts) {
  BorrowedOps ops{*lender.ops, &lender};
  ops.wire_form = WireForm::general;
  ops.input = input_as_lender;
  ops.output = output_as_lender;
  ops.receive = (parts & receives) != 0 ? receive_as_lender : nullptr;
  ops.send = (parts & sends) != 0 ? send_as_lender : nullptr;
  if ((parts & takes_modifier) == 0) ops.parse_modifier = nullptr;
  return ops;
}

}  // namespace

const TypeOps& borrowed_ops(const catalog::BaseType& base) {
  static const auto table = [] {
    std::map<Oid, std::array<BorrowedOps, all_combinations>> made;
    for (const Type* lender : registry::types()) {
      if (lender->kind != TypeKind::base || lender->is_array()) continue;
      for (unsigned parts = 0; parts < all_combinations; ++parts)
        made[lender->oid][parts] = borrow_from(*lender, parts);
    }
    return made;
  }();
  const auto bit = [](Oid function, unsigned part) { return function != oid::none ? part : 0U; };
  return table.at(
      base.lender)[bit(base.receive, receives) | bit(base.send, sends) | bit(base.modifier_input, takes_modifier)];
}

}  // namespace pgwisp::ddl
