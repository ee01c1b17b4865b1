#include "sql/system/expression_reference.h"

#include <charconv>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/partition.h"
#include "catalog/objects/publication.h"
#include "catalog/objects/statistics.h"
#include "catalog/transaction.h"

namespace pgwisp {
namespace {

constexpr std::string_view opening = "{REFERENCE ";

void add_check(const std::vector<catalog::Constraint>& constraints, Oid wanted, bound::ExprList& found) {
  for (const catalog::Constraint& constraint : constraints) {
    if (constraint.oid == wanted) found.push_back(constraint.check);
  }
}

void add_from_relation(const ExpressionReference& reference, const catalog::Relation& relation,
                       bound::ExprList& found) {
  using enum ExpressionReference::Part;
  if (reference.part == column_default && reference.item - 1 < relation.columns.size()) {
    found.push_back(relation.columns[reference.item - 1].default_value);
  }
  if (reference.part == check) add_check(relation.constraints, reference.item, found);
  if (const catalog::Trigger* trigger =
          reference.part == trigger_condition ? relation.find_trigger(reference.item) : nullptr) {
    const auto reads_new = [](const bound::Expr& node) {
      return node.is<bound::Column>() && node.as<bound::Column>()->source > 0;
    };
    if (trigger->condition != nullptr && contains(*trigger->condition, reads_new))
      throw SqlError(SqlState::invalid_parameter_value, "expression contains variables of more than one relation");
    found.push_back(trigger->condition);
  }
  for (const catalog::Policy& policy : relation.policies) {
    if (policy.oid == reference.item) found.push_back(reference.part == policy_check ? policy.check : policy.condition);
  }
  for (const catalog::Rule& rule : relation.rules) {
    if (rule.oid != reference.item) continue;
    const auto reads_row = [](const bound::Expr& node) {
      return node.is<bound::Column>() || node.is<bound::Subquery>();
    };
    if (rule.condition != nullptr && contains(*rule.condition, reads_row))
      throw SqlError(SqlState::invalid_parameter_value, "expression contains variables of more than one relation");
    found.push_back(rule.condition);
  }
  if (reference.part == index_predicate) found.push_back(relation.index.predicate);
  if (reference.part == partition_keys && relation.partitioning != nullptr) {
    for (const catalog::PartitionKey& key : relation.partitioning->keys)
      found.push_back(key.column == 0 ? key.expr : nullptr);
  }
  if (reference.part != index_keys) return;
  for (const catalog::IndexKey& key : relation.index.keys) {
    if (key.column == 0) found.push_back(key.expr);
  }
}

}  // namespace

std::string ExpressionReference::text() const {
  return fmt::format("{}{} {} {}}}", opening, static_cast<char>(part), holder, item);
}

ExpressionReference ExpressionReference::parse(std::string_view text) {
  if (text.starts_with(opening) && text.size() > opening.size() + 2) {
    ExpressionReference reference{static_cast<Part>(text[opening.size()])};
    const char* end = text.data() + text.size();
    const char* blank = std::from_chars(text.data() + opening.size() + 2, end, reference.holder).ptr;
    if (blank != end && std::from_chars(blank + 1, end, reference.item).ec == std::errc()) return reference;
  }
  throw SqlError(SqlState::invalid_parameter_value, "input is not an expression of the catalog");
}

bound::ExprList ExpressionReference::find(const catalog::Transaction& catalog) const {
  if (part == query) throw SqlError(SqlState::invalid_parameter_value, "input is a query rather than an expression");
  bound::ExprList found;
  if (const auto* relation = catalog.find<catalog::Relation>(holder)) {
    add_from_relation(*this, *relation, found);
  } else if (const auto* type = catalog.find<catalog::UserType>(holder)) {
    if (part == domain_default) found.push_back(type->default_value);
    if (part == check) add_check(type->constraints, item, found);
  } else if (const auto* statistics = catalog.find<catalog::StatisticsObject>(holder)) {
    found = statistics->expressions;
  } else if (const auto* entry = catalog.find<catalog::PublishedTable>(holder)) {
    found.push_back(entry->filter);
  } else if (const auto* routine = catalog.find<catalog::Routine>(holder)) {
    for (const catalog::RoutineParameter& parameter : routine->parameters) found.push_back(parameter.default_value);
  }
  std::erase(found, nullptr);
  return found;
}

}  // namespace pgwisp
