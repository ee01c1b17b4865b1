#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "catalog/bound/sample_method.h"
#include "catalog/objects/generated_name.h"
#include "runtime/interrupts.h"
#include "sql/deparse/changes.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

/// By the negative of their numbers.
constexpr std::string_view system_column_names[] = {"", "ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"};

/// A column of the source that the value reads first, if it may be the column of a join.
const Column* leading_column(const Expr& expr) {
  const Expr* value = &expr;
  while (is_implicit_cast(*value) || (value->is<Choice>() && value->as<Choice>()->is_merged_column) ||
         (value == &expr && value->is<RowConstructor>() && !value->args.empty()))
    value = value->args.front().get();
  return value->as<Column>();
}

/// Whether the row is that of the join, and not one that was built from its columns.
bool is_whole_row(const Expr& expr, int levels_up, const FromNames::Item& join) {
  const auto* row = expr.as<RowConstructor>();
  if (row == nullptr || row->names.empty() || row->names.front() == "f1") return false;
  auto field = expr.args.begin();
  for (const FromNames::Column& column : join.columns) {
    if (column.value && (field == expr.args.end() || !is_column_value(**field++, levels_up, *column.value)))
      return false;
  }
  return field == expr.args.end();
}

/// XMLTABLE or JSON_TABLE.
bool is_table_form(const catalog::Transaction& catalog, const FunctionSource& calls) {
  const auto* call = calls.items.front().expr->as<Call>();
  const Intrinsic form = call != nullptr ? catalog.routine(call->function).intrinsic() : Intrinsic::none;
  return form == Intrinsic::xml_table || form == Intrinsic::json_table;
}

}  // namespace

/// What a source with no alias is called.
std::string Printer::natural_name(const Source& source) const {
  if (const auto* relation = std::get_if<RelationSource>(&source.what))
    return catalog_.relation(relation->relation).name;
  if (const auto* table = std::get_if<CommonTableSource>(&source.what)) {
    return scope(table->levels_up).query->common_tables[table->index].name;
  }
  if (const auto* functions = std::get_if<FunctionSource>(&source.what)) {
    const Expr& first = *functions->items.front().expr;
    if (const std::string_view name = json_source_name(first); !name.empty()) return std::string(name);
    const auto* call = first.as<Call>();
    return call != nullptr ? catalog_.routine(call->function).name : source.columns.front().name;
  }
  return std::holds_alternative<ValuesSource>(source.what) ? "*VALUES*" : "*SELECT*";
}

std::string Printer::relation_name(const catalog::Relation& relation) const {
  const bool is_hidden = std::ranges::any_of(scopes_, [&](const Scope& one) {
    return std::ranges::count(one.query->common_tables, relation.name, &CommonTable::name) != 0;
  });
  return is_hidden ? qualified_name(catalog_, relation) : object_name(catalog_, relation);
}

std::string Printer::unused_name(const std::string& wanted) const {
  std::string name = wanted;
  const auto has_it = [&](const Scope& one) {
    return std::ranges::count(one.source_names, name) != 0 ||
           std::ranges::any_of(one.join_names, [&](const auto& join) { return join.second == name; });
  };
  // PostgreSQL keeps a view as a rule, which has these two names.
  const bool has_old_and_new = surroundings_.is_view && !changes::views_lack_old_and_new.apply();
  const auto is_reserved = [&] { return has_old_and_new && (name == "old" || name == "new"); };
  for (int attempt = 1; is_reserved() || std::ranges::any_of(scopes_, has_it); ++attempt) {
    check_interrupts();
    const std::string suffix = fmt::format("_{}", attempt);
    name = catalog::clip_name(wanted, catalog::max_name_length - suffix.size());
    name += suffix;
  }
  return name;
}

void Printer::name_joins(const FromItem& item) {
  check_stack_depth();
  for (const FromItem& side : item.sides) name_joins(side);
  if (!item.alias.empty()) scopes_.back().join_names.emplace(&item, unused_name(item.alias));
}

void Printer::enter(const Query& query) {
  scopes_.push_back({&query, FromNames(query, catalog_)});
  for (const Source& source : query.sources) {
    const bool is_excluded = query.modification && source.alias == "excluded";
    std::string name =
        is_excluded ? source.alias : unused_name(source.alias.empty() ? natural_name(source) : source.alias);
    scopes_.back().source_names.push_back(std::move(name));
  }
  for (const FromItem& item : query.from) name_joins(item);
}

std::optional<Printer::JoinColumn> Printer::join_column(const Expr& expr, int levels_up, const FromItem& item) const {
  check_stack_depth();
  if (item.source >= 0) return std::nullopt;
  const Scope& owner = scope(levels_up);
  if (!owner.open_joins.contains(&item)) {
    const std::string_view alias = item.alias.empty() ? std::string_view() : owner.join_names.at(&item);
    if (!alias.empty() && is_whole_row(expr, levels_up, owner.columns.of(item))) return JoinColumn{alias};
    for (const FromNames::Column& column : owner.columns.of(item).columns) {
      if (column.value && (column.is_computed || !alias.empty()) && is_column_value(expr, levels_up, *column.value))
        return JoinColumn{alias, column.name};
    }
  }
  const std::optional<JoinColumn> on_the_left = join_column(expr, levels_up, item.sides[0]);
  return on_the_left ? on_the_left : join_column(expr, levels_up, item.sides[1]);
}

