#include "sql/syntax/read_clauses.h"
#include "sql/syntax/read_json.h"
#include "sql/syntax/syntax_json.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::syntax {
namespace {

const FromItem* read_from_item(Node node, Reader& reader);

Alias read_alias(pg::Alias& node, Reader& reader) {
  return {reader.text(take(node.aliasname)), reader.names(take(node.colnames))};
}

FromTable* read_table(pg::RangeVar& node, Reader& reader) {
  auto* table = reader.make<FromTable>(node.location);
  table->alias = reader.read(take(node.alias), read_alias);
  table->name = read_relation_name(node, reader);
  table->only = table->name.only;
  return table;
}

const FromItem* read_sampled_table(pg::RangeTableSample& node, Reader& reader) {
  FromTable* sampled = reader.read(take(node.relation), read_table);
  sampled->sample = reader.arena().make<FromTable::Sample>(
      FromTable::Sample{reader.qualified_name(take(node.method), node.location), reader.expressions(take(node.args)),
                        reader.expression(take(node.repeatable))});
  return sampled;
}

const FromItem* read_join(pg::JoinExpr& node, Reader& reader) {
  auto* join = reader.make<Join>();
  join->alias = reader.read(take(node.alias), read_alias);
  join->form =
      enumerator<Join::Form>(take(node.jointype), {pg::JOIN_INNER, pg::JOIN_LEFT, pg::JOIN_RIGHT, pg::JOIN_FULL});
  join->natural = take(node.isNatural);
  join->left = read_from_item(take(node.larg), reader);
  join->right = read_from_item(take(node.rarg), reader);
  join->condition = reader.expression(take(node.quals));
  join->using_columns = reader.names(take(node.usingClause));
  join->using_alias = reader.read(take(node.join_using_alias), read_alias).name;
  return join;
}

ColumnDeclaration read_declaration(pg::ColumnDef& node, Reader& reader) {
  ignore(node.is_local);
  return {reader.text(take(node.colname)), reader.type_name(take(node.typeName)),
          reader.collation(take(node.collClause)), node.location};
}

const FromItem* read_from_function(pg::RangeFunction& node, Reader& reader) {
  auto* function = reader.make<FromFunction>();
  function->alias = reader.read(take(node.alias), read_alias);
  function->items = reader.list(take(node.functions), [&](Node pair) {
    return FromFunction::Item{reader.expression(pair.at(0)), reader.list(pair.at(1), read_declaration)};
  });
  function->columns = reader.list(take(node.coldeflist), read_declaration);
  function->lateral = take(node.lateral);
  function->with_ordinality = take(node.ordinality);
  function->rows_from = take(node.is_rowsfrom);
  return function;
}

const FromItem* read_from_xml_table(pg::RangeTableFunc& node, Reader& reader) {
  FromXmlTable* table = read_xml_table(node, reader);
  table->alias = reader.read(take(node.alias), read_alias);
  return table;
}

const FromItem* read_from_json_table(pg::JsonTable& node, Reader& reader) {
  FromJsonTable* table = read_json_table(node, reader);
  table->alias = reader.read(take(node.alias), read_alias);
  return table;
}

/// The place of the first expression or name in a query, or -1.
int first_location(const Select* select) {
  while (select->with.empty() && select->left != nullptr) select = select->left;
  if (!select->with.empty()) return select->with[0].location;
  if (!select->values.empty()) return start_of(*select->values[0][0]);
  if (!select->targets.empty() && select->targets[0].location >= 0) return select->targets[0].location;
  return select->from.empty() ? -1 : select->from[0]->location;
}

const FromItem* read_from_subquery(pg::RangeSubselect& node, Reader& reader) {
  auto* subquery = reader.make<FromSubquery>();
  subquery->alias = reader.read(take(node.alias), read_alias);
  subquery->query = reader.query(take(node.subquery));
  subquery->lateral = take(node.lateral);
  if (subquery->alias.name.empty() && !reader.has(Addition::unnamed_subquery)) {
    const auto* select = subquery->query->as<Select>();
    throw missing_alias(reader.source(), first_location(select), !select->values.empty());
  }
  return subquery;
}

const FromItem* read_from_item(Node node, Reader& reader) {
  check_stack_depth();
  if (node.is<pg::RangeVar>()) return reader.read(node, read_table);
  if (node.is<pg::JoinExpr>()) return reader.read(node, read_join);
  if (node.is<pg::RangeFunction>()) return reader.read(node, read_from_function);
  if (node.is<pg::RangeTableSample>()) return reader.read(node, read_sampled_table);
  if (node.is<pg::RangeTableFunc>()) return reader.read(node, read_from_xml_table);
  if (node.is<pg::JsonTable>()) return reader.read(node, read_from_json_table);
  return reader.read(node, read_from_subquery);
}

FromList read_from_list(Node nodes, Reader& reader) {
  return reader.list(nodes, [&](Node node) { return read_from_item(node, reader); });
}

const CommonTable::Search* read_search(pg::CTESearchClause& node, Reader& reader) {
  return reader.arena().make<CommonTable::Search>(
      CommonTable::Search{reader.names(take(node.search_col_list)), take(node.search_breadth_first),
                          reader.text(take(node.search_seq_column)), node.location});
}

const CommonTable::Cycle* read_cycle(pg::CTECycleClause& node, Reader& reader) {
  return reader.arena().make<CommonTable::Cycle>(CommonTable::Cycle{
      reader.names(take(node.cycle_col_list)), reader.text(take(node.cycle_mark_column)),
      reader.expression(take(node.cycle_mark_value)), reader.expression(take(node.cycle_mark_default)),
      reader.text(take(node.cycle_path_column)), node.location});
}

CommonTable read_common_table(pg::CommonTableExpr& node, Reader& reader) {
  return {
      .name = reader.text(take(node.ctename)),
      .column_aliases = reader.names(take(node.aliascolnames)),
      .materialization = enumerator<CommonTable::Materialization>(
          take(node.ctematerialized), {pg::CTEMaterializeDefault, pg::CTEMaterializeAlways, pg::CTEMaterializeNever}),
      .query = reader.query(take(node.ctequery)),
      .search = reader.read(take(node.search_clause), read_search),
      .cycle = reader.read(take(node.cycle_clause), read_cycle),
      .location = node.location};
}

template <class Made, class Fields>
Made* start_query(Fields& node, Reader& reader) {
  Made* query = reader.make<Made>();
  reader.read(take(node.withClause), [&](pg::WithClause& with) {
    query->with = reader.list(take(with.ctes), read_common_table);
    query->with_recursive = take(with.recursive);
  });
  return query;
}

Target read_target(pg::ResTarget& node, Reader& reader) {
  return {reader.text(take(node.name)), reader.expression(take(node.val)), node.location};
}

LockingClause read_locking(pg::LockingClause& node, Reader& reader) {
  return {.tables = reader.list(take(node.lockedRels),
                                [&](Node name) -> QualifiedName { return reader.relation_name(name); }),
          .strength = enumerator<LockingClause::Strength>(
              take(node.strength), {pg::LCS_FORKEYSHARE, pg::LCS_FORSHARE, pg::LCS_FORNOKEYUPDATE, pg::LCS_FORUPDATE}),
          .wait = enumerator<LockingClause::Wait>(take(node.waitPolicy),
                                                  {pg::LockWaitBlock, pg::LockWaitSkip, pg::LockWaitError})};
}

void read_select_body(pg::SelectStmt& node, Select& select, Reader& reader) {
  if (const Node distinct = take(node.distinctClause)) {
    select.distinct = !distinct.at(0);
    if (!select.distinct) select.distinct_on = reader.expressions(distinct);
  }
  select.targets = reader.list(take(node.targetList), read_target);
  select.from = read_from_list(take(node.fromClause), reader);
  select.where = reader.expression(take(node.whereClause));
  select.group_by = reader.expressions(take(node.groupClause));
  select.group_distinct = take(node.groupDistinct);
  select.having = reader.expression(take(node.havingClause));
  select.windows = reader.list(take(node.windowClause), read_window);
}

/// `AllowsInto` says that the caller has dealt with the INTO of the leftmost branch.
template <bool AllowsInto>
const Select* read_select(pg::SelectStmt& node, Reader& reader) {
  check_stack_depth();
  auto* select = start_query<Select>(node, reader);
  if (const auto* into = take(node.intoClause).peek<pg::IntoClause>(); into != nullptr && !AllowsInto)
    throw SqlError(SqlState::syntax_error, "SELECT ... INTO is not allowed here").at(into->rel->location);
  if (const Node left = take(node.larg)) {
    select->operation =
        enumerator<Select::Operation>(take(node.op), {pg::SETOP_UNION, pg::SETOP_INTERSECT, pg::SETOP_EXCEPT});
    select->all = take(node.all);
    select->left = reader.read(left, read_select<AllowsInto>);
    select->right = reader.read(take(node.rarg), read_select<false>);
  } else if (const Node values = take(node.valuesLists)) {
    select->values = reader.list(values, [&](Node row) { return reader.expressions(row); });
  } else {
    read_select_body(node, *select, reader);
  }
  select->order_by = reader.list(take(node.sortClause), read_sort_item);
  select->offset = reader.expression(take(node.limitOffset));
  select->limit = reader.expression(take(node.limitCount));
  select->with_ties = take(node.limitOption) == pg::LIMIT_OPTION_WITH_TIES;
  select->locking = reader.list(take(node.lockingClause), read_locking);
  return select;
}

ColumnTarget read_column_target(pg::ResTarget& node, Reader& reader) {
  return {reader.text(take(node.name)), read_selectors(take(node.indirection), reader), node.location};
}

/// The grammar repeats the value of `(a, b) = value` for each column.
List<Assignment> read_assignments(Node nodes, Reader& reader) {
  const std::span<ColumnTarget> columns = reader.arena().make_array<ColumnTarget>(nodes.size());
  const std::span<Assignment> all = reader.arena().make_array<Assignment>(nodes.size());
  std::size_t count = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    check_interrupts();
    const Node value = reader.read(nodes.at(column), [&](pg::ResTarget& target) {
      columns[column] = read_column_target(target, reader);
      return take(target.val);
    });
    if (!value.is<pg::MultiAssignRef>()) {
      all[count++] = {columns.subspan(column, 1), false, reader.expression(value)};
    } else if (value.peek<pg::MultiAssignRef>()->colno == 1) {
      all[count++] = reader.read(value, [&](pg::MultiAssignRef& first) {
        ignore(first.colno);
        return Assignment{columns.subspan(column, take(first.ncolumns)), true, reader.expression(take(first.source))};
      });
    }
  }
  return all.first(count);
}

