#include "sql/bind/expressions/collation.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace binding {
namespace {

struct Derivation {
  Oid collation = oid::none;
  bool clashes = false;
};

/// The COLLATE that gave the expression its collation, if one did.
const Expr* explicit_source(const Expr& expr) {
  check_stack_depth();
  check_interrupts();
  if (expr.type.collation == oid::none) return nullptr;
  if (expr.is<bound::Collate>()) return &expr;
  for (const ExprPtr& operand : expr.args) {
    const Expr* source = operand->type.collation == expr.type.collation ? explicit_source(*operand) : nullptr;
    if (source != nullptr) return source;
  }
  return nullptr;
}

Oid explicit_collation(Binder& binder, std::span<const ExprPtr> operands) {
  Oid chosen = oid::none;
  for (const ExprPtr& operand : operands) {
    const Expr* source = explicit_source(*operand);
    if (source == nullptr) continue;
    if (chosen != oid::none && chosen != source->type.collation) {
      throw SqlError(SqlState::collation_mismatch, "collation mismatch between explicit collations \"{}\" and \"{}\"",
                     binder.catalog.find(chosen)->name, binder.catalog.find(source->type.collation)->name)
          .at(source->location);
    }
    chosen = source->type.collation;
  }
  return chosen;
}

Derivation derive(Binder& binder, std::span<const ExprPtr> operands) {
  Derivation result;
  bool all_alike = true;
  for (const ExprPtr& operand : operands) {
    const Oid collation = operand->type.collation;
    if (collation == oid::none) {
      result.clashes |= binder.has_collation_conflict && binder.type(operand->type.oid).collation != oid::none;
    } else if (result.collation == oid::none) {
      result.collation = collation;
    } else if (collation != result.collation) {
      all_alike = false;
      if (result.collation == oid::default_collation) result.collation = collation;
      result.clashes |= collation != oid::default_collation && collation != result.collation;
    }
  }
  if (binder.has_explicit_collation && (!all_alike || result.clashes)) {
    if (const Oid chosen = explicit_collation(binder, operands); chosen != oid::none) return {chosen};
  }
  if (result.clashes) {
    binder.has_collation_conflict = true;
    result.collation = oid::none;
  }
  return result;
}

}  // namespace

Oid common_collation(Binder& binder, std::span<const ExprPtr> operands) { return derive(binder, operands).collation; }
bool collations_clash(Binder& binder, std::span<const ExprPtr> operands) { return derive(binder, operands).clashes; }

ValueType derived_type(Binder& binder, Oid type, std::int32_t typmod, std::span<const ExprPtr> operands) {
  ValueType result = binder.value_type(type, typmod);
  if (result.collation == oid::none) return result;
  const Derivation derived = derive(binder, operands);
  if (derived.clashes || derived.collation != oid::none) result.collation = derived.collation;
  return result;
}

void require_collation(Binder& binder, std::span<const ExprPtr> operands) {
  if (!collations_clash(binder, operands)) return;
  const Expr& last = *operands.back();
  throw SqlError(SqlState::collation_mismatch, "collation mismatch between implicit collations")
      .hint("Choose one with a COLLATE clause.")
      .at(start_of(operands.size() == 1 && !last.args.empty() ? *last.args.back() : last));
}

}  // namespace binding

Oid bind_collation(const syntax::QualifiedName& name, StatementContext& context) {
  const catalog::QualifiedName wanted = binding::catalog_name(name);
  if (const auto* collation = context.catalog().find_collation(wanted)) return collation->oid;
  if (!name.schema.empty()) context.catalog().named_schema(wanted);
  throw SqlError(SqlState::undefined_object, "collation \"{}\" for encoding \"UTF8\" does not exist", wanted.text())
      .at(name.location);
}

}  // namespace pgwisp