std::optional<Printer::JoinColumn> Printer::join_column(const Expr& expr) const {
  const Column* column = leading_column(expr);
  if (column == nullptr || scopes_.empty() || !scope(column->levels_up).columns.has_join_columns()) return std::nullopt;
  for (const FromItem& item : scope(column->levels_up).query->from) {
    if (const std::optional<JoinColumn> found = join_column(expr, column->levels_up, item)) return found;
  }
  return std::nullopt;
}

bool Printer::print_join_column(const Expr& expr) {
  const std::optional<JoinColumn> column = join_column(expr);
  if (!column) return false;
  if (!column->join.empty()) out_ << quote_identifier(column->join) << ".";
  out_ << (column->name.empty() ? "*" : quote_identifier(column->name));
  return true;
}

std::string_view Printer::column_name(const Column& column) const {
  if (column.number <= 0 && !scopes_.empty()) return system_column_names[-column.number];
  if (!scopes_.empty()) return scope(column.levels_up).columns.of_source(column.source).columns[column.number - 1].name;
  const catalog::Relation* table = surroundings_.table;
  if (table == nullptr) throw SqlError(SqlState::invalid_parameter_value, "expression contains variables");
  if (column.number > table->column_count()) {
    throw SqlError(SqlState::invalid_parameter_value, "expression reads a column that \"{}\" lacks", table->name);
  }
  return column.number <= 0 ? system_column_names[-column.number] : table->column(column.number).name;
}

bool Printer::qualifies_columns() const {
  if (surroundings_.is_view && scopes_.size() == 1 && changes::views_lack_old_and_new.apply())
    return scope().query->sources.size() != 1;
  // The table of an expression goes without saying, except in its subqueries.
  return scopes_.size() > (surroundings_.table != nullptr ? 1 : 0);
}

bool Printer::is_hidden_by_output(const Expr& column) const {
  const std::string_view name = column_name(*column.as<Column>());
  const std::span<const std::string> names = scope().output_names;
  const std::vector<Target>& outputs = scope().query->targets;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    if ((index < names.size() ? names[index] : outputs[index].name) == name && !equal(*outputs[index].expr, column))
      return true;
  }
  return false;
}

void Printer::from_clause(const Query& query, std::string_view keyword) {
  bool is_first = true;
  for (const FromItem& item : query.from) {
    if (query.modification && item.source == query.modification->target) continue;
    const std::size_t start = (is_first ? out_.clause(2) << keyword : out_ << ", ").size();
    from_item(item);
    if (!std::exchange(is_first, false)) out_.wrap_item(start, true, false, style_.wrap_column);
  }
}

void Printer::from_item(const FromItem& item) {
  check_stack_depth();
  if (item.source >= 0) return source(item.source);
  constexpr std::string_view words[] = {" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "};
  const bool is_cross = item.kind == JoinKind::inner && !item.condition;
  const bool is_grouped = !style_.pretty || !item.alias.empty();
  const bool groups_right = style_.pretty && item.sides[1].source < 0 && item.sides[1].alias.empty();
  scopes_.back().open_joins.insert(&item);
  out_ << (is_grouped ? "(" : "");
  from_item(item.sides[0]);
  out_.clause(SqlText::half_step) << (is_cross ? " CROSS JOIN " : words[static_cast<int>(item.kind)]);
  out_ << (groups_right ? "(" : "");
  from_item(item.sides[1]);
  out_ << (groups_right ? ")" : "");
  if (!is_cross) join_condition(item);
  out_ << (is_grouped ? ")" : "");
  scopes_.back().open_joins.erase(&item);
  if (item.alias.empty()) return;
  out_ << " " << quote_identifier(scope().join_names.at(&item));
  const FromNames::Item& names = scope().columns.of(item);
  if (names.is_renamed) column_list(names, 1, static_cast<int>(names.columns.size()), false);
}

void Printer::name_list(std::span<const std::string> names) {
  for (const std::string& name : names) out_ << (&name != names.data() ? ", " : "") << quote_identifier(name);
}

void Printer::join_condition(const FromItem& join) {
  if (!join.condition) {
    out_ << " ON TRUE";
  } else if (join.using_columns.empty()) {
    out_ << " ON ";
    parenthesized(*join.condition, !style_.pretty, Casts::hidden);
  } else {
    out_ << " USING (";
    name_list(scope().columns.of(join).using_names);
    out_ << ")";
    if (!join.using_alias.empty()) out_ << " AS " << quote_identifier(join.using_alias);
  }
}

void Printer::column_list(const FromNames::Item& item, int first, int count, bool with_types) {
  const char* separator = "(";
  for (const FromNames::Column& column : std::span(item.columns).subspan(first - 1, count)) {
    if (column.name.empty()) continue;
    out_ << std::exchange(separator, ", ") << quote_identifier(column.name);
    if (!with_types) continue;
    const ValueType& type = column.value->type;
    out_ << " " << type_name(catalog_, type.oid, type.typmod);
    if (type.collation != catalog_.type(type.oid).collation) collation(type.collation);
  }
  if (*separator == ',') out_ << ")";
}

