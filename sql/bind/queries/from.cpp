#include "sql/bind/queries/from.h"

#include <algorithm>

#include "catalog/bound/sample_method.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/json/json_forms.h"
#include "sql/bind/queries/common_tables.h"
#include "sql/bind/queries/query.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::binding {
namespace {

using syntax::Join;
using Names = std::vector<Visibility>;

/// Each join lists the columns of all the tables under it, so their number bounds its cost.
constexpr std::size_t max_join_columns = 32767;

/// An item with the names that it brings; the last has all its columns.
struct BoundItem {
  bound::FromItem item;
  Names names;

  const RangeVariable& whole() const { return *names.back().variable; }
};

void check_distinct_names(const Names& earlier, const Names& later) {
  for (const Visibility& second : later) {
    if (!second.by_name) continue;
    check_interrupts(static_cast<int>(earlier.size() / 16));
    for (const Visibility& first : earlier) {
      const RangeVariable& one = *first.variable;
      const RangeVariable& other = *second.variable;
      if (!first.by_name || one.name != other.name) continue;
      // Tables of one name in two schemas can be told apart.
      if (one.relation != oid::none && other.relation != oid::none && one.relation != other.relation) continue;
      throw SqlError(SqlState::duplicate_alias, "table name \"{}\" specified more than once", one.name);
    }
  }
}

void offer_to_lateral(Scope& scope, const Names& names, bool allowed) {
  for (Visibility entry : names) {
    entry.lateral_only = true;
    entry.lateral_allowed = allowed;
    scope.visible.push_back(entry);
  }
}

BoundItem bind_item(Scope& scope, const syntax::FromItem& item);

class JoinBinder {
 public:
  JoinBinder(Scope& scope, const Join& join) : scope_(scope), join_(join) {}

  BoundItem bind() {
    BoundItem left = bind_side(*join_.left, Join::right_outer);
    const std::size_t outside = scope_.visible.size();
    offer_to_lateral(scope_, left.names, join_.form == Join::inner || join_.form == Join::left_outer);
    BoundItem right = bind_side(*join_.right, Join::left_outer);
    scope_.visible.resize(outside);
    check_distinct_names(left.names, right.names);

    BoundItem result{{.kind = static_cast<bound::JoinKind>(join_.form), .alias = std::string(join_.alias.name)}};
    RangeVariable& joined = scope_.variables.emplace_back();
    merge_columns(left.whole(), right.whole(), result.item, joined);
    result.names = std::move(left.names);
    result.names.insert(result.names.end(), right.names.begin(), right.names.end());
    if (join_.condition != nullptr) {
      const Override visible(scope_.visible, result.names);
      result.item.condition = bind_condition(scope_, join_.condition, {"JOIN conditions"}, "JOIN/ON");
    }
    result.item.sides.push_back(std::move(left.item));
    result.item.sides.push_back(std::move(right.item));
    name_join(joined, result);
    return result;
  }

 private:
  BoundItem bind_side(const syntax::FromItem& side, Join::Form nulled_by) {
    const bool is_nullable = join_.form == nulled_by || join_.form == Join::full_outer;
    const Override barrier(scope_.recursion_barrier, is_nullable ? "an outer join" : scope_.recursion_barrier);
    return bind_item(scope_, side);
  }

  static const VisibleColumn& shared_column(const RangeVariable& side, std::string_view name, std::string_view which) {
    const auto count = std::ranges::count(side.columns, name, &VisibleColumn::name);
    if (count == 1) return *std::ranges::find(side.columns, name, &VisibleColumn::name);
    if (count > 1) {
      throw SqlError(SqlState::ambiguous_column, "common column name \"{}\" appears more than once in {} table", name,
                     which);
    }
    throw SqlError(SqlState::undefined_column, "column \"{}\" specified in USING clause does not exist in {} table",
                   name, which);
  }

