#include "sql/commands/extensibility/operators.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_operator(const Command& command, const catalog::Address& address) {
  return "operator " +
         deparse::operator_signature(command.catalog, command.catalog.get<catalog::Operator>(address.oid));
}

Target find_operator_target(const Lookup& lookup) {
  if (lookup.skips_missing_type()) return {};
  const Command& command = lookup.command;
  const syntax::List<const syntax::TypeName*> sides = lookup.written.arguments.value();
  if (sides[1] == nullptr) throw SqlError(SqlState::syntax_error, "postfix operators are not supported");
  const Oid left = sides[0] != nullptr ? type_or_shell(command, *sides[0]) : oid::none;
  const Oid right = type_or_shell(command, *sides[1]);
  if (!lookup.if_exists) return {&exact_operator(command, lookup.name, left, right)};
  if (const catalog::Operator* found = find_exact_operator(command, lookup.name, left, right)) return {found};
  return lookup.missing({SqlState::undefined_function, "operator {} does not exist", lookup.name.text()});
}

void move_operator(Command& command, const Object& object, const ast::SetSchema& statement) {
  const Oid schema = usual::destination(command, object.schema, statement);
  if (schema == object.schema) return;
  const auto& moved = *object.as<catalog::Operator>();
  command.catalog.reserve_name(ObjectKind::operator_, schema, object.name);
  if (find_exact_operator(command, {.schema = statement.schema, .name = object.name}, moved.left, moved.right) !=
      nullptr) {
    throw SqlError(SqlState::unique_violation, "operator {} already exists in schema \"{}\"", object.name,
                   statement.schema);
  }
  usual::set_name(command, object, schema, object.name);
}

void unlink_operator(Erasure& erasure, const Object& dropped, const catalog::Address&) {
  for (const auto* other : erasure.command.catalog.objects().all<catalog::Operator>()) {
    if (other->commutator != dropped.oid && other->negator != dropped.oid) continue;
    auto* kept = erasure.survivor<catalog::Operator>(other->oid);
    if (kept != nullptr && kept->commutator == dropped.oid) kept->commutator = oid::none;
    if (kept != nullptr && kept->negator == dropped.oid) kept->negator = oid::none;
  }
}

}  // namespace

constinit const KindCommands commands_for_operator_{
    .describe = describe_operator,
    .words = {ast::ObjectType::operator_},
    .find = find_operator_target,
    .comment = usual::comment,
    .move = move_operator,
    .change_owner = usual::change_owner,
    .detach = unlink_operator,
};

}  // namespace pgwisp::ddl
