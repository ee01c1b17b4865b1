#include "catalog/user_classes.h"

#include "base/sql_error.h"
#include "catalog/operator_classes.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"

namespace pgwisp::catalog {
namespace {

constexpr int btree_equality = static_cast<int>(Comparison::equal);

/// The operator or function at a place in a family; or none.
template <class Member>
Oid member_at(const Transaction& catalog, Oid family, Oid type, int number) {
  const auto* member = catalog.objects().find<Member>(oid::none, FamilyMember{family, type, type, number}.place_name());
  return member != nullptr ? member->target : oid::none;
}

ClassOrder functions_in_family(const Transaction& catalog, Oid family, Oid operand, const Type& type) {
  const bool hashes = catalog.get<OperatorFamily>(family).method == oid::hash_method;
  ClassOrder order{.type = type.oid};
  (hashes ? order.hash_function : order.compare_function) = member_at<FamilyFunction>(catalog, family, operand, 1);
  if (hashes) order.seeded_hash_function = member_at<FamilyFunction>(catalog, family, operand, 2);
  const Oid equality = member_at<FamilyOperator>(catalog, family, operand, hashes ? 1 : btree_equality);
  if (equality != oid::none) order.equal_function = catalog.get<Operator>(equality).function;
  return order;
}

void require_usual_part(const Transaction& catalog, Oid oid) {
  check_stack_depth();
  const Type& part = catalog.base_type(oid);
  if (user_order_of(catalog, part)) {
    throw not_supported(
        fmt::format("comparing arrays or rows that hold type {}, which has a user's operator class", part.name));
  }
  require_usual_parts(catalog, part);
}

}  // namespace

const Operator* class_operator(const Transaction& catalog, const OperatorClass& operator_class, int strategy) {
  return catalog.find<Operator>(
      member_at<FamilyOperator>(catalog, operator_class.family, operator_class.type, strategy));
}

ClassOrder functions_of_class(const Transaction& catalog, const OperatorClass& operator_class, const Type& type) {
  return functions_in_family(catalog, operator_class.family, operator_class.type, type);
}

bool has_own_order(const Transaction& catalog, const OperatorClass& operator_class, const Type& type) {
  const bool hashes = operator_class.method == oid::hash_method;
  if (operator_class.is_system() || (!hashes && operator_class.method != oid::btree_method)) return false;
  bool has_operators = false;
  for (int strategy = 1; strategy <= (hashes ? 1 : static_cast<int>(Comparison::greater)); ++strategy) {
    const Operator* member = class_operator(catalog, operator_class, strategy);
    if (member == nullptr) continue;
    if (static_cast<int>(catalog.routine(member->function).comparison()) != (hashes ? btree_equality : strategy) ||
        !is_ordered_alike(catalog, member->left, type.oid))
      return true;
    has_operators = true;
  }
  return !has_operators;
}

ClassOrder user_order_of(const Transaction& catalog, const Type& type) {
  if (!catalog.objects().may_have(ObjectKind::operator_class)) return {};
  const OperatorClass* sorting = default_operator_class(catalog, oid::btree_method, type);
  if (sorting != nullptr && !has_own_order(catalog, *sorting, type)) return {};
  const OperatorClass* hashing = default_operator_class(catalog, oid::hash_method, type);
  const ClassOrder hashed = hashing != nullptr && has_own_order(catalog, *hashing, type)
                                ? functions_of_class(catalog, *hashing, type)
                                : ClassOrder();
  if (sorting == nullptr) return hashed;
  ClassOrder order = functions_of_class(catalog, *sorting, type);
  if (hashed.equal_function == order.equal_function) order.hash_function = hashed.hash_function;
  return order;
}

void require_usual_parts(const Transaction& catalog, const Type& type) {
  if (!catalog.objects().may_have(ObjectKind::operator_class)) return;
  if (type.is_array()) require_usual_part(catalog, type.element);
  for (const Field& field : type.fields) {
    if (!field.dropped) require_usual_part(catalog, field.type);
  }
}

const FamilyOperator* find_in_btree_family(const Transaction& catalog, Oid operator_oid) {
  if (!catalog.objects().may_have(ObjectKind::family_operator)) return nullptr;
  for (const FamilyOperator* member : catalog.objects().all<FamilyOperator>()) {
    if (member->target == operator_oid && catalog.get<OperatorFamily>(member->family).method == oid::btree_method)
      return member;
  }
  return nullptr;
}

ClassOrder order_of_member(const Transaction& catalog, const FamilyOperator& member, const Type& type) {
  return functions_in_family(catalog, member.family, member.left, type);
}

}  // namespace pgwisp::catalog