template <class Made, class Fields>
Made* start_write(Fields& node, Reader& reader) {
  Made* write = start_query<Made>(node, reader);
  write->table = reader.read(take(node.relation), read_table);
  reader.read(take(node.returningClause), [&](pg::ReturningClause& returning) {
    if (Made::tag == QueryKind::merge) reader.require(Addition::merge_returning, write->table->location);
    if (returning.options != nullptr) reader.require(Addition::returning_aliases, write->table->location);
    write->row_aliases = reader.list(take(returning.options), [&](pg::ReturningOption& alias) {
      return Write::RowAlias{take(alias.option) == pg::RETURNING_OPTION_NEW, reader.text(take(alias.value)),
                             alias.location};
    });
    write->returning = reader.list(take(returning.exprs), read_target);
  });
  return write;
}

void read_where(Node where, Write& write, Reader& reader) {
  if (where.is<pg::CurrentOfExpr>()) {
    write.cursor =
        reader.read(where, [&](pg::CurrentOfExpr& current) { return reader.text(take(current.cursor_name)); });
  } else {
    write.where = reader.expression(where);
  }
}

Overriding overriding_of(pg::OverridingKind kind) {
  return enumerator<Overriding>(kind, {pg::OVERRIDING_NOT_SET, pg::OVERRIDING_USER_VALUE, pg::OVERRIDING_SYSTEM_VALUE});
}

