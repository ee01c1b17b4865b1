#include "sql/commands/tables/operator_classes.h"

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
  if (named != nullptr && !class_accepts(command.catalog, *named, base)) {
    throw SqlError(SqlState::datatype_mismatch, "operator class \"{}\" does not accept data type {}", named->name,
                   deparse::type_name(command.catalog, type));
  }
  if (method == "btree" && base.ops->compare == nullptr)
    throw not_supported(fmt::format("ordering values of type {}", deparse::type_name(command.catalog, type)));
  return named == nullptr || named == usual ? oid::none : named->oid;
}

Oid searched_class_of(const Command& command, std::string_view method, const catalog::IndexKey& key) {
  if (index_method(method).structure == IndexStructure::ordered) return oid::none;
  const OperatorClass& used = class_of_key(command.catalog, index_method(method).oid,
                                           command.catalog.base_type(key.expr->type.oid), key.operator_class);
  return used.search != nullptr ? used.oid : oid::none;
}

void require_usual_equality(const Command& command, const catalog::IndexDefinition& index) {
  for (const catalog::IndexKey& key : index.keys) {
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
    const bool tells_strings_apart =
        (usual == nullptr || named.type != usual->type) && (named.type == oid::text || named.type == oid::bpchar);
    if (tells_strings_apart || named.comparison == KeyComparison::stored_image)
      throw not_supported(fmt::format("a unique index under the equality of operator class {}", named.name));
  }
}

}  // namespace pgwisp::ddl
