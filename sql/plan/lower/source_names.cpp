#include "catalog/bound/json_forms.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {

void Scope::name_source(const bound::Source& source, Slot first) {
  if (std::holds_alternative<bound::RelationSource>(source.what)) {
    if (!source.alias.empty()) planner_.sources.push_back({first, source.alias});
    return;
  }
  // With no register of its own, it could be taken for the next source.
  if (source.columns.empty()) return;
  NamedSource& named = planner_.sources.emplace_back(NamedSource{first, source.alias});
  named.columns.reserve(source.columns.size());
  for (const bound::SourceColumn& column : source.columns) named.columns.push_back(column.name);
  if (!named.alias.empty()) return;
  if (const auto* table = std::get_if<bound::CommonTableSource>(&source.what)) {
    named.alias = outer(table->levels_up).query_.common_tables[table->index].name;
  } else if (const auto* functions = std::get_if<bound::FunctionSource>(&source.what)) {
    const bound::Expr& item = *functions->items.front().expr;
    const auto* call = item.as<bound::Call>();
    named.alias = bound::json_source_name(item);
    if (!named.alias.empty()) return;
    named.alias = call != nullptr ? planner_.context.catalog().routine(call->function).name : "*FUNCTION*";
  } else {
    named.alias = std::holds_alternative<bound::ValuesSource>(source.what) ? "*VALUES*" : "*TRANSITION*";
  }
}

}  // namespace pgwisp::plan
