#include "sql/commands/tables/operator_classes.h"

#include "sql/deparse/names.h"
#include "types/text/collation.h"

namespace pgwisp::ddl {

std::string choose_operator_class(const Command& command, std::string_view method, const OperatorClass* named,
                                  Oid type) {
  const Type& base = command.catalog.base_type(type);
  const OperatorClass* usual = class_of_key(method, base);
  if (named == nullptr && usual == nullptr) {
    throw SqlError(SqlState::undefined_object, "data type {} has no default operator class for access method \"{}\"",
                   deparse::type_name(command.catalog, type), method);
  }
  if (named != nullptr && !class_accepts(*named, base)) {
    throw SqlError(SqlState::datatype_mismatch, "operator class \"{}\" does not accept data type {}", named->name,
                   deparse::type_name(command.catalog, type));
  }
  if (method == "btree" && base.ops->compare == nullptr)
    throw not_supported(fmt::format("ordering values of type {}", deparse::type_name(command.catalog, type)));
  return named == nullptr || named == usual ? "" : std::string(named->name);
}

void require_usual_equality(const Command& command, const catalog::IndexDefinition& index) {
  for (const catalog::IndexKey& key : index.keys) {
    if (index.method == "btree" && key.operator_class.ends_with("_pattern_ops") &&
        !is_deterministic(command.catalog.collation(key.collation))) {
      throw SqlError(SqlState::feature_not_supported,
                     "nondeterministic collations are not supported for operator class \"{}\"", key.operator_class);
    }
    if (!index.unique || key.operator_class.empty()) continue;
    const Oid named = find_operator_class(index.method, key.operator_class)->type;
    const Oid usual = class_of_key(index.method, command.catalog.base_type(key.expr->type.oid))->type;
    const bool tells_strings_apart = named != usual && (named == oid::text || named == oid::bpchar);
    if (tells_strings_apart || key.operator_class == "record_image_ops")
      throw not_supported(fmt::format("a unique index under the equality of operator class {}", key.operator_class));
  }
}

}  // namespace pgwisp::ddl
