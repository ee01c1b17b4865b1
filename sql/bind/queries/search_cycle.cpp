#include "sql/bind/queries/search_cycle.h"

#include <algorithm>

#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/queries/query.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

constexpr ValueType path_type{oid::record_array};

std::size_t index_of(const CommonTableState& state, std::string_view name) {
  return std::ranges::find(state.columns, name, &bound::SourceColumn::name) - state.columns.begin();
}

void check_listed_columns(const CommonTableState& state, syntax::Names names, std::string_view clause, int location) {
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (index_of(state, *name) == state.columns.size()) {
      throw SqlError(SqlState::syntax_error, "{} column \"{}\" not in WITH query column list", clause, *name)
          .at(location);
    }
    if (std::find(names.begin(), name, *name) != name) {
      throw SqlError(SqlState::duplicate_column, "{} column \"{}\" specified more than once", clause, *name)
          .at(location);
    }
  }
}

void add_column(CommonTableState& state, std::string_view name, ValueType type, std::string_view role, int location) {
  if (index_of(state, name) != state.columns.size()) {
    throw SqlError(SqlState::syntax_error, "{} column name \"{}\" already used in WITH query column list", role, name)
        .at(location);
  }
  state.columns.push_back({std::string(name), type});
  ++state.added_columns;
}

class ColumnWriter {
 public:
  ColumnWriter(Scope& scope, const CommonTableState& state, bound::Query& query)
      : scope_(scope), state_(state), query_(query), operation_(*query.set_operation) {
    const bound::Query& left = *std::get<bound::SubquerySource>(query.sources[0].what).query;
    term_ = std::make_shared<bound::Query>(*std::get<bound::SubquerySource>(query.sources[1].what).query);
    if (left.set_operation || term_->set_operation) {
      throw SqlError(left.set_operation ? SqlState::feature_not_supported : SqlState::syntax_error,
                     "with a SEARCH or CYCLE clause, the {} side of the UNION must be a SELECT",
                     left.set_operation ? "left" : "right");
    }
    const auto reference = std::ranges::find_if(term_->sources, [](const bound::Source& source) {
      const auto* table = std::get_if<bound::CommonTableSource>(&source.what);
      return table != nullptr && table->is_recursive && table->levels_up == 2;
    });
    if (reference == term_->sources.end()) {
      throw SqlError(SqlState::feature_not_supported,
                     "with a SEARCH or CYCLE clause, the recursive reference to WITH query \"{}\" must be at the top "
                     "level of its right-hand SELECT",
                     state.syntax->name);
    }
    reference_ = static_cast<int>(reference - term_->sources.begin());
  }

  void write_search(const syntax::CommonTable::Search& search) {
    const ExprPtr earlier = carry(search.sequence_column);
    if (!search.breadth_first) {
      add_path(search.columns, earlier);
      return;
    }
    const ExprPtr depth = make_expr(bound::FieldSelect{1}, int8_type, {earlier});
    add(row_of(search.columns, operation_.left_columns, integer_constant(0, int8_type)),
        row_of(search.columns, operation_.right_columns,
               apply_operator(scope_, {.schema = "pg_catalog", .name = "+"}, depth, integer_constant(1, int8_type))));
  }

  void write_cycle(const syntax::CommonTable::Cycle& cycle) {
    const ExprPtr path = carry(cycle.path_column);
    const ExprPtr repeats = compare_with_array(scope_, {.schema = "pg_catalog", .name = "="}, false,
                                               row_of(cycle.columns, operation_.right_columns), path);
    const ValueType mark_type = state_.columns[index_of(state_, cycle.mark_column)].type;
    add(state_.cycle_default, make_expr(bound::Case{}, mark_type, {repeats, state_.cycle_mark, state_.cycle_default}));
    add_path(cycle.columns, path);
    const ExprPtr goes_on = apply_operator(scope_, {.name = "<>"}, previous(cycle.mark_column), state_.cycle_mark);
    term_->where = make_logic(bound::Logic::conjunction, {term_->where, goes_on});
  }

  void finish() { query_.sources[1] = {.what = bound::SubquerySource{term_}, .columns = output_columns(*term_)}; }