  std::vector<std::string_view> shared_names(const RangeVariable& left, const RangeVariable& right) const {
    std::vector<std::string_view> names(join_.using_columns.begin(), join_.using_columns.end());
    if (!join_.natural) return names;
    for (const VisibleColumn& column : left.columns) {
      if (std::ranges::count(right.columns, column.name, &VisibleColumn::name) > 0) names.push_back(column.name);
    }
    return names;
  }

  ExprPtr merged_value(const ExprPtr& left, const ExprPtr& right) const {
    Binder& binder = scope_.binder;
    std::array sides{left, right};
    const ValueType type = unify(binder, sides, "JOIN/USING");
    if (join_.form == Join::full_outer)
      return make_expr(bound::Choice{.is_merged_column = true}, type, {sides[0], sides[1]});
    for (ExprPtr& side : sides) side = convert(binder, side, type, CastContext::implicit);
    const bool only_right_is_plain = sides[0] != left && sides[1] == right;
    return sides[join_.form == Join::right_outer || (join_.form == Join::inner && only_right_is_plain) ? 1 : 0];
  }

  void merge_columns(const RangeVariable& left, const RangeVariable& right, bound::FromItem& item,
                     RangeVariable& joined) {
    const std::vector<std::string_view> names = shared_names(left, right);
    ExprList equalities;
    for (const std::string_view name : names) {
      if (std::ranges::count(item.using_columns, name) > 0) {
        throw SqlError(SqlState::duplicate_column, "column name \"{}\" appears more than once in USING clause", name);
      }
      const VisibleColumn& of_left = shared_column(left, name, "left");
      const VisibleColumn& of_right = shared_column(right, name, "right");
      const ExprPtr first = column_value(scope_, of_left);
      const ExprPtr second = column_value(scope_, of_right);
      item.using_columns.emplace_back(name);
      joined.columns.push_back({.name = name, .computed = merged_value(first, second)});
      item.merged.push_back({joined.columns.back().computed, static_cast<int>(&of_left - left.columns.data()),
                             static_cast<int>(&of_right - right.columns.data())});
      equalities.push_back(apply_operator(scope_, {.name = "="}, first, second));
    }
    item.condition = make_logic(bound::Logic::conjunction, std::move(equalities));
    for (const RangeVariable* side : {&left, &right}) {
      for (const VisibleColumn& column : side->columns) {
        if (std::ranges::count(names, column.name) == 0) joined.columns.push_back(column);
      }
    }
    if (joined.columns.size() > max_join_columns) {
      throw SqlError(SqlState::program_limit_exceeded, "joins can have at most {} columns", max_join_columns);
    }
  }

  void name_join(RangeVariable& joined, BoundItem& result) {
    if (!join_.using_alias.empty()) {
      RangeVariable& shared = scope_.variables.emplace_back();
      shared.name = join_.using_alias;
      shared.columns.assign(joined.columns.begin(), joined.columns.begin() + std::ssize(result.item.using_columns));
      check_distinct_names(result.names, {{&shared}});
      result.names.push_back({&shared});
    }
    const syntax::Alias& alias = join_.alias;
    if (alias.columns.size() > joined.columns.size()) {
      throw SqlError(SqlState::invalid_column_reference,
                     "join expression \"{}\" has {} columns available but {} columns specified", alias.name,
                     joined.columns.size(), alias.columns.size());
    }
    joined.name = alias.name;
    result.item.using_alias = join_.using_alias;
    result.item.column_aliases.assign(alias.columns.begin(), alias.columns.end());
    for (std::size_t index = 0; index < alias.columns.size(); ++index)
      joined.columns[index].name = alias.columns[index];
    for (Visibility& entry : result.names) entry.by_columns = false;
    std::erase_if(result.names, [&](const Visibility& entry) { return !alias.name.empty() || !entry.by_name; });
    result.names.push_back({.variable = &joined, .by_name = !alias.name.empty()});
  }

