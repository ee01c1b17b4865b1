#include "catalog/bound/json_forms.h"

#include "types/registry.h"

namespace pgwisp::bound {
namespace {

class JsonArgsWriter {
 public:
  void add(ExprPtr expr) { args_.push_back(std::move(expr)); }
  void add_number(std::int64_t value) { add(make_constant(Datum::of_integer(value), {oid::int4})); }
  void add_name(std::string_view name) { add(make_constant(Datum::of_bytes(name), {oid::name})); }
  void add_passing(const std::vector<JsonArgument>& passing) {
    add_number(std::ssize(passing));
    for (const JsonArgument& argument : passing) {
      add_name(argument.name);
      add(argument.value);
    }
  }
  ExprList finish() { return std::move(args_); }

 private:
  ExprList args_;
};

/// Starts after the options.
class JsonArgsReader {
 public:
  explicit JsonArgsReader(const Expr& call) : next_(call.args.begin() + 1) {}

  const ExprPtr& take() { return *next_++; }
  int take_number() { return static_cast<int>(take()->as<Constant>()->value.get().integer()); }
  std::string take_name() { return std::string(take()->as<Constant>()->value.get().bytes()); }
  std::vector<JsonArgument> take_passing() {
    std::vector<JsonArgument> passing(take_number());
    for (JsonArgument& argument : passing) argument = {take_name(), take()};
    return passing;
  }

 private:
  ExprList::const_iterator next_;
};

}  // namespace

Intrinsic json_form_of(const Expr& expr) {
  const auto* call = expr.as<Call>();
  const bool may_be_form = call != nullptr && call->spelling == Spelling::keyword;
  const registry::Function* function = may_be_form ? registry::find_function(call->function) : nullptr;
  const Intrinsic intrinsic = function != nullptr ? function->builtin->intrinsic : Intrinsic::none;
  return sql_json::is_form(intrinsic) ? intrinsic : Intrinsic::none;
}

std::string_view json_source_name(const Expr& expr) {
  const Intrinsic form = json_form_of(expr);
  if (form == Intrinsic::none) return "";
  return form == Intrinsic::json_table ? "json_table" : sql_json::keyword_of(json_options_of(expr).syntax);
}

sql_json::Options json_options_of(const Expr& call) {
  return sql_json::Options::from(call.args.front()->as<Constant>()->value.get());
}

ExprPtr make_json_form(Intrinsic form, sql_json::Options options, ValueType type, ExprList args, int location) {
  args.insert(args.begin(), make_constant(options.to_datum(), {oid::int8}));
  const Oid function = registry::functions_named(sql_json::name_of(form)).front().oid;
  return make_expr(Call{.function = function, .spelling = Spelling::keyword}, type, std::move(args), location);
}

ExprPtr JsonQuery::to_call(int location) const {
  JsonArgsWriter args;
  args.add_name(column);
  for (const ExprPtr& part : {document, path, on_empty, on_error}) args.add(part);
  args.add_passing(passing);
  return make_json_form(Intrinsic::json_query, options, type, args.finish(), location);
}

JsonQuery JsonQuery::from_call(const Expr& call) {
  JsonArgsReader args(call);
  return {json_options_of(call), call.type,   args.take_name(), args.take(),
          args.take(),           args.take(), args.take(),      args.take_passing()};
}

ExprPtr JsonTable::to_call(int location) const {
  JsonArgsWriter args;
  args.add(document);
  args.add_passing(passing);
  args.add_number(std::ssize(paths));
  for (const Path& path : paths) {
    args.add_name(path.name);
    args.add(path.path);
    args.add_number(path.depth);
    args.add_number(std::ssize(path.columns));
    for (const Column& column : path.columns) column.query ? args.add(column.query) : args.add_name(column.name);
  }
  return make_json_form(Intrinsic::json_table, options, {oid::record}, args.finish(), location);
}

JsonTable JsonTable::from_call(const Expr& call) {
  JsonArgsReader args(call);
  JsonTable table{json_options_of(call), args.take(), args.take_passing()};
  table.paths.resize(args.take_number());
  for (Path& path : table.paths) {
    path = {args.take_name(), args.take(), args.take_number()};
    path.columns.resize(args.take_number());
    for (Column& column : path.columns) {
      const ExprPtr& arg = args.take();
      const auto* name = arg->as<Constant>();
      column = name != nullptr ? Column{std::string(name->value.get().bytes())}
                               : Column{JsonQuery::from_call(*arg).column, arg};
    }
  }
  return table;
}

}  // namespace pgwisp::bound