OnConflict::Key read_conflict_key(pg::IndexElem& node, int location, Reader& reader) {
  const Expr* expr = reader.expression(take(node.expr));
  if (expr == nullptr) {
    auto* column = reader.make<ColumnRef>(location);
    column->names = {reader.arena().make<std::string_view>(reader.text(take(node.name))), 1};
    expr = column;
  }
  ignore(node.opclassopts);  // as PostgreSQL does when it picks an index
  return {.expr = expr,
          .collation = reader.qualified_name(take(node.collation), location),
          .operator_class = reader.qualified_name(take(node.opclass), location),
          .has_direction = take(node.ordering) != pg::SORTBY_DEFAULT,
          .has_nulls_order = take(node.nulls_ordering) != pg::SORTBY_NULLS_DEFAULT};
}

const OnConflict* read_on_conflict(pg::OnConflictClause& node, Reader& reader) {
  auto* clause = reader.make<OnConflict>(node.location);
  reader.read(take(node.infer), [&](pg::InferClause& target) {
    clause->target_location = target.location;
    clause->keys = reader.list(take(target.indexElems),
                               [&](pg::IndexElem& key) { return read_conflict_key(key, target.location, reader); });
    clause->index_predicate = reader.expression(take(target.whereClause));
    clause->constraint = reader.text(take(target.conname));
  });
  clause->updates = take(node.action) == pg::ONCONFLICT_UPDATE;
  clause->assignments = read_assignments(take(node.targetList), reader);
  clause->where = reader.expression(take(node.whereClause));
  return clause;
}

