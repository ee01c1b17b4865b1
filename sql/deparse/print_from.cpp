#include <algorithm>
#include <set>
#include <utility>

#include "base/interrupts.h"
#include "base/sql_error.h"
#include "sql/deparse/names.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

/// By the negative of their numbers.
constexpr std::string_view system_column_names[] = {"", "ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"};

void collect_using_names(const FromItem& item, std::set<std::string_view>& names) {
  check_stack_depth();
  names.insert(item.using_columns.begin(), item.using_columns.end());
  for (const FromItem& side : item.sides) collect_using_names(side, names);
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
    const auto* call = functions->items.front().expr->as<Call>();
    return call != nullptr ? catalog_.routine(call->function).name : source.columns.front().name;
  }
  return std::holds_alternative<ValuesSource>(source.what) ? "*VALUES*" : "*SELECT*";
}

void Printer::enter(const Query& query) {
  scopes_.push_back({&query, {}});
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(scopes_,
                               [&](const Scope& one) { return std::ranges::count(one.source_names, name) != 0; });
  };
  for (const Source& source : query.sources) {
    const std::string wanted = source.alias.empty() ? natural_name(source) : source.alias;
    std::string name = wanted;
    for (int suffix = 1; is_taken(name); ++suffix) name = fmt::format("{}_{}", wanted, suffix);
    scopes_.back().source_names.push_back(std::move(name));
    make_columns_distinct(source);
  }
}

void Printer::make_columns_distinct(const Source& source) {
  std::vector<std::string> names;
  names.reserve(source.columns.size());
  for (int number = 1; number <= std::ssize(source.columns); ++number) names.emplace_back(column_name(source, number));
  std::set<std::string> taken(names.begin(), names.end());
  std::set<std::string> used;
  bool changed = false;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (source.columns[index].type.oid == oid::none || used.insert(names[index]).second) continue;
    const std::string wanted = names[index];
    for (int suffix = 1; !taken.insert(names[index]).second; ++suffix)
      names[index] = fmt::format("{}_{}", wanted, suffix);
    changed = true;
  }
  if (changed) renamed_columns_[&source] = std::move(names);
}

/// A table's column may have been renamed since the query was bound.
std::string_view Printer::column_name(const Source& source, int number) const {
  if (number <= 0) return system_column_names[-number];
  if (const auto renamed = renamed_columns_.find(&source); renamed != renamed_columns_.end())
    return renamed->second[number - 1];
  const auto* relation = std::get_if<RelationSource>(&source.what);
  if (relation == nullptr || number <= source.aliased_columns) return source.columns[number - 1].name;
  return catalog_.relation(relation->relation).column(number).name;
}

std::string_view Printer::column_name(const Column& column) const {
  if (!scopes_.empty()) return column_name(scope(column.levels_up).query->sources[column.source], column.number);
  const catalog::Relation* table = surroundings_.table;
  if (table == nullptr) throw SqlError(SqlState::invalid_parameter_value, "expression contains variables");
  if (column.number > table->column_count()) {
    throw SqlError(SqlState::invalid_parameter_value, "expression reads a column that \"{}\" lacks", table->name);
  }
  return column.number <= 0 ? system_column_names[-column.number] : table->column(column.number).name;
}

void Printer::from_clause(const Query& query) {
  for (const FromItem& item : query.from) {
    const bool is_first = &item == query.from.data();
    const std::size_t start = (is_first ? out_.clause(2) << " FROM " : out_ << ", ").size();
    from_item(item);
    if (!is_first) out_.wrap_item(start, true, false, style_.wrap_column);
  }
}

/// Columns are printed by the names of their sources, so a join's own alias is not needed.
void Printer::from_item(const FromItem& item) {
  check_stack_depth();
  if (item.source >= 0) return source(item.source);
  constexpr std::string_view words[] = {" JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "};
  const bool is_cross = item.kind == JoinKind::inner && !item.condition;
  const bool groups_right = style_.pretty && item.sides[1].source < 0;
  open();
  from_item(item.sides[0]);
  out_.clause(SqlText::half_step) << (is_cross ? " CROSS JOIN " : words[static_cast<int>(item.kind)]);
  out_ << (groups_right ? "(" : "");
  from_item(item.sides[1]);
  out_ << (groups_right ? ")" : "");
  if (!is_cross) join_condition(item);
  close();
}

