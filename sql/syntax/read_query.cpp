#include "sql/syntax/read_clauses.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::syntax {
namespace {

class QueryReader {
 public:
  explicit QueryReader(Reader& reader) : reader_(reader) {}

  /// `allows_into` says that the caller has dealt with the INTO of the leftmost branch.
  const Select* select(Node node, bool allows_into) {
    check_stack_depth();
    auto* select = start<Select>(node);
    if (const Node into = node["intoClause"]; into && !allows_into) {
      throw SqlError(SqlState::syntax_error, "SELECT ... INTO is not allowed here").at(into["rel"].location());
    }
    if (const Node left = node["larg"]) {
      select->operation = enumerator<Select::Operation>(node["op"], {"SETOP_UNION", "SETOP_INTERSECT", "SETOP_EXCEPT"});
      select->all = node["all"].flag();
      select->left = this->select(left, allows_into);
      select->right = this->select(node["rarg"], false);
    } else if (const Node values = node["valuesLists"]) {
      select->values = reader_.list(values, [&](Node row) { return reader_.expressions(row); });
    } else {
      read_body(node, *select);
    }
    select->order_by = read_sort_items(node["sortClause"], reader_);
    select->offset = reader_.expression(node["limitOffset"]);
    select->limit = reader_.expression(node["limitCount"]);
    select->with_ties = node["limitOption"].text() == "LIMIT_OPTION_WITH_TIES";
    select->locking = reader_.list(node["lockingClause"], [&](Node clause) { return locking(clause); });
    return select;
  }

  const Query* insert(Node node) {
    auto* insert = start_write<Insert>(node);
    insert->columns = column_targets(node["cols"]);
    if (const Node rows = node["selectStmt"]) insert->rows = select(rows, false);
    insert->overriding = overriding(node);
    if (const Node clause = node["onConflictClause"]) insert->on_conflict = on_conflict(clause);
    return insert;
  }

  const Query* update(Node node) {
    auto* update = start_write<Update>(node);
    update->assignments = assignments(node["targetList"]);
    update->from = from_list(node["fromClause"]);
    return update;
  }

  const Query* delete_rows(Node node) {
    auto* deletion = start_write<Delete>(node);
    deletion->from = from_list(node["usingClause"]);
    return deletion;
  }

  const Query* merge(Node node) {
    auto* merge = start_write<Merge>(node);
    const std::span<const FromItem*> source = reader_.arena().make_array<const FromItem*>(1);
    source[0] = from_item(node["sourceRelation"]);
    merge->from = source;
    merge->where = reader_.expression(node["joinCondition"]);
    merge->clauses = reader_.list(node["mergeWhenClauses"], [&](Node clause) { return merge_when(clause); });
    return merge;
  }

 private:
  template <class T>
  T* start(Node node) {
    T* query = reader_.make<T>();
    if (const Node with = node["withClause"]) {
      query->with = reader_.list(with["ctes"], [&](Node table) { return common_table(table); });
      query->with_recursive = with["recursive"].flag();
    }
    return query;
  }

  template <class T>
  T* start_write(Node node) {
    T* write = start<T>(node);
    write->table = table(node["relation"]);
    if (const Node where = node["whereClause"]; where.is("CurrentOfExpr")) {
      write->cursor = reader_.text(where["cursor_name"]);
    } else {
      write->where = reader_.expression(where);
    }
    write->returning = targets(node["returningList"]);
    return write;
  }

  void read_body(Node node, Select& select) {
    if (const Node distinct = node["distinctClause"]) {
      select.distinct = !distinct.at(0);
      if (!select.distinct) select.distinct_on = reader_.expressions(distinct);
    }
    select.targets = targets(node["targetList"]);
    select.from = from_list(node["fromClause"]);
    select.where = reader_.expression(node["whereClause"]);
    select.group_by = reader_.expressions(node["groupClause"]);
    select.group_distinct = node["groupDistinct"].flag();
    select.having = reader_.expression(node["havingClause"]);
    select.windows = reader_.list(node["windowClause"], [&](Node window) { return read_window(window, reader_); });
  }

  List<Target> targets(Node nodes) {
    return reader_.list(nodes, [&](Node node) {
      return Target{reader_.text(node["name"]), reader_.expression(node["val"]), node.location()};
    });
  }

