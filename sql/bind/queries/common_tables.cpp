#include "sql/bind/queries/common_tables.h"

#include "sql/bind/queries/from.h"
#include "sql/bind/queries/query.h"
#include "sql/bind/queries/search_cycle.h"
#include "sql/bind/writes/changes.h"
#include "sql/context/statement_context.h"

namespace pgwisp::binding {
namespace {

SqlError unimplemented(std::string_view message, int location) {
  return SqlError(SqlState::feature_not_supported, "{}", message).at(location);
}

void name_columns(CommonTableState& state, const bound::Query& query) {
  const syntax::CommonTable& written = *state.syntax;
  state.columns = output_columns(query);
  if (written.column_aliases.size() > state.columns.size()) {
    throw SqlError(SqlState::invalid_column_reference,
                   "WITH query \"{}\" has {} columns available but {} columns specified", written.name,
                   state.columns.size(), written.column_aliases.size())
        .at(written.location);
  }
  for (std::size_t index = 0; index < written.column_aliases.size(); ++index) {
    state.columns[index].name = written.column_aliases[index];
  }
}

void check_recursive_query(Binder& binder, const CommonTableState& state, const bound::Query& query) {
  const syntax::Select& select = *state.syntax->query->as<syntax::Select>();
  if (!select.order_by.empty()) {
    throw unimplemented("ORDER BY in a recursive query is not implemented", start_of(*select.order_by[0].expr));
  }
  if (select.offset != nullptr)
    throw unimplemented("OFFSET in a recursive query is not implemented", select.offset->location);
  if (select.limit != nullptr)
    throw unimplemented("LIMIT in a recursive query is not implemented", select.limit->location);
  for (std::size_t index = 0; index < query.targets.size(); ++index) {
    const ValueType first = state.columns[index].type;
    const Expr& overall = *query.targets[index].expr;
    if (first.oid != overall.type.oid || first.typmod != overall.type.typmod) {
      throw SqlError(SqlState::datatype_mismatch,
                     "recursive query \"{}\" column {} has type {} in non-recursive term but type {} overall",
                     state.syntax->name, index + 1, binder.context.type_name(first.oid, first.typmod),
                     binder.context.type_name(overall.type.oid, overall.type.typmod))
          .hint("Cast the output of the non-recursive term to the correct type.")
          .at(overall.location);
    }
    if (first.collation != overall.type.collation) {
      throw SqlError(SqlState::collation_mismatch,
                     "recursive query \"{}\" column {} has another collation in its non-recursive term than overall",
                     state.syntax->name, index + 1)
          .at(overall.location);
    }
  }
}

void bind_entry(Scope& owner, std::size_t index) {
  CommonTableState& state = owner.common_tables[index];
  const syntax::CommonTable& written = *state.syntax;
  state.stage = CommonTableState::first_term;
  const std::shared_ptr<bound::Query> query = bind_nested_query(owner, *written.query, {.defines = &state});
  if (query->command != bound::Command::select && owner.parent != nullptr && !owner.parent->surrounds_action) {
    throw unimplemented("WITH clause containing a data-modifying statement must be at the top level", written.location);
  }
  bound::CommonTable& table = owner.query->common_tables[index];
  table.is_recursive = state.self_references > 0;
  if (table.is_recursive) {
    check_recursive_query(owner.binder, state, *query);
    table.tracking = write_search_and_cycle(owner, state, *query);
  } else if (written.search != nullptr || written.cycle != nullptr) {
    throw SqlError(SqlState::syntax_error, "WITH query is not recursive").at(written.location);
  } else {
    name_columns(state, *query);
  }
  table.name = written.name;
  table.column_aliases.assign(written.column_aliases.begin(), written.column_aliases.end());
  table.materialization = static_cast<bound::CommonTable::Materialization>(written.materialization);
  table.query = query;
  state.stage = CommonTableState::done;
}

/// Checks a reference to an entry that is still being bound, which belongs to the query `levels_up` outside.
void check_self_reference(Scope& scope, int levels_up, CommonTableState& state, int location) {
  const syntax::CommonTable& written = *state.syntax;
  if (scope.outer(levels_up - 1).defines != &state) {
    throw unimplemented("mutual recursion between WITH items is not implemented", written.location);
  }
  const auto malformed = [&](std::string_view how) {
    return SqlError(SqlState::invalid_recursion, "recursive query \"{}\" {}", written.name, how).at(written.location);
  };
  const auto misplaced = [&](std::string_view where) {
    return SqlError(SqlState::invalid_recursion, "recursive reference to query \"{}\" must not appear {}", written.name,
                    where)
        .at(location);
  };
  const auto* select = written.query->as<syntax::Select>();
  if (select == nullptr) throw malformed("must not contain data-modifying statements");
  if (select->left == nullptr || select->operation != syntax::Select::set_union) {
    throw malformed("does not have the form non-recursive-term UNION [ALL] recursive-term");
  }
  if (state.stage == CommonTableState::first_term) throw misplaced("within its non-recursive term");
  for (int level = 0; level < levels_up; ++level) {
    const std::string_view barrier = scope.outer(level).recursion_barrier;
    if (!barrier.empty()) throw misplaced("within " + std::string(barrier));
  }
  if (++state.self_references > 1) throw misplaced("more than once");
}

RangeVariable& add_reference(Scope& scope, int levels_up, std::size_t index, const syntax::FromTable& table) {
  Scope& owner = scope.outer(levels_up);
  CommonTableState& state = owner.common_tables[index];
  if (state.stage == CommonTableState::waiting) bind_entry(owner, index);
  const bool is_recursive = state.stage != CommonTableState::done;
  if (is_recursive) {
    check_self_reference(scope, levels_up, state, table.location);
  } else if (!owner.query->common_tables[index].query->returns_rows()) {
    throw SqlError(SqlState::feature_not_supported, "WITH query \"{}\" does not have a RETURNING clause",
                   table.name.name)
        .at(table.location);
  }
  RangeVariable& variable = add_aliased_source(
      scope,
      {.what = bound::CommonTableSource{levels_up, static_cast<int>(index), is_recursive}, .columns = state.columns},
      table.alias, table.name.name);
  for (int added = 1; levels_up > 0 && added <= state.added_columns; ++added) {
    variable.columns[variable.columns.size() - added].in_star = false;
  }
  return variable;
}

}  // namespace

void bind_with(Scope& scope, const syntax::Query& query) {
  if (query.with_recursive && query.is<syntax::Merge>()) {
    throw SqlError(SqlState::syntax_error, "WITH RECURSIVE is not supported for MERGE statement");
  }
  scope.with_recursive = query.with_recursive;
  scope.common_tables.reserve(query.with.size());
  for (const syntax::CommonTable& written : query.with) {
    if (written.query->is<syntax::Merge>() && !changes::nested_merge.apply()) {
      throw unimplemented("MERGE not supported in WITH query", written.location)
          .hint("{}", changes::nested_merge.hint());
    }
    if (!scope.common_table_names.emplace(written.name, scope.common_tables.size()).second) {
      throw SqlError(SqlState::duplicate_alias, "WITH query name \"{}\" specified more than once", written.name)
          .at(written.location);
    }
    scope.common_tables.push_back({&written});
  }
  scope.query->common_tables.resize(query.with.size());
  for (std::size_t index = 0; index < query.with.size(); ++index) {
    if (scope.common_tables[index].stage == CommonTableState::waiting) bind_entry(scope, index);
  }
}

RangeVariable* add_common_table(Scope& scope, const syntax::FromTable& table) {
  if (!table.name.schema.empty()) return nullptr;
  for (const Scope* owner = &scope; owner != nullptr; owner = owner->outer_with) {
    const auto found = owner->common_table_names.find(table.name.name);
    if (found == owner->common_table_names.end()) continue;
    if (!owner->with_recursive && owner->common_tables[found->second].stage != CommonTableState::done) continue;
    return &add_reference(scope, scope.depth - owner->depth, found->second, table);
  }
  return nullptr;
}

void start_recursive_term(Scope& scope, const bound::Query& first_term) {
  if (!scope.parent->with_recursive) return;
  CommonTableState& state = *scope.defines;
  name_columns(state, first_term);
  for (bound::SourceColumn& column : state.columns) {
    if (column.type.oid != oid::unknown) continue;
    column.type = {oid::text, -1, column.type.collation != oid::none ? column.type.collation : oid::default_collation};
  }
  add_search_and_cycle_columns(*scope.parent, state);
  state.stage = CommonTableState::recursive_term;
}

}  // namespace pgwisp::binding
