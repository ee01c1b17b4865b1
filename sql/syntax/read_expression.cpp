#include <algorithm>

#include "base/ascii.h"
#include "sql/syntax/read_clauses.h"

namespace pgwisp::syntax {
namespace {

const Expr* read_literal(Node node, Reader& reader) {
  auto* literal = reader.make<Literal>(node.location());
  const auto set_text = [&](Literal::Form form, Node value) {
    literal->form = form;
    literal->text = reader.text(value);
  };
  if (const Node integer = node["ival"]) {
    literal->form = Literal::integer;
    // The grammar also makes zeros of its own, located at a keyword.
    const bool is_signed = literal->location >= 0 && reader.source()[literal->location] == '-';
    literal->value = reader.integer(integer, is_signed ? literal->location : -1);
  } else if (const Node string = node["sval"]) {
    set_text(Literal::string, string);
  } else if (const Node number = node["fval"]) {
    set_text(Literal::number, number);
  } else if (const Node bits = node["bsval"]) {
    set_text(Literal::bit_string, bits);
  } else if (const Node boolean = node["boolval"]) {
    literal->form = Literal::boolean;
    literal->value = boolean.flag() ? 1 : 0;
  }
  return literal;
}

const Expr* read_parameter(Node node, Reader& reader) {
  auto* parameter = reader.make<Parameter>(node.location());
  parameter->number = static_cast<int>(node["number"].integer());
  return parameter;
}

const Expr* read_column(Node node, Reader& reader) {
  auto* column = reader.make<ColumnRef>(node.location());
  const Node fields = node["fields"];
  column->names = reader.names(fields);
  column->star = fields.at(column->names.size() - 1).is("A_Star");
  if (column->star) column->names = column->names.first(column->names.size() - 1);
  return column;
}

const Expr* read_operation(Node node, Reader& reader) {
  static constexpr std::pair<std::string_view, Operation::Form> forms[] = {
      {"AEXPR_OP_ANY", Operation::any},
      {"AEXPR_OP_ALL", Operation::all},
      {"AEXPR_DISTINCT", Operation::distinct},
      {"AEXPR_NOT_DISTINCT", Operation::not_distinct},
      {"AEXPR_NULLIF", Operation::null_if},
      {"AEXPR_IN", Operation::in},
      {"AEXPR_BETWEEN", Operation::between},
      {"AEXPR_BETWEEN_SYM", Operation::between},
      {"AEXPR_NOT_BETWEEN", Operation::not_between},
      {"AEXPR_NOT_BETWEEN_SYM", Operation::not_between},
  };
  auto* operation = reader.make<Operation>(node.location());
  const std::string_view kind = node["kind"].text();
  for (const auto& [name, form] : forms) {
    if (kind == name) operation->form = form;
  }
  operation->symmetric = kind.ends_with("_SYM");
  operation->symbol = reader.qualified_name(node["name"], operation->location);
  operation->left = reader.expression(node["lexpr"]);
  if (const Node right = node["rexpr"]; right.is("List")) {
    operation->list = reader.expressions(right);
  } else {
    operation->right = reader.expression(right);
  }
  return operation;
}

const Expr* read_logic(Node node, Reader& reader) {
  auto* logic = reader.make<Logic>(node.location());
  logic->form = enumerator<Logic::Form>(node["boolop"], {"AND_EXPR", "OR_EXPR", "NOT_EXPR"});
  logic->args = reader.expressions(node["args"]);
  return logic;
}

const Expr* read_test(Node node, Reader& reader) {
  auto* test = reader.make<Test>(node.location());
  const int number = enumerator<int>(
      node[node.is("NullTest") ? "nulltesttype" : "booltesttype"],
      {"IS_NULL", "IS_NOT_NULL", "IS_TRUE", "IS_NOT_TRUE", "IS_FALSE", "IS_NOT_FALSE", "IS_UNKNOWN", "IS_NOT_UNKNOWN"});
  test->form = static_cast<Test::Form>(number / 2);
  test->negated = number % 2 == 1;
  test->value = reader.expression(node["arg"]);
  return test;
}

const Expr* read_call(Node node, Reader& reader) {
  auto* call = reader.make<Call>(node.location());
  call->name = reader.qualified_name(node["funcname"], call->location);
  call->args = reader.expressions(node["args"]);
  call->order_by = read_sort_items(node["agg_order"], reader);
  call->filter = reader.expression(node["agg_filter"]);
  if (const Node over = node["over"]) call->over = reader.arena().make<Window>(read_window(over, reader));
  call->within_group = node["agg_within_group"].flag();
  call->star = node["agg_star"].flag();
  call->distinct = node["agg_distinct"].flag();
  call->variadic = node["func_variadic"].flag();
  call->keyword_syntax = node["funcformat"].text() == "COERCE_SQL_SYNTAX";
  return call;
}

const Expr* read_named_argument(Node node, Reader& reader) {
  auto* argument = reader.make<NamedArgument>(node.location());
  argument->name = reader.text(node["name"]);
  argument->value = reader.expression(node["arg"]);
  return argument;
}

const Expr* read_value_function(Node node, Reader& reader) {
  auto* function = reader.make<ValueFunction>(node.location());
  std::string_view name = node["op"].text().substr(std::string_view("SVFOP_").size());
  if (name.ends_with("_N")) {
    name.remove_suffix(2);
    function->precision = static_cast<int>(node["typmod"].integer());
  }
  function->name = reader.arena().copy(ascii::to_lower(name));
  return function;
}

const Expr* read_cast(Node node, Reader& reader) {
  auto* cast = reader.make<Cast>(node.location());
  cast->value = reader.expression(node["arg"]);
  cast->type = reader.type_name(node["typeName"]);
  return cast;
}

const Expr* read_collate(Node node, Reader& reader) {
  auto* collate = reader.make<Collate>(node.location());
  collate->value = reader.expression(node["arg"]);
  collate->collation = reader.qualified_name(node["collname"], collate->location);
  return collate;
}

const Expr* read_case(Node node, Reader& reader) {
  auto* choice = reader.make<Case>(node.location());
  choice->subject = reader.expression(node["arg"]);
  choice->branches = reader.list(node["args"], [&](Node when) {
    return Case::When{reader.expression(when["expr"]), reader.expression(when["result"]), when.location()};
  });
  choice->otherwise = reader.expression(node["defresult"]);
  return choice;
}

const Expr* read_choice(Node node, Reader& reader) {
  auto* choice = reader.make<Choice>(node.location());
  choice->form = enumerator<Choice::Form>(node["op"], {"", "IS_GREATEST", "IS_LEAST"});
  choice->args = reader.expressions(node["args"]);
  return choice;
}

const Expr* read_array(Node node, Reader& reader) {
  auto* array = reader.make<Array>(node.location());
  array->elements = reader.expressions(node["elements"]);
  return array;
}

const Expr* read_row(Node node, Reader& reader) {
  auto* row = reader.make<Row>(node.location());
  row->fields = reader.expressions(node["args"]);
  row->has_keyword = node["row_format"].text() != "COERCE_IMPLICIT_CAST";
  return row;
}

const Expr* read_indirection(Node node, Reader& reader) {
  auto* indirection = reader.make<Indirection>();
  indirection->value = reader.expression(node["arg"]);
  indirection->location = start_of(*indirection->value);
  indirection->selectors = read_selectors(node["indirection"], reader);
  return indirection;
}

const Expr* read_subquery(Node node, Reader& reader) {
  auto* subquery = reader.make<Subquery>(node.location());
  subquery->form = enumerator<Subquery::Form>(
      node["subLinkType"], {"EXISTS_SUBLINK", "EXPR_SUBLINK", "ARRAY_SUBLINK", "ANY_SUBLINK", "ALL_SUBLINK"});
  subquery->left = reader.expression(node["testexpr"]);
  subquery->symbol = reader.qualified_name(node["operName"], subquery->location);
  if (subquery->symbol.name.empty()) subquery->symbol.name = "=";
  subquery->query = reader.query(node["subselect"]);
  return subquery;
}

const Expr* read_grouping(Node node, Reader& reader) {
  auto* grouping = reader.make<Grouping>(node.location());
  grouping->args = reader.expressions(node["args"]);
  return grouping;
}

const Expr* read_grouping_set(Node node, Reader& reader) {
  auto* set = reader.make<GroupingSet>(node.location());
  set->form = enumerator<GroupingSet::Form>(
      node["kind"], {"GROUPING_SET_EMPTY", "GROUPING_SET_ROLLUP", "GROUPING_SET_CUBE", "GROUPING_SET_SETS"});
  set->items = reader.expressions(node["content"]);
  return set;
}

const Expr* read_default(Node node, Reader& reader) { return reader.make<Default>(node.location()); }

/// The bits of a window's "frameOptions". Each bound's bit for the end is the next after that for the start.
namespace frame_bit {
constexpr int written = 0x1;
constexpr int rows = 0x4;
constexpr int groups = 0x8;
constexpr int between = 0x10;
constexpr int unbounded_preceding = 0x20;
constexpr int unbounded_following = 0x80;
constexpr int preceding = 0x800;
constexpr int following = 0x2000;
constexpr int exclude_current_row = 0x8000;
constexpr int exclude_group = 0x10000;
constexpr int exclude_ties = 0x20000;
}  // namespace frame_bit

FrameBound::Form bound_form(std::int64_t bits) {
  if (bits & frame_bit::unbounded_preceding) return FrameBound::unbounded_preceding;
  if (bits & frame_bit::unbounded_following) return FrameBound::unbounded_following;
  if (bits & frame_bit::preceding) return FrameBound::preceding;
  return bits & frame_bit::following ? FrameBound::following : FrameBound::current_row;
}

/// The operand that may be written before the node's own location.
const Expr* leading_operand(const Expr& expr) {
  if (const auto* operation = expr.as<Operation>()) return operation->left;
  if (const auto* logic = expr.as<Logic>()) return logic->args[0];
  if (const auto* test = expr.as<Test>()) return test->value;
  if (const auto* cast = expr.as<Cast>()) return cast->value;
  if (const auto* collate = expr.as<Collate>()) return collate->value;
  if (const auto* subquery = expr.as<Subquery>()) return subquery->left;
  if (const auto* call = expr.as<Call>()) return call->args.empty() ? nullptr : call->args[0];
  return nullptr;
}

}  // namespace

const Expr* Reader::expression(Node node) {
  using Read = const Expr* (*)(Node, Reader&);
  static constexpr std::pair<std::string_view, Read> readers[] = {
      {"A_Const", read_literal},
      {"ColumnRef", read_column},
      {"A_Expr", read_operation},
      {"ParamRef", read_parameter},
      {"FuncCall", read_call},
      {"TypeCast", read_cast},
      {"BoolExpr", read_logic},
      {"NullTest", read_test},
      {"BooleanTest", read_test},
      {"SubLink", read_subquery},
      {"CaseExpr", read_case},
      {"CoalesceExpr", read_choice},
      {"MinMaxExpr", read_choice},
      {"SQLValueFunction", read_value_function},
      {"SetToDefault", read_default},
      {"CollateClause", read_collate},
      {"A_ArrayExpr", read_array},
      {"RowExpr", read_row},
      {"A_Indirection", read_indirection},
      {"NamedArgExpr", read_named_argument},
      {"GroupingFunc", read_grouping},
      {"GroupingSet", read_grouping_set},
  };
  if (!node) return nullptr;
  check_stack_depth();
  for (const auto& [kind, read] : readers) {
    if (node.is(kind)) return read(node, *this);
  }
  throw unsupported_node(node);
}

ExprList Reader::expressions(Node nodes) {
  return list(nodes, [&](Node node) { return expression(node); });
}

const Call* read_function_call(Node node, Reader& reader) { return read_call(node, reader)->as<Call>(); }

List<Selector> read_selectors(Node nodes, Reader& reader) {
  return reader.list(nodes, [&](Node node) -> Selector {
    if (node.is("String")) return {.form = Selector::field, .name = reader.text(node)};
    if (node.is("A_Star")) return {.form = Selector::star};
    return {.form = node["is_slice"].flag() ? Selector::slice : Selector::element,
            .lower = reader.expression(node["lidx"]),
            .upper = reader.expression(node["uidx"])};
  });
}

List<SortItem> read_sort_items(Node nodes, Reader& reader) {
  return reader.list(nodes, [&](Node node) {
    return SortItem{.expr = reader.expression(node["node"]),
                    .descending = node["sortby_dir"].text() == "SORTBY_DESC",
                    .nulls = enumerator<SortItem::Nulls>(
                        node["sortby_nulls"], {"SORTBY_NULLS_DEFAULT", "SORTBY_NULLS_FIRST", "SORTBY_NULLS_LAST"}),
                    .symbol = reader.qualified_name(node["useOp"], node.location())};
  });
}

Window read_window(Node node, Reader& reader) {
  const std::int64_t bits = node["frameOptions"].integer();
  Window window{.name = reader.text(node["name"]),
                .base = reader.text(node["refname"]),
                .partition_by = reader.expressions(node["partitionClause"]),
                .order_by = read_sort_items(node["orderClause"], reader),
                .has_frame_clause = (bits & frame_bit::written) != 0,
                .start = {bound_form(bits), reader.expression(node["startOffset"])},
                .end = {bound_form(bits >> 1), reader.expression(node["endOffset"])},
                .has_between = (bits & frame_bit::between) != 0,
                .location = node.location()};
  if (bits & frame_bit::rows) window.unit = Window::rows;
  if (bits & frame_bit::groups) window.unit = Window::groups;
  if (bits & frame_bit::exclude_current_row) window.exclusion = Window::current_row;
  if (bits & frame_bit::exclude_group) window.exclusion = Window::group;
  if (bits & frame_bit::exclude_ties) window.exclusion = Window::ties;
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