  LockingClause locking(Node node) {
    return {.tables = reader_.list(node["lockedRels"],
                                   [&](Node name) -> QualifiedName { return reader_.relation_name(name); }),
            .strength = enumerator<LockingClause::Strength>(
                node["strength"], {"LCS_FORKEYSHARE", "LCS_FORSHARE", "LCS_FORNOKEYUPDATE", "LCS_FORUPDATE"}),
            .wait = enumerator<LockingClause::Wait>(node["waitPolicy"],
                                                    {"LockWaitBlock", "LockWaitSkip", "LockWaitError"})};
  }

  CommonTable common_table(Node node) {
    CommonTable table{
        .name = reader_.text(node["ctename"]),
        .column_aliases = reader_.names(node["aliascolnames"]),
        .materialization = enumerator<CommonTable::Materialization>(
            node["ctematerialized"], {"CTEMaterializeDefault", "CTEMaterializeAlways", "CTEMaterializeNever"}),
        .query = reader_.query(node["ctequery"]),
        .location = node.location()};
    if (const Node search = node["search_clause"]) {
      table.search = reader_.arena().make<CommonTable::Search>(
          CommonTable::Search{reader_.names(search["search_col_list"]), search["search_breadth_first"].flag(),
                              reader_.text(search["search_seq_column"]), search.location()});
    }
    if (const Node cycle = node["cycle_clause"]) {
      table.cycle = reader_.arena().make<CommonTable::Cycle>(CommonTable::Cycle{
          reader_.names(cycle["cycle_col_list"]), reader_.text(cycle["cycle_mark_column"]),
          reader_.expression(cycle["cycle_mark_value"]), reader_.expression(cycle["cycle_mark_default"]),
          reader_.text(cycle["cycle_path_column"]), cycle.location()});
    }
    return table;
  }

  FromList from_list(Node nodes) {
    return reader_.list(nodes, [&](Node node) { return from_item(node); });
  }

  const FromItem* from_item(Node node) {
    check_stack_depth();
    if (node.is("RangeVar")) return table(node);
    if (node.is("JoinExpr")) return join(node);
    if (node.is("RangeFunction")) return function(node);
    if (node.is("RangeTableSample")) return sampled_table(node);
    if (!node.is("RangeSubselect")) throw unsupported_node(node);
    auto* subquery = aliased<FromSubquery>(node);
    subquery->query = reader_.query(node["subquery"]);
    subquery->lateral = node["lateral"].flag();
    return subquery;
  }

  template <class T>
  T* aliased(Node node) {
    T* item = reader_.make<T>(node.location());
    const Node alias = node["alias"];
    item->alias = {reader_.text(alias["aliasname"]), reader_.names(alias["colnames"])};
    return item;
  }

  FromTable* table(Node node) {
    auto* table = aliased<FromTable>(node);
    table->name = reader_.relation_name(node);
    table->only = !node["inh"].flag();
    return table;
  }

  const FromTable* sampled_table(Node node) {
    FromTable* sampled = table(node["relation"]);
    sampled->sample = reader_.arena().make<FromTable::Sample>(
        FromTable::Sample{reader_.qualified_name(node["method"], node.location()), reader_.expressions(node["args"]),
                          reader_.expression(node["repeatable"])});
    return sampled;
  }

  const FromItem* join(Node node) {
    auto* join = aliased<Join>(node);
    join->form = enumerator<Join::Form>(node["jointype"], {"JOIN_INNER", "JOIN_LEFT", "JOIN_RIGHT", "JOIN_FULL"});
    join->natural = node["isNatural"].flag();
    join->left = from_item(node["larg"]);
    join->right = from_item(node["rarg"]);
    join->condition = reader_.expression(node["quals"]);
    join->using_columns = reader_.names(node["usingClause"]);
    join->using_alias = reader_.text(node["join_using_alias"]["aliasname"]);
    return join;
  }

  const FromItem* function(Node node) {
    auto* function = aliased<FromFunction>(node);
    function->items = reader_.list(node["functions"], [&](Node pair) {
      return FromFunction::Item{reader_.expression(pair.at(0)), declarations(pair.at(1))};
    });
    function->columns = declarations(node["coldeflist"]);
    function->lateral = node["lateral"].flag();
    function->with_ordinality = node["ordinality"].flag();
    function->rows_from = node["is_rowsfrom"].flag();
    return function;
  }

