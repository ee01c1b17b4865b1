#include "sql/syntax/read_json.h"

#include "base/ascii.h"
#include "sql/syntax/read_clauses.h"
#include "sql/syntax/scanner.h"
#include "sql/syntax/syntax_json.h"

namespace pgwisp::syntax {
namespace {

using JsonSyntax = sql_json::Syntax;

template <class T>
List<T> json_list_of(const T& item, Reader& reader) {
  const std::span<T> list = reader.arena().make_array<T>(1);
  list[0] = item;
  return list;
}

JsonFormat read_json_format(pg::JsonFormat& node) {
  const int encoding =
      enumerator<int>(take(node.encoding), {pg::JS_ENC_DEFAULT, pg::JS_ENC_UTF8, pg::JS_ENC_UTF16, pg::JS_ENC_UTF32});
  if (take(node.format_type) == pg::JS_FORMAT_DEFAULT) return {};
  return {static_cast<sql_json::Format>(static_cast<int>(sql_json::Format::json) + encoding), node.location};
}

JsonValue read_json_value(pg::JsonValueExpr& node, Reader& reader) {
  return {reader.expression(take(node.raw_expr)), reader.read(take(node.format), read_json_format)};
}

JsonValue read_json_member(pg::JsonKeyValue& node, Reader& reader) {
  const Expr* key = reader.expression(take(node.key));
  JsonValue member = reader.read(take(node.value), read_json_value);
  member.key = key;
  return member;
}

JsonValue read_json_argument(pg::JsonArgument& node, Reader& reader) {
  JsonValue argument = reader.read(take(node.val), read_json_value);
  argument.name = reader.text(take(node.name));
  return argument;
}

JsonReturning read_json_output(pg::JsonOutput& node, Reader& reader) {
  return {reader.type_name(take(node.typeName)), reader.read(take(node.returning), [&](pg::JsonReturning& returning) {
            return reader.read(take(returning.format), read_json_format);
          })};
}

/// From a node that has a location and may have RETURNING.
template <class Fields>
JsonConstructor* make_json_constructor(JsonSyntax syntax, Fields& node, Reader& reader) {
  auto* constructor = reader.make<JsonConstructor>(node.location);
  constructor->options.syntax = syntax;
  constructor->returning = reader.read(take(node.output), read_json_output);
  return constructor;
}

const Expr* read_json_object(pg::JsonObjectConstructor& node, Reader& reader) {
  JsonConstructor* object = make_json_constructor(JsonSyntax::object, node, reader);
  object->values = reader.list(take(node.exprs), read_json_member);
  object->options.absent_on_null = take(node.absent_on_null);
  object->options.unique_keys = take(node.unique);
  return object;
}

const Expr* read_json_array(pg::JsonArrayConstructor& node, Reader& reader) {
  JsonConstructor* array = make_json_constructor(JsonSyntax::array, node, reader);
  array->values = reader.list(take(node.exprs), read_json_value);
  array->options.absent_on_null = take(node.absent_on_null);
  return array;
}

/// It stands for `(SELECT JSON_ARRAYAGG(q.a) FROM (query) q(a))`, and is shown as that.
const Expr* read_json_array_query(pg::JsonArrayQueryConstructor& node, Reader& reader) {
  static constexpr std::string_view names[] = {"q", "a"};
  auto* rows = reader.make<FromSubquery>(node.location);
  rows->query = reader.query(take(node.query));
  rows->alias = {names[0], Names(names).last(1)};
  rows->needs_one_column = true;

  auto* column = reader.make<ColumnRef>(node.location);
  column->names = names;
  JsonConstructor* aggregate = make_json_constructor(JsonSyntax::array_aggregate, node, reader);
  aggregate->values = json_list_of(JsonValue{column, reader.read(take(node.format), read_json_format)}, reader);
  aggregate->options.absent_on_null = take(node.absent_on_null);
  aggregate->clauses.location = node.location;

  auto* select = reader.make<Select>();
  select->targets = json_list_of(Target{.expr = aggregate}, reader);
  select->from = json_list_of<const FromItem*>(rows, reader);
  auto* subquery = reader.make<Subquery>(node.location);
  subquery->query = select;
  JsonConstructor* array = make_json_constructor(JsonSyntax::array, node, reader);
  array->subquery = subquery;
  return array;
}

JsonConstructor* read_json_aggregate(JsonSyntax syntax, Node shared, const JsonValue& value, Reader& reader) {
  return reader.read(shared, [&](pg::JsonAggConstructor& node) {
    JsonConstructor* aggregate = make_json_constructor(syntax, node, reader);
    aggregate->values = json_list_of(value, reader);
    Call& clauses = aggregate->clauses;
    clauses.location = node.location;
    clauses.order_by = reader.list(take(node.agg_order), read_sort_item);
    clauses.filter = reader.expression(take(node.agg_filter));
    if (const Node over = take(node.over)) clauses.over = reader.arena().make<Window>(reader.read(over, read_window));
    return aggregate;
  });
}

const Expr* read_json_object_aggregate(pg::JsonObjectAgg& node, Reader& reader) {
  JsonConstructor* aggregate = read_json_aggregate(JsonSyntax::object_aggregate, take(node.constructor),
                                                   reader.read(take(node.arg), read_json_member), reader);
  aggregate->options.absent_on_null = take(node.absent_on_null);
  aggregate->options.unique_keys = take(node.unique);
  return aggregate;
}

const Expr* read_json_array_aggregate(pg::JsonArrayAgg& node, Reader& reader) {
  JsonConstructor* aggregate = read_json_aggregate(JsonSyntax::array_aggregate, take(node.constructor),
                                                   reader.read(take(node.arg), read_json_value), reader);
  aggregate->options.absent_on_null = take(node.absent_on_null);
  return aggregate;
}

/// The tree does not show WITHOUT UNIQUE KEYS, so the words of the call at `location` are searched.
void refuse_json_keys_clause(std::string_view text, int location) {
  Scanner scanner(text, location);
  Token before = scanner.next_significant();
  int depth = 0;
  do {
    check_interrupts();
    const Token token = scanner.next_significant();
    if (token.kind == Token::end_of_text) return;
    depth += static_cast<int>(token.in(text) == "(") - static_cast<int>(token.in(text) == ")");
    if (depth == 1 && before.in(text) != "." && ascii::equal_ignoring_case(token.in(text), "unique"))
      throw syntax_error_at(text, before.start);
    before = token;
  } while (depth > 0);
}

const Expr* read_json_parse(pg::JsonParseExpr& node, Reader& reader) {
  JsonConstructor* parse = make_json_constructor(JsonSyntax::parse, node, reader);
  const JsonValue value = reader.read(take(node.expr), read_json_value);
  parse->values = json_list_of(value, reader);
  parse->options.unique_keys = take(node.unique_keys);
  if (reader.has(Addition::json_parse)) return parse;

  // Before it had a syntax of its own, this was a call like any other.
  if (value.format.location >= 0) throw syntax_error_at(reader.source(), value.format.location);
  refuse_json_keys_clause(reader.source(), node.location);
  auto* call = reader.make<Call>(node.location);
  call->name = {.name = "json", .location = node.location};
  call->args = json_list_of(value.expr, reader);
  return call;
}

const Expr* read_json_scalar(pg::JsonScalarExpr& node, Reader& reader) {
  JsonConstructor* scalar = make_json_constructor(JsonSyntax::scalar, node, reader);
  scalar->values = json_list_of(JsonValue{reader.expression(take(node.expr))}, reader);
  return scalar;
}

const Expr* read_json_serialize(pg::JsonSerializeExpr& node, Reader& reader) {
  JsonConstructor* serialize = make_json_constructor(JsonSyntax::serialize, node, reader);
  serialize->values = json_list_of(reader.read(take(node.expr), read_json_value), reader);
  return serialize;
}

const Expr* read_json_test(pg::JsonIsPredicate& node, Reader& reader) {
  auto* test = reader.make<JsonTest>(node.location);
  const int shape = enumerator<int>(take(node.item_type),
                                    {pg::JS_TYPE_ANY, pg::JS_TYPE_OBJECT, pg::JS_TYPE_ARRAY, pg::JS_TYPE_SCALAR});
  test->options.syntax = static_cast<JsonSyntax>(static_cast<int>(JsonSyntax::is_any) + shape);
  test->options.format = reader.read(take(node.format), read_json_format).format;
  test->options.unique_keys = take(node.unique_keys);
  test->value = reader.expression(take(node.expr));
  return test;
}

JsonBehavior read_json_behavior(pg::JsonBehavior& node, Reader& reader) {
  const auto behavior = enumerator<sql_json::Behavior>(
      take(node.btype), {pg::JSON_BEHAVIOR_NULL, pg::JSON_BEHAVIOR_ERROR, pg::JSON_BEHAVIOR_TRUE,
                         pg::JSON_BEHAVIOR_FALSE, pg::JSON_BEHAVIOR_UNKNOWN, pg::JSON_BEHAVIOR_EMPTY_ARRAY,
                         pg::JSON_BEHAVIOR_EMPTY_OBJECT, pg::JSON_BEHAVIOR_DEFAULT});
  return {true, behavior, reader.expression(take(node.expr)), node.location};
}

template <class Fields>
void read_json_clauses(Fields& node, JsonClauses& clauses, Reader& reader) {
  clauses.wrapper = enumerator<sql_json::Wrapper>(
      take(node.wrapper), {pg::JSW_UNSPEC, pg::JSW_NONE, pg::JSW_CONDITIONAL, pg::JSW_UNCONDITIONAL});
  clauses.omits_quotes = take(node.quotes) == pg::JS_QUOTES_OMIT;
  clauses.on_empty = reader.read(take(node.on_empty), read_json_behavior);
  clauses.on_error = reader.read(take(node.on_error), read_json_behavior);
}

const Expr* read_json_query(pg::JsonFuncExpr& node, Reader& reader) {
  auto* query = reader.make<JsonQuery>(node.location);
  const int function = enumerator<int>(take(node.op), {pg::JSON_EXISTS_OP, pg::JSON_QUERY_OP, pg::JSON_VALUE_OP});
  query->clauses.syntax = static_cast<JsonSyntax>(static_cast<int>(JsonSyntax::exists) + function);
  query->document = reader.read(take(node.context_item), read_json_value);
  query->clauses.path = reader.expression(take(node.pathspec));
  query->passing = reader.list(take(node.passing), read_json_argument);
  query->clauses.returning = reader.read(take(node.output), read_json_output);
  read_json_clauses(node, query->clauses, reader);
  return query;
}

JsonColumn read_json_column(pg::JsonTableColumn& node, Reader& reader);

JsonColumn read_json_path(Node specification, Node columns, Reader& reader) {
  check_stack_depth();
  JsonColumn path = reader.read(specification, [&](pg::JsonTablePathSpec& node) {
    const Node text = take(node.string);
    reader.refuse_parameter(text);
    return JsonColumn{.form = JsonColumn::path,
                      .name = reader.text(take(node.name)),
                      .clauses = {.path = reader.expression(text)},
                      .location = take(node.name_location)};
  });
  const List<JsonColumn> list = reader.list(columns, read_json_column);
  path.first_column = list.data();
  path.column_count = list.size();
  return path;
}

JsonColumn read_json_column(pg::JsonTableColumn& node, Reader& reader) {
  const pg::JsonTableColumnType kind = take(node.coltype);
  const JsonColumn path = read_json_path(take(node.pathspec), take(node.columns), reader);
  if (kind == pg::JTC_NESTED) return path;
  const bool is_query =
      kind == pg::JTC_FORMATTED || node.quotes != pg::JS_QUOTES_UNSPEC || node.wrapper != pg::JSW_UNSPEC;
  JsonColumn column{.form = kind == pg::JTC_FOR_ORDINALITY ? JsonColumn::ordinality : JsonColumn::computed,
                    .name = reader.text(take(node.name)),
                    .clauses = path.clauses,
                    .location = node.location};
  column.clauses.syntax = kind == pg::JTC_EXISTS ? JsonSyntax::exists
                          : is_query             ? JsonSyntax::query
                                                 : JsonSyntax::value;
  column.clauses.returning = {reader.type_name(take(node.typeName)), reader.read(take(node.format), read_json_format)};
  read_json_clauses(node, column.clauses, reader);
  return column;
}

constexpr KindReader<const Expr*> json_readers[] = {
    reads<read_json_object>(),
    reads<read_json_array>(),
    reads<read_json_array_query>(),
    reads<read_json_object_aggregate>(),
    reads<read_json_array_aggregate>(),
    reads<read_json_parse>(),
    reads<read_json_scalar>(),
    reads<read_json_serialize>(),
    reads<read_json_test>(),
    reads<read_json_query>(),
};

}  // namespace

const Expr* read_json_expression(Node node, Reader& reader) {
  const auto* entry = std::ranges::find(json_readers, node.tag(), &KindReader<const Expr*>::tag);
  return entry != std::end(json_readers) ? entry->read(node, reader) : nullptr;
}

FromJsonTable* read_json_table(pg::JsonTable& node, Reader& reader) {
  auto* table = reader.make<FromJsonTable>(node.location);
  table->document = reader.read(take(node.context_item), read_json_value);
  table->passing = reader.list(take(node.passing), read_json_argument);
  table->root = read_json_path(take(node.pathspec), take(node.columns), reader);
  table->on_error = reader.read(take(node.on_error), read_json_behavior);
  table->lateral = take(node.lateral);
  return table;
}

}  // namespace pgwisp::syntax