/// False if a column has gained or lost a name that some USING has since the query was bound.
bool Printer::using_lists_hold() const {
  std::set<std::string_view> used;
  for (const FromItem& item : scope().query->from) collect_using_names(item, used);
  for (const Source& source : scope().query->sources) {
    const int known = static_cast<int>(source.columns.size());
    for (int number = 1; number <= known; ++number) {
      const std::string_view before = source.columns[number - 1].name;
      const std::string_view now = column_name(source, number);
      if (before != now && (used.contains(before) || used.contains(now))) return false;
    }
    const auto* relation = std::get_if<RelationSource>(&source.what);
    const auto was_added = [&](std::string_view name) {
      return catalog_.relation(relation->relation).find_column(name) > known;
    };
    if (relation != nullptr && std::ranges::any_of(used, was_added)) return false;
  }
  return true;
}

void Printer::join_condition(const FromItem& join) {
  if (!join.condition) {
    out_ << " ON TRUE";
  } else if (join.using_columns.empty() || !using_lists_hold()) {
    out_ << " ON ";
    parenthesized(*join.condition, !style_.pretty, Casts::hidden);
  } else {
    for (const std::string& name : join.using_columns) {
      out_ << (&name != join.using_columns.data() ? ", " : " USING (") << quote_identifier(name);
    }
    out_ << ")";
  }
}

void Printer::column_list(const Source& source, int first, int count, bool with_types) {
  const char* separator = "(";
  for (int number = first; number < first + count; ++number) {
    const ValueType& type = source.columns[number - 1].type;
    if (type.oid == oid::none) continue;
    out_ << std::exchange(separator, ", ") << quote_identifier(column_name(source, number));
    if (!with_types) continue;
    out_ << " " << type_name(catalog_, type.oid, type.typmod);
    if (type.collation != catalog_.type(type.oid).collation) collation(type.collation);
  }
  if (*separator == ',') out_ << ")";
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
           catalog_.routine(call->function).name == "unnest" && !needs_types(item);
  };
  const bool types_follow_alias =
      functions.items.size() == 1 && !functions.with_ordinality && needs_types(functions.items[0]);
  const bool is_single = functions.items.size() == 1 && (types_follow_alias || !needs_types(functions.items[0]));
  const bool unnests = !is_single && std::ranges::all_of(functions.items, is_unnest);
  out_ << (is_single ? "" : unnests ? "UNNEST(" : "ROWS FROM(");
  int first_column = 1;
  for (const FunctionSource::Item& item : functions.items) {
    if (&item != functions.items.data()) out_ << ", ";
    expression(unnests ? *item.expr->args.front() : *item.expr, Casts::shown);
    if (!is_single && needs_types(item)) {
      out_ << " AS ";
      column_list(source, first_column, item.column_count, true);
    }
    first_column += item.column_count;
  }
  out_ << (is_single ? "" : ")") << (functions.with_ordinality ? " WITH ORDINALITY " : " ")
       << quote_identifier(scope().source_names[&source - scope().query->sources.data()]);
  column_list(source, 1, static_cast<int>(source.columns.size()), types_follow_alias);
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
  if (const auto* calls = std::get_if<FunctionSource>(&source.what)) return functions(source, *calls);
  if (const auto* relation = std::get_if<RelationSource>(&source.what)) {
    out_ << object_name(catalog_, catalog_.relation(relation->relation));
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
  const bool lists_columns = source.aliased_columns > 0 || renamed_columns_.contains(&source);
  if (lists_columns || !source.alias.empty() || name != natural_name(source) ||
      std::holds_alternative<ValuesSource>(source.what)) {
    out_ << " " << quote_identifier(name);
  }
  if (lists_columns) column_list(source, 1, static_cast<int>(source.columns.size()), false);
}

}  // namespace pgwisp::deparse