  List<ColumnDeclaration> declarations(Node nodes) {
    return reader_.list(nodes, [&](Node node) {
      const Node collation = node["collClause"];
      return ColumnDeclaration{reader_.text(node["colname"]), reader_.type_name(node["typeName"]),
                               reader_.qualified_name(collation["collname"], collation.location()), node.location()};
    });
  }

  List<ColumnTarget> column_targets(Node nodes) {
    return reader_.list(nodes, [&](Node node) {
      return ColumnTarget{reader_.text(node["name"]), read_selectors(node["indirection"], reader_), node.location()};
    });
  }

  /// The grammar repeats the value of `(a, b) = value` for each column.
  List<Assignment> assignments(Node nodes) {
    const List<ColumnTarget> columns = column_targets(nodes);
    const std::span<Assignment> all = reader_.arena().make_array<Assignment>(columns.size());
    std::size_t count = 0;
    std::size_t column = 0;
    for (const Node node : nodes) {
      const Node value = node["val"];
      if (!value.is("MultiAssignRef")) {
        all[count++] = {columns.subspan(column, 1), false, reader_.expression(value)};
      } else if (value["colno"].integer() == 1) {
        all[count++] = {columns.subspan(column, value["ncolumns"].integer()), true,
                        reader_.expression(value["source"])};
      }
      ++column;
    }
    return all.first(count);
  }

  static Overriding overriding(Node node) {
    return enumerator<Overriding>(node["override"],
                                  {"OVERRIDING_NOT_SET", "OVERRIDING_USER_VALUE", "OVERRIDING_SYSTEM_VALUE"});
  }

  const OnConflict* on_conflict(Node node) {
    auto* clause = reader_.make<OnConflict>(node.location());
    const Node target = node["infer"];
    clause->target_location = target.location();
    clause->keys = reader_.list(target["indexElems"], [&](Node key) { return conflict_key(key, target.location()); });
    clause->index_predicate = reader_.expression(target["whereClause"]);
    clause->constraint = reader_.text(target["conname"]);
    clause->updates = node["action"].text() == "ONCONFLICT_UPDATE";
    clause->assignments = assignments(node["targetList"]);
    clause->where = reader_.expression(node["whereClause"]);
    return clause;
  }

  OnConflict::Key conflict_key(Node node, int location) {
    const Expr* expr = reader_.expression(node["expr"]);
    if (expr == nullptr) {
      auto* column = reader_.make<ColumnRef>(location);
      column->names = {reader_.arena().make<std::string_view>(reader_.text(node["name"])), 1};
      expr = column;
    }
    return {.expr = expr,
            .collation = reader_.qualified_name(node["collation"], location),
            .operator_class = reader_.qualified_name(node["opclass"], location),
            .has_direction = node["ordering"].text() != "SORTBY_DEFAULT",
            .has_nulls_order = node["nulls_ordering"].text() != "SORTBY_NULLS_DEFAULT"};
  }

  Merge::When merge_when(Node node) {
    Merge::When when{
        .matched = node["matched"].flag(),
        .action = enumerator<QueryKind>(node["commandType"], {"CMD_NOTHING", "CMD_INSERT", "CMD_UPDATE", "CMD_DELETE"}),
        .condition = reader_.expression(node["condition"]),
        .values = reader_.expressions(node["values"]),
        .overriding = overriding(node)};
    if (when.action == QueryKind::update) when.assignments = assignments(node["targetList"]);
    if (when.action == QueryKind::insert) when.columns = column_targets(node["targetList"]);
    return when;
  }

  Reader& reader_;
};

}  // namespace

const Query* Reader::query(Node node) {
  if (!node) return nullptr;
  check_stack_depth();
  QueryReader reader(*this);
  if (node.is("SelectStmt")) return reader.select(node, false);
  if (node.is("InsertStmt")) return reader.insert(node);
  if (node.is("UpdateStmt")) return reader.update(node);
  if (node.is("DeleteStmt")) return reader.delete_rows(node);
  if (node.is("MergeStmt")) return reader.merge(node);
  throw unsupported_node(node);
}

const Query* Reader::query_without_into(Node select) { return QueryReader(*this).select(select, true); }

Node into_clause(Node select) {
  while (const Node left = select["larg"]) select = left;
  return select["intoClause"];
}

}  // namespace pgwisp::syntax