  Scope& scope_;
  const Join& join_;
};

std::vector<bound::SourceColumn> columns_of(const catalog::Relation& relation) {
  std::vector<bound::SourceColumn> columns;
  columns.reserve(relation.columns.size());
  for (const catalog::Column& column : relation.columns) columns.push_back({column.name, column.type});
  return columns;
}

RangeVariable& add_named(Scope& scope, const syntax::FromTable& table) {
  if (RangeVariable* common = add_common_table(scope, table)) return *common;
  if (const std::optional<bound::TransitionSource> transition = find_transition_table(scope, table)) {
    bound::Source source{.what = *transition,
                         .columns = columns_of(scope.binder.catalog.relation(transition->relation))};
    return add_aliased_source(scope, std::move(source), table.alias, table.name.name);
  }
  const catalog::Relation& relation =
      scope.binder.catalog.open_relation(catalog_name(table.name), storage::LockMode::access_share);
  require_rows(relation, table.location);
  return add_relation(scope, relation, table.alias);
}

/// None for SYSTEM and BERNOULLI.
Oid sample_method_named(const Binder& binder, const syntax::QualifiedName& method) {
  if ((method.name == "system" || method.name == "bernoulli") &&
      (method.schema.empty() || method.schema == "pg_catalog"))
    return oid::none;
  for (const catalog::Routine* routine : binder.catalog.find_routines(catalog_name(method))) {
    if (routine->builtin != nullptr && routine->result == bound::sample_method_result) return routine->oid;
  }
  throw SqlError(SqlState::undefined_object, "tablesample method {} does not exist", dotted(method))
      .at(method.location);
}

bound::Sample bind_sample(Scope& scope, const syntax::FromTable::Sample& sample) {
  const syntax::QualifiedName& method = sample.method;
  const Oid function = sample_method_named(scope.binder, method);
  if (sample.arguments.size() != 1) {
    throw SqlError(SqlState::invalid_tablesample_argument, "tablesample method {} requires 1 argument, not {}",
                   dotted(method), sample.arguments.size())
        .at(method.location);
  }
  const Override lateral(scope.in_lateral, true);
  const auto argument = [&](const syntax::Expr* written, Oid type, std::string_view construct) {
    if (written == nullptr) return ExprPtr();
    return convert_for(scope.binder, bind_value(scope, *written, {"functions in FROM"}), type, construct);
  };
  if (function != oid::none) {
    const ExprPtr count = argument(sample.arguments[0], oid::int8, "TABLESAMPLE");
    if (sample.seed == nullptr) return {true, make_expr(bound::Call{function}, {bound::sample_method_result}, {count})};
    throw SqlError(SqlState::feature_not_supported, "tablesample method {} does not support REPEATABLE", dotted(method))
        .at(method.location);
  }
  return {method.name == "system", argument(sample.arguments[0], oid::float4, "TABLESAMPLE"),
          argument(sample.seed, oid::float8, "REPEATABLE")};
}

RangeVariable& add_table(Scope& scope, const syntax::FromTable& table) {
  RangeVariable& variable = add_named(scope, table);
  auto* source = std::get_if<bound::RelationSource>(&scope.query->sources[variable.source].what);
  if (source != nullptr) source->only = table.only;
  if (table.sample == nullptr) return variable;
  const catalog::Relation* relation = source != nullptr ? &scope.binder.catalog.relation(source->relation) : nullptr;
  if (relation == nullptr || relation->is_foreign() || (relation->store == 0 && !relation->is_partitioned())) {
    throw SqlError(SqlState::feature_not_supported,
                   "TABLESAMPLE clause can only be applied to tables and materialized views")
        .at(table.location);
  }
  source->sample = bind_sample(scope, *table.sample);
  return variable;
}

RangeVariable& add_subquery(Scope& scope, const syntax::FromSubquery& subquery) {
  const Override clause(scope.clause, Clause{"FROM clause of their own query level"});
  const Override lateral(scope.in_lateral, subquery.lateral);
  const bound::QueryPtr query = bind_nested_query(scope, *subquery.query);
  if (subquery.needs_one_column && query->targets.size() != 1)
    throw SqlError(SqlState::syntax_error, "subquery must return only one column").at(subquery.location);
  RangeVariable& variable = add_aliased_source(
      scope, {.what = bound::SubquerySource{query}, .columns = output_columns(*query), .lateral = subquery.lateral},
      subquery.alias, subquery.alias.name);
  // No name reaches it, but it is printed with one.
  if (subquery.alias.name.empty()) scope.query->sources[variable.source].alias = "unnamed_subquery";
  return variable;
}

BoundItem bind_item(Scope& scope, const syntax::FromItem& item) {
  check_stack_depth();
  check_interrupts();
  if (const auto* join = item.as<Join>()) return JoinBinder(scope, *join).bind();
  const RangeVariable& variable =
      item.is<syntax::FromTable>()       ? add_table(scope, *item.as<syntax::FromTable>())
      : item.is<syntax::FromSubquery>()  ? add_subquery(scope, *item.as<syntax::FromSubquery>())
      : item.is<syntax::FromXmlTable>()  ? add_xml_table(scope, *item.as<syntax::FromXmlTable>())
      : item.is<syntax::FromJsonTable>() ? add_json_table(scope, *item.as<syntax::FromJsonTable>())
                                         : add_function(scope, *item.as<syntax::FromFunction>());
  return {{.source = variable.source}, {{.variable = &variable, .by_name = !variable.name.empty()}}};
}

}  // namespace