const Query* read_insert(pg::InsertStmt& node, Reader& reader) {
  auto* insert = start_write<Insert>(node, reader);
  insert->columns = reader.list(take(node.cols), read_column_target);
  insert->rows = reader.read(take(node.selectStmt), read_select<false>);
  insert->overriding = overriding_of(take(node.override));
  insert->on_conflict = reader.read(take(node.onConflictClause), read_on_conflict);
  return insert;
}

const Query* read_update(pg::UpdateStmt& node, Reader& reader) {
  auto* update = start_write<Update>(node, reader);
  update->assignments = read_assignments(take(node.targetList), reader);
  update->from = read_from_list(take(node.fromClause), reader);
  read_where(take(node.whereClause), *update, reader);
  return update;
}

const Query* read_delete(pg::DeleteStmt& node, Reader& reader) {
  auto* deletion = start_write<Delete>(node, reader);
  deletion->from = read_from_list(take(node.usingClause), reader);
  read_where(take(node.whereClause), *deletion, reader);
  return deletion;
}

Merge::When read_merge_when(pg::MergeWhenClause& node, Reader& reader) {
  const pg::MergeMatchKind match = take(node.matchKind);
  Merge::When when{.matched = match != pg::MERGE_WHEN_NOT_MATCHED_BY_TARGET,
                   .lacks_source = match == pg::MERGE_WHEN_NOT_MATCHED_BY_SOURCE,
                   .action = enumerator<QueryKind>(take(node.commandType),
                                                   {pg::CMD_NOTHING, pg::CMD_INSERT, pg::CMD_UPDATE, pg::CMD_DELETE}),
                   .condition = reader.expression(take(node.condition)),
                   .values = reader.expressions(take(node.values)),
                   .overriding = overriding_of(take(node.override))};
  if (when.action == QueryKind::update) when.assignments = read_assignments(take(node.targetList), reader);
  if (when.action == QueryKind::insert) when.columns = reader.list(take(node.targetList), read_column_target);
  return when;
}

const Query* read_merge(pg::MergeStmt& node, Reader& reader) {
  auto* merge = start_write<Merge>(node, reader);
  const std::span<const FromItem*> source = reader.arena().make_array<const FromItem*>(1);
  source[0] = read_from_item(take(node.sourceRelation), reader);
  merge->from = source;
  merge->where = reader.expression(take(node.joinCondition));
  merge->clauses = reader.list(take(node.mergeWhenClauses), read_merge_when);
  return merge;
}

}  // namespace

const Query* Reader::query(Node node) {
  check_stack_depth();
  if (node.is<pg::InsertStmt>()) return read(node, read_insert);
  if (node.is<pg::UpdateStmt>()) return read(node, read_update);
  if (node.is<pg::DeleteStmt>()) return read(node, read_delete);
  if (node.is<pg::MergeStmt>()) return read(node, read_merge);
  return read(node, read_select<false>);
}

const Query* Reader::query_without_into(pg::SelectStmt& select) { return read_select<true>(select, *this); }

Node into_clause(Node select) {
  const auto* leftmost = select.peek<pg::SelectStmt>();
  if (leftmost == nullptr) return {};
  while (leftmost->larg != nullptr) leftmost = leftmost->larg;
  return Node(leftmost->intoClause);
}

}  // namespace pgwisp::syntax
