#include "catalog/built_in/system_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/large_objects.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/system/descriptions.h"
#include "sql/system/functions/modules.h"
#include "types/define.h"

/// The functions that give what COMMENT has said.
namespace pgwisp {
namespace {

/// The comment on an object or a column. With no class, an object of any class will do.
std::optional<Text> find_comment(const catalog::Catalog& among, Oid oid, int column, std::optional<Oid> object_class) {
  const catalog::Object* holder = among.find(oid);
  if (holder == nullptr) holder = among.find_holder(oid);
  if (holder == nullptr) holder = among.find<catalog::Amendment>(oid::none, std::to_string(oid));
  if (holder == nullptr) holder = catalog::find_text_search_object(oid);
  if (holder == nullptr) return std::nullopt;
  for (const auto& [address, text] : descriptions_of(*holder)) {
    const auto found_class = static_cast<Oid>(address.object_class);
    if (address.oid == oid && address.column == column && object_class.value_or(found_class) == found_class)
      return text;
  }
  return std::nullopt;
}

Oid system_table_oid(CallFrame& frame, std::string_view name) {
  const auto* table = statement_context(frame).catalog().system_objects().find(catalog::ObjectKind::relation,
                                                                               catalog::system_schema, name);
  return table != nullptr ? table->oid : oid::none;
}

std::optional<Text> comment_in_any_class(CallFrame& frame, Oid object) {
  return find_comment(statement_context(frame).catalog().objects(), object, 0, std::nullopt);
}

std::optional<Text> object_comment(CallFrame& frame, Oid object, Name table) {
  const Oid object_class = system_table_oid(frame, table);
  if (object_class != static_cast<Oid>(catalog::ObjectClass::large_object))
    return find_comment(statement_context(frame).catalog().objects(), object, 0, object_class);
  const auto found = catalog::LargeObjects(statement_context(frame).snapshot()).find(object);
  if (!found || found->comment.empty()) return std::nullopt;
  return frame.arena().copy(found->comment);
}

std::optional<Text> shared_object_comment(CallFrame& frame, Oid object, Name table) {
  return find_comment(statement_context(frame).catalog().cluster_objects(), object, 0, system_table_oid(frame, table));
}

std::optional<Text> column_comment(CallFrame& frame, Oid table, std::int32_t column) {
  return find_comment(statement_context(frame).catalog().objects(), table, column,
                      static_cast<Oid>(catalog::ObjectClass::relation));
}

constexpr auto comment_functions = builtins(function<comment_in_any_class>("obj_description").stable(),
                                            function<object_comment>("obj_description").stable(),
                                            function<shared_object_comment>("shobj_description").stable(),
                                            function<column_comment>("col_description").stable());

}  // namespace

constinit const Module comment_module{.functions = comment_functions};

}  // namespace pgwisp