void bind_from(Scope& scope, syntax::FromList items) {
  for (const syntax::FromItem* item : items) {
    BoundItem bound_item = bind_item(scope, *item);
    check_distinct_names(scope.visible, bound_item.names);
    offer_to_lateral(scope, bound_item.names, true);
    scope.query->from.push_back(std::move(bound_item.item));
  }
  for (Visibility& entry : scope.visible) entry.lateral_only = false;
}

RangeVariable& add_aliased_source(Scope& scope, bound::Source source, const syntax::Alias& alias,
                                  std::string_view name) {
  std::size_t renamed = 0;
  for (bound::SourceColumn& column : source.columns) {
    if (column.type.oid != oid::none && renamed < alias.columns.size()) column.name = alias.columns[renamed++];
  }
  if (renamed < alias.columns.size()) {
    throw SqlError(SqlState::invalid_column_reference, "table \"{}\" has {} columns available but {} columns specified",
                   alias.name, renamed, alias.columns.size());
  }
  source.alias = alias.name;
  source.aliased_columns = static_cast<int>(renamed);
  return scope.add_source(std::move(source), alias.name.empty() ? name : alias.name);
}

RangeVariable& add_relation(Scope& scope, const catalog::Relation& relation, const syntax::Alias& alias) {
  bound::Source source{.what = bound::RelationSource{relation.oid}};
  source.columns = columns_of(relation);
  RangeVariable& variable = add_aliased_source(scope, std::move(source), alias, relation.name);
  if (alias.name.empty()) variable.relation = relation.oid;
  if (relation.row_type != oid::none) variable.row_type = relation.row_type;
  variable.has_system_columns = relation.kind != catalog::RelationKind::view;
  return variable;
}

std::optional<bound::TransitionSource> find_transition_table(const Scope& scope, const syntax::FromTable& table) {
  const Variables* variables = scope.binder.options.variables;
  if (variables == nullptr || !table.name.schema.empty()) return std::nullopt;
  return variables->find_transition_table(table.name.name);
}

void require_rows(const catalog::Relation& relation, int location) {
  const bool is_index = relation.is_index();
  if (!is_index && relation.kind != catalog::RelationKind::composite_type) return;
  throw SqlError(SqlState::wrong_object_type, "\"{}\" is {}", relation.name, is_index ? "an index" : "a composite type")
      .at(location);
}

}  // namespace pgwisp::binding