void Printer::sample(const Sample& sample) {
  const Call* method = sample_method(sample);
  out_ << " TABLESAMPLE ";
  if (method != nullptr) {
    out_ << object_name(catalog_, catalog_.routine(method->function)) << " (";
  } else {
    out_ << (sample.by_page ? "system (" : "bernoulli (");
  }
  expression(method != nullptr ? *sample.percentage->args[0] : *sample.percentage, Casts::hidden);
  out_ << ")";
  if (!sample.seed) return;
  out_ << " REPEATABLE (";
  expression(*sample.seed, Casts::hidden);
  out_ << ")";
}

/// The calls, with the alias and the columns.
void Printer::functions(const Source& source, const FunctionSource& functions) {
  const auto needs_types = [&](const FunctionSource::Item& item) {
    const auto* call = item.expr->as<Call>();
    if (item.expr->type.oid != oid::record || !item.is_composite) return false;
    return call == nullptr ||
           std::ranges::none_of(catalog_.routine(call->function).parameters, [](const auto& parameter) {
             return parameter.mode == catalog::ParameterMode::out || parameter.mode == catalog::ParameterMode::table;
           });
  };
  const auto is_unnest = [&](const FunctionSource::Item& item) {
    const auto* call = item.expr->as<Call>();
    return call != nullptr && catalog_.routine(call->function).is_system() &&
           catalog_.routine(call->function).intrinsic() == Intrinsic::unnest && !needs_types(item);
  };
  const bool types_follow_alias =
      functions.items.size() == 1 && !functions.with_ordinality && needs_types(functions.items[0]);
  const bool is_single = functions.items.size() == 1 && (types_follow_alias || !needs_types(functions.items[0]));
  const bool unnests = !is_single && std::ranges::all_of(functions.items, is_unnest);
  out_ << (is_single ? "" : unnests ? "UNNEST(" : "ROWS FROM(");
  const auto index = static_cast<int>(&source - scope().query->sources.data());
  const FromNames::Item& names = scope().columns.of_source(index);
  int first_column = 1;
  for (const FunctionSource::Item& item : functions.items) {
    if (&item != functions.items.data()) out_ << ", ";
    // The grammar takes nothing here but what looks like a call.
    const bool needs_cast = !looks_like_call(*item.expr);
    out_ << (needs_cast ? "CAST(" : "");
    expression(unnests ? *item.expr->args.front() : *item.expr, Casts::shown);
    if (needs_cast) out_ << " AS " << type_name(catalog_, item.expr->type.oid, item.expr->type.typmod) << ")";
    if (!is_single && needs_types(item)) {
      out_ << " AS ";
      column_list(names, first_column, item.column_count, true);
    }
    first_column += item.column_count;
  }
  out_ << (is_single ? "" : ")") << (functions.with_ordinality ? " WITH ORDINALITY " : " ")
       << quote_identifier(scope().source_names[index]);
  column_list(names, 1, static_cast<int>(names.columns.size()), types_follow_alias);
}

void Printer::values(const ValuesSource& values) {
  for (const ExprList& row : values.rows) {
    out_ << (&row != values.rows.data() ? ", (" : "VALUES (");
    for (const ExprPtr& value : row) {
      if (&value != row.data()) out_ << ",";
      list_item(*value, Casts::hidden);
    }
    out_ << ")";
  }
}

void Printer::source(int index) {
  const Source& source = scope().query->sources[index];
  if (source.lateral) out_ << "LATERAL ";
  const auto* calls = std::get_if<FunctionSource>(&source.what);
  if (calls != nullptr && !is_table_form(catalog_, *calls)) return functions(source, *calls);
  const auto* relation = std::get_if<RelationSource>(&source.what);
  if (relation != nullptr) {
    out_ << (relation->only ? "ONLY " : "") << relation_name(catalog_.relation(relation->relation));
  } else if (calls != nullptr) {
    expression(*calls->items.front().expr, Casts::shown);
  } else if (const auto* subquery = std::get_if<SubquerySource>(&source.what)) {
    out_ << "(";
    query(*subquery->query);
    out_ << ")";
  } else if (const auto* rows = std::get_if<ValuesSource>(&source.what)) {
    out_ << "(";
    values(*rows);
    out_ << ")";
  } else {
    out_ << quote_identifier(natural_name(source));
  }
  const std::string& name = scope().source_names[index];
  const FromNames::Item& names = scope().columns.of_source(index);
  if (names.is_renamed || !source.alias.empty() || name != natural_name(source) ||
      std::holds_alternative<ValuesSource>(source.what)) {
    out_ << " " << quote_identifier(name);
  }
  if (names.is_renamed) column_list(names, 1, static_cast<int>(names.columns.size()), false);
  if (relation != nullptr && relation->sample) sample(*relation->sample);
}

}  // namespace pgwisp::deparse
