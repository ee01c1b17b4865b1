#include <algorithm>

#include "sql/syntax/read_clauses.h"
#include "sql/syntax/read_json.h"

namespace pgwisp::syntax {
namespace {

const Expr* read_literal(pg::A_Const& node, Reader& reader) {
  auto* literal = reader.make<Literal>(node.location);
  if (take(node.isnull)) return literal;
  const auto set_text = [&](Literal::Form form, const char* text) {
    literal->form = form;
    literal->text = reader.text(text);
  };
  switch (const Node value(&node.val); value.tag()) {
    case pg::T_Integer:
      literal->form = Literal::integer;
      literal->value = node.val.ival.ival;
      break;
    case pg::T_Boolean:
      literal->form = Literal::boolean;
      literal->value = node.val.boolval.boolval ? 1 : 0;
      break;
    case pg::T_String: set_text(Literal::string, node.val.sval.sval); break;
    case pg::T_Float: set_text(Literal::number, node.val.fval.fval); break;
    case pg::T_BitString: set_text(Literal::bit_string, node.val.bsval.bsval); break;
    default: throw unsupported_node(value);
  }
  std::memset(&node.val, 0, sizeof node.val);
  return literal;
}

const Expr* read_parameter(pg::ParamRef& node, Reader& reader) {
  auto* parameter = reader.make<Parameter>(node.location);
  parameter->number = take(node.number);
  return parameter;
}

const Expr* read_column(pg::ColumnRef& node, Reader& reader) {
  auto* column = reader.make<ColumnRef>(node.location);
  const Node fields = take(node.fields);
  column->star = fields.at(fields.size() - 1).is<pg::A_Star>();
  column->names = reader.list(fields, [&](Node field) { return field.is<pg::A_Star>() ? "" : reader.text(field); });
  if (column->star) column->names = column->names.first(column->names.size() - 1);
  return column;
}

Operation::Form operation_form(pg::A_Expr_Kind kind) {
  switch (kind) {
    case pg::AEXPR_OP:
    case pg::AEXPR_LIKE:
    case pg::AEXPR_ILIKE:
    case pg::AEXPR_SIMILAR: break;
    case pg::AEXPR_OP_ANY: return Operation::any;
    case pg::AEXPR_OP_ALL: return Operation::all;
    case pg::AEXPR_DISTINCT: return Operation::distinct;
    case pg::AEXPR_NOT_DISTINCT: return Operation::not_distinct;
    case pg::AEXPR_NULLIF: return Operation::null_if;
    case pg::AEXPR_IN: return Operation::in;
    case pg::AEXPR_BETWEEN:
    case pg::AEXPR_BETWEEN_SYM: return Operation::between;
    case pg::AEXPR_NOT_BETWEEN:
    case pg::AEXPR_NOT_BETWEEN_SYM: return Operation::not_between;
  }
  return Operation::plain;
}

const Expr* read_operation(pg::A_Expr& node, Reader& reader) {
  auto* operation = reader.make<Operation>(node.location);
  const pg::A_Expr_Kind kind = take(node.kind);
  operation->form = operation_form(kind);
  operation->symmetric = kind == pg::AEXPR_BETWEEN_SYM || kind == pg::AEXPR_NOT_BETWEEN_SYM;
  operation->symbol = reader.qualified_name(take(node.name), node.location);
  operation->left = reader.expression(take(node.lexpr));
  if (const Node right = take(node.rexpr); right.is<pg::List>()) {
    operation->list = reader.expressions(right);
  } else {
    operation->right = reader.expression(right);
  }
  ignore(node.rexpr_list_start, node.rexpr_list_end);
  return operation;
}

const Expr* read_logic(pg::BoolExpr& node, Reader& reader) {
  auto* logic = reader.make<Logic>(node.location);
  logic->form = enumerator<Logic::Form>(take(node.boolop), {pg::AND_EXPR, pg::OR_EXPR, pg::NOT_EXPR});
  logic->args = reader.expressions(take(node.args));
  return logic;
}

const Expr* read_null_test(pg::NullTest& node, Reader& reader) {
  auto* test = reader.make<Test>(node.location);
  test->negated = take(node.nulltesttype) == pg::IS_NOT_NULL;
  test->value = reader.expression(take(node.arg));
  return test;
}

const Expr* read_boolean_test(pg::BooleanTest& node, Reader& reader) {
  auto* test = reader.make<Test>(node.location);
  const int number = enumerator<int>(take(node.booltesttype), {pg::IS_TRUE, pg::IS_NOT_TRUE, pg::IS_FALSE,
                                                               pg::IS_NOT_FALSE, pg::IS_UNKNOWN, pg::IS_NOT_UNKNOWN});
  test->form = static_cast<Test::Form>(Test::is_true + number / 2);
  test->negated = number % 2 == 1;
  test->value = reader.expression(take(node.arg));
  return test;
}

const Expr* read_call(pg::FuncCall& node, Reader& reader) {
  auto* call = reader.make<Call>(node.location);
  const Node args = take(node.args);
  call->name = reader.qualified_name(take(node.funcname), node.location);
  call->args = reader.expressions(args);
  call->order_by = reader.list(take(node.agg_order), read_sort_item);
  call->filter = reader.expression(take(node.agg_filter));
  if (const Node over = take(node.over)) call->over = reader.arena().make<Window>(reader.read(over, read_window));
  call->within_group = take(node.agg_within_group);
  call->star = take(node.agg_star);
  call->distinct = take(node.agg_distinct);
  call->variadic = take(node.func_variadic);
  call->keyword_syntax = take(node.funcformat) == pg::COERCE_SQL_SYNTAX;
  if (!call->keyword_syntax) return call;
  if (call->name.name == "extract") reader.refuse_parameter(args.at(0));
  if (call->name.name == "timezone" && args.size() == 1) reader.require(Addition::at_local, start_of(*call));
  return call;
}

const Expr* read_named_argument(pg::NamedArgExpr& node, Reader& reader) {
  auto* argument = reader.make<NamedArgument>(node.location);
  argument->name = reader.text(take(node.name));
  argument->value = reader.expression(take(node.arg));
  ignore(node.argnumber);
  return argument;
}

std::string_view value_function_name(pg::SQLValueFunctionOp function) {
  switch (function) {
    case pg::SVFOP_CURRENT_DATE: return "current_date";
    case pg::SVFOP_CURRENT_TIME:
    case pg::SVFOP_CURRENT_TIME_N: return "current_time";
    case pg::SVFOP_CURRENT_TIMESTAMP:
    case pg::SVFOP_CURRENT_TIMESTAMP_N: return "current_timestamp";
    case pg::SVFOP_LOCALTIME:
    case pg::SVFOP_LOCALTIME_N: return "localtime";
    case pg::SVFOP_LOCALTIMESTAMP:
    case pg::SVFOP_LOCALTIMESTAMP_N: return "localtimestamp";
    case pg::SVFOP_CURRENT_ROLE: return "current_role";
    case pg::SVFOP_CURRENT_USER: return "current_user";
    case pg::SVFOP_USER: return "user";
    case pg::SVFOP_SESSION_USER: return "session_user";
    case pg::SVFOP_CURRENT_CATALOG: return "current_catalog";
    case pg::SVFOP_CURRENT_SCHEMA: break;
  }
  return "current_schema";
}

const Expr* read_value_function(pg::SQLValueFunction& node, Reader& reader) {
  auto* function = reader.make<ValueFunction>(node.location);
  function->name = value_function_name(take(node.op));
  function->precision = take(node.typmod);
  return function;
}

const Expr* read_merge_action(pg::MergeSupportFunc& node, Reader& reader) {
  auto* function = reader.make<ValueFunction>(node.location);
  function->name = "merge_action";
  ignore(node.msftype);
  return function;
}

const Expr* read_cast(pg::TypeCast& node, Reader& reader) {
  auto* cast = reader.make<Cast>(node.location);
  const Node value = take(node.arg);
  // With no place of its own, it was written as in `date '2000-01-01'`.
  if (node.location < 0) reader.refuse_parameter(value);
  cast->value = reader.expression(value);
  cast->type = reader.type_name(take(node.typeName));
  return cast;
}

const Expr* read_collate(pg::CollateClause& node, Reader& reader) {
  auto* collate = reader.make<Collate>(node.location);
  collate->value = reader.expression(take(node.arg));
  collate->collation = reader.qualified_name(take(node.collname), node.location);
  return collate;
}

const Expr* read_case(pg::CaseExpr& node, Reader& reader) {
  auto* choice = reader.make<Case>(node.location);
  choice->subject = reader.expression(take(node.arg));
  choice->branches = reader.list(take(node.args), [&](pg::CaseWhen& when) {
    return Case::When{reader.expression(take(when.expr)), reader.expression(take(when.result)), when.location};
  });
  choice->otherwise = reader.expression(take(node.defresult));
  return choice;
}

const Expr* read_coalesce(pg::CoalesceExpr& node, Reader& reader) {
  auto* choice = reader.make<Choice>(node.location);
  choice->args = reader.expressions(take(node.args));
  return choice;
}

const Expr* read_extreme(pg::MinMaxExpr& node, Reader& reader) {
  auto* choice = reader.make<Choice>(node.location);
  choice->form = take(node.op) == pg::IS_GREATEST ? Choice::greatest : Choice::least;
  choice->args = reader.expressions(take(node.args));
  return choice;
}

const Expr* read_array(pg::A_ArrayExpr& node, Reader& reader) {
  auto* array = reader.make<Array>(node.location);
  array->elements = reader.expressions(take(node.elements));
  ignore(node.list_start, node.list_end);
  return array;
}

const Expr* read_row(pg::RowExpr& node, Reader& reader) {
  auto* row = reader.make<Row>(node.location);
  row->fields = reader.expressions(take(node.args));
  row->has_keyword = take(node.row_format) != pg::COERCE_IMPLICIT_CAST;
  return row;
}

const Expr* read_indirection(pg::A_Indirection& node, Reader& reader) {
  auto* indirection = reader.make<Indirection>();
  indirection->value = reader.expression(take(node.arg));
  indirection->location = start_of(*indirection->value);
  indirection->selectors = read_selectors(take(node.indirection), reader);
  return indirection;
}

const Expr* read_subquery(pg::SubLink& node, Reader& reader) {
  auto* subquery = reader.make<Subquery>(node.location);
  subquery->form = enumerator<Subquery::Form>(
      take(node.subLinkType),
      {pg::EXISTS_SUBLINK, pg::EXPR_SUBLINK, pg::ARRAY_SUBLINK, pg::ANY_SUBLINK, pg::ALL_SUBLINK});
  subquery->left = reader.expression(take(node.testexpr));
  subquery->symbol = reader.qualified_name(take(node.operName), node.location);
  if (subquery->symbol.name.empty()) subquery->symbol.name = "=";
  subquery->query = reader.query(take(node.subselect));
  return subquery;
}

const Expr* read_grouping(pg::GroupingFunc& node, Reader& reader) {
  auto* grouping = reader.make<Grouping>(node.location);
  grouping->args = reader.expressions(take(node.args));
  return grouping;
}

const Expr* read_grouping_set(pg::GroupingSet& node, Reader& reader) {
  auto* set = reader.make<GroupingSet>(node.location);
  set->form = enumerator<GroupingSet::Form>(
      take(node.kind), {pg::GROUPING_SET_EMPTY, pg::GROUPING_SET_ROLLUP, pg::GROUPING_SET_CUBE, pg::GROUPING_SET_SETS});
  set->items = reader.expressions(take(node.content));
  return set;
}

const Expr* read_default(pg::SetToDefault& node, Reader& reader) { return reader.make<Default>(node.location); }

constexpr KindReader<const Expr*> expression_readers[] = {
    reads<read_literal>(),      reads<read_column>(),
    reads<read_operation>(),    reads<read_parameter>(),
    reads<read_call>(),         reads<read_cast>(),
    reads<read_logic>(),        reads<read_null_test>(),
    reads<read_boolean_test>(), reads<read_subquery>(),
    reads<read_case>(),         reads<read_coalesce>(),
    reads<read_extreme>(),      reads<read_value_function>(),
    reads<read_default>(),      reads<read_collate>(),
    reads<read_array>(),        reads<read_row>(),
    reads<read_indirection>(),  reads<read_named_argument>(),
    reads<read_grouping>(),     reads<read_grouping_set>(),
    reads<read_xml>(),          reads<read_xml_serialize>(),
    reads<read_merge_action>(),
};

/// Each bit for a frame's end is the next after that for its start.
FrameBound::Form bound_form(int bits) {
  if (bits & FRAMEOPTION_START_UNBOUNDED_PRECEDING) return FrameBound::unbounded_preceding;
  if (bits & FRAMEOPTION_START_UNBOUNDED_FOLLOWING) return FrameBound::unbounded_following;
  if (bits & FRAMEOPTION_START_OFFSET_PRECEDING) return FrameBound::preceding;
  return bits & FRAMEOPTION_START_OFFSET_FOLLOWING ? FrameBound::following : FrameBound::current_row;
}

/// The operand that may be written before the node's own location.
const Expr* leading_operand(const Expr& expr) {
  if (const auto* operation = expr.as<Operation>()) return operation->left;
  if (const auto* logic = expr.as<Logic>()) return logic->args[0];
  if (const auto* test = expr.as<Test>()) return test->value;
  if (const auto* cast = expr.as<Cast>()) return cast->value;
  if (const auto* collate = expr.as<Collate>()) return collate->value;
  if (const auto* subquery = expr.as<Subquery>()) return subquery->left;
  if (const auto* xml = expr.as<Xml>()) return xml->args.empty() ? nullptr : xml->args[0];
  if (const auto* call = expr.as<Call>()) return call->args.empty() ? nullptr : call->args[0];
  return nullptr;
}

}  // namespace

const Expr* Reader::expression(Node node) {
  if (!node) return nullptr;
  check_stack_depth();
  const pg::NodeTag tag = node.tag();
  for (const KindReader<const Expr*>& entry : expression_readers) {
    if (entry.tag == tag) return entry.read(node, *this);
  }
  if (const Expr* form = read_json_expression(node, *this)) return form;
  throw unsupported_node(node);
}

ExprList Reader::expressions(Node nodes) {
  return list(nodes, [&](Node node) { return expression(node); });
}

List<Selector> read_selectors(Node nodes, Reader& reader) {
  return reader.list(nodes, [&](Node node) -> Selector {
    if (node.is<pg::String>()) return {.form = Selector::field, .name = reader.text(node)};
    if (node.is<pg::A_Star>()) return {.form = Selector::star};
    return reader.read(node, [&](pg::A_Indices& indices) {
      return Selector{.form = take(indices.is_slice) ? Selector::slice : Selector::element,
                      .lower = reader.expression(take(indices.lidx)),
                      .upper = reader.expression(take(indices.uidx))};
    });
  });
}

SortItem read_sort_item(pg::SortBy& node, Reader& reader) {
  return {.expr = reader.expression(take(node.node)),
          .descending = take(node.sortby_dir) == pg::SORTBY_DESC,
          .nulls = enumerator<SortItem::Nulls>(
              take(node.sortby_nulls), {pg::SORTBY_NULLS_DEFAULT, pg::SORTBY_NULLS_FIRST, pg::SORTBY_NULLS_LAST}),
          .symbol = reader.qualified_name(take(node.useOp), node.location)};
}

Window read_window(pg::WindowDef& node, Reader& reader) {
  const int bits = take(node.frameOptions);
  Window window{.name = reader.text(take(node.name)),
                .base = reader.text(take(node.refname)),
                .partition_by = reader.expressions(take(node.partitionClause)),
                .order_by = reader.list(take(node.orderClause), read_sort_item),
                .has_frame_clause = (bits & FRAMEOPTION_NONDEFAULT) != 0,
                .start = {bound_form(bits), reader.expression(take(node.startOffset))},
                .end = {bound_form(bits >> 1), reader.expression(take(node.endOffset))},
                .has_between = (bits & FRAMEOPTION_BETWEEN) != 0,
                .location = node.location};
  if (bits & FRAMEOPTION_ROWS) window.unit = Window::rows;
  if (bits & FRAMEOPTION_GROUPS) window.unit = Window::groups;
  if (bits & FRAMEOPTION_EXCLUDE_CURRENT_ROW) window.exclusion = Window::current_row;
  if (bits & FRAMEOPTION_EXCLUDE_GROUP) window.exclusion = Window::group;
  if (bits & FRAMEOPTION_EXCLUDE_TIES) window.exclusion = Window::ties;
  return window;
}

int start_of(const Expr& expr) {
  // As unsigned numbers, an unknown location is the greatest.
  auto start = static_cast<unsigned>(-1);
  for (const Expr* part = &expr; part != nullptr; part = leading_operand(*part)) {
    start = std::min(start, static_cast<unsigned>(part->location));
    if (const auto* cast = part->as<Cast>()) start = std::min(start, static_cast<unsigned>(cast->type->location));
  }
  return static_cast<int>(start);
}

}  // namespace pgwisp::syntax
