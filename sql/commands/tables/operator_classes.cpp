#include "sql/commands/tables/operator_classes.h"

#include "catalog/function_keys.h"
#include "catalog/user_classes.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"
#include "types/text/collation.h"

namespace pgwisp::ddl {

Oid choose_operator_class(const Command& command, std::string_view method, const OperatorClass* named, Oid type) {
  const Type& base = command.catalog.base_type(type);
  const OperatorClass* usual = default_operator_class(command.catalog, index_method(method).oid, base);
  if (named == nullptr && usual == nullptr) {
    throw SqlError(SqlState::undefined_object, "data type {} has no default operator class for access method \"{}\"",
                   deparse::type_name(command.catalog, type), method);
  }
  if (named != nullptr && named->type != type && !class_accepts(command.catalog, *named, base)) {
    throw SqlError(SqlState::datatype_mismatch, "operator class \"{}\" does not accept data type {}", named->name,
                   deparse::type_name(command.catalog, type));
  }
  const OperatorClass& used = named != nullptr ? *named : *usual;
  if (!used.is_system()) return used.oid;
  if (method == "btree" && base.ops->compare == nullptr)
    throw not_supported(fmt::format("ordering values of type {}", deparse::type_name(command.catalog, type)));
  // A user's cast may lend a type its default class, and be dropped afterwards.
  const catalog::Cast* lender = command.catalog.find_cast(base.oid, used.type);
  return &used == usual && (lender == nullptr || lender->is_system()) ? oid::none : used.oid;
}

Oid searched_class_of(const Command& command, std::string_view method, const catalog::IndexKey& key) {
  if (index_method(method).structure == IndexStructure::ordered) return oid::none;
  const OperatorClass& used = class_of_key(command.catalog, index_method(method).oid,
                                           command.catalog.base_type(key.expr->type.oid), key.operator_class);
  return used.search != nullptr ? used.oid : oid::none;
}

void require_usual_equality(const Command& command, const catalog::IndexDefinition& index) {
  for (const catalog::IndexKey& key : index.keys) {
    if (index.unique || index.is_exclusion()) {
      if (!is_function_key(command.catalog, key))
        require_usual_parts(command.catalog, command.catalog.base_type(key.expr->type.oid));
      if (is_function_key(command.catalog, key) &&
          (index.nulls_not_distinct || equality_of_function_key(command.catalog, key) == oid::none))
        throw not_supported("this kind of unique index on a type or under an operator class with an order of its own");
    }
    if (key.operator_class == oid::none) continue;
    const auto& named = command.catalog.get<OperatorClass>(key.operator_class);
    if (named.method == oid::btree_method && named.comparison == KeyComparison::characters_bytewise &&
        !is_deterministic(command.catalog.collation(key.collation))) {
      throw SqlError(SqlState::feature_not_supported,
                     "nondeterministic collations are not supported for operator class \"{}\"", named.name);
    }
    if (!index.unique) continue;
    const auto* usual =
        default_operator_class(command.catalog, named.method, command.catalog.base_type(key.expr->type.oid));
    const bool tells_strings_apart = named.is_system() && (usual == nullptr || named.type != usual->type) &&
                                     (named.type == oid::text || named.type == oid::bpchar);
    if (tells_strings_apart || named.comparison == KeyComparison::stored_image)
      throw not_supported(fmt::format("a unique index under the equality of operator class {}", named.name));
  }
}

}  // namespace pgwisp::ddl