 private:
  /// A column of the row that the recursive term starts from.
  ExprPtr previous(std::string_view name) const {
    const std::size_t index = index_of(state_, name);
    return make_expr(bound::Column{0, reference_, static_cast<int>(index) + 1}, state_.columns[index].type);
  }

  /// The same, passed out of the recursive term.
  ExprPtr carry(std::string_view name) {
    term_->targets.push_back({std::string(name), previous(name)});
    return make_expr(bound::Column{0, 1, static_cast<int>(term_->targets.size())}, term_->targets.back().expr->type);
  }

  ExprPtr row_of(syntax::Names names, const ExprList& columns, const ExprPtr& depth = nullptr) const {
    bound::RowConstructor row;
    ExprList fields;
    if (depth != nullptr) {
      row.names.emplace_back("*DEPTH*");
      fields.push_back(depth);
    }
    for (const std::string_view name : names) {
      row.names.emplace_back(name);
      fields.push_back(columns[index_of(state_, name)]);
    }
    return make_expr(std::move(row), record_type, std::move(fields));
  }

  void add_path(syntax::Names names, const ExprPtr& earlier) {
    const auto step = [&](const ExprList& columns) {
      return make_expr(bound::ArrayConstructor{}, path_type, {row_of(names, columns)});
    };
    add(step(operation_.left_columns), call_builtin(scope_, "array_cat", {earlier, step(operation_.right_columns)}));
  }

  void add(ExprPtr first, ExprPtr next) {
    operation_.left_columns.push_back(std::move(first));
    operation_.right_columns.push_back(std::move(next));
    const bound::SourceColumn& column = state_.columns[query_.targets.size()];
    const int number = static_cast<int>(query_.targets.size()) + 1;
    query_.targets.push_back({column.name, make_expr(bound::Column{0, 0, number}, column.type)});
  }

  Scope& scope_;
  const CommonTableState& state_;
  bound::Query& query_;
  bound::SetOperation& operation_;
  std::shared_ptr<bound::Query> term_;
  int reference_ = 0;
};

}  // namespace

void add_search_and_cycle_columns(Scope& owner, CommonTableState& state) {
  const auto* search = state.syntax->search;
  const auto* cycle = state.syntax->cycle;
  if (search != nullptr) check_listed_columns(state, search->columns, "search", search->location);
  if (cycle != nullptr) check_listed_columns(state, cycle->columns, "cycle", cycle->location);
  if (search != nullptr) {
    add_column(state, search->sequence_column, search->breadth_first ? record_type : path_type, "search sequence",
               search->location);
  }
  if (cycle == nullptr) return;
  const Clause clause{"CYCLE"};
  std::array marks{bind_value(owner, *cycle->mark_value, clause), bind_value(owner, *cycle->mark_default, clause)};
  const ValueType type = unify(owner.binder, marks, clause.name);
  require_groupable(owner.binder, marks[0]);
  state.cycle_mark = marks[0];
  state.cycle_default = marks[1];
  add_column(state, cycle->mark_column, type, "cycle mark", cycle->location);
  add_column(state, cycle->path_column, path_type, "cycle path", cycle->location);
}

std::shared_ptr<const bound::CommonTable::Tracking> write_search_and_cycle(Scope& owner, const CommonTableState& state,
                                                                           bound::Query& query) {
  if (state.added_columns == 0) return nullptr;
  auto written = std::make_shared<bound::CommonTable::Tracking>();
  written->query = std::make_shared<bound::Query>(query);
  ColumnWriter writer(owner, state, query);
  if (const auto* search = state.syntax->search) {
    writer.write_search(*search);
    written->search_columns.assign(search->columns.begin(), search->columns.end());
    written->breadth_first = search->breadth_first;
    written->sequence_column = search->sequence_column;
  }
  if (const auto* cycle = state.syntax->cycle) {
    writer.write_cycle(*cycle);
    written->cycle_columns.assign(cycle->columns.begin(), cycle->columns.end());
    written->mark_column = cycle->mark_column;
    written->mark_value = state.cycle_mark;
    written->mark_default = state.cycle_default;
    written->path_column = cycle->path_column;
  }
  writer.finish();
  return written;
}

}  // namespace pgwisp::binding
