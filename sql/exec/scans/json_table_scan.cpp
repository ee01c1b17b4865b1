#include "sql/exec/scans/json_table_scan.h"

#include <deque>
#include <optional>

#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/json_query.h"
#include "types/json/path/searcher.h"

namespace pgwisp::exec {
namespace {

/// Each item of a path is joined to the rows of the paths nested in it, one path after another. An item for which they
/// have none is a row by itself.
struct JsonTableScan final : Operator {
  struct CompiledColumn {
    /// Nothing for FOR ORDINALITY.
    std::optional<eval::JsonQueryPlan> query;
    Datum path = Datum::null();
  };
  struct CompiledPath {
    Datum path = Datum::null();
    Scratch scratch = 0;
    std::vector<CompiledColumn> columns;
    /// Indexes into `paths`.
    std::vector<std::size_t> nested;
  };

  /// How far the items of a path have been read.
  struct Place {
    Place(CallContext& context, Arena& arena) : searcher(context, arena) {}

    json_path::Searcher searcher;
    std::vector<Jsonb> items;
    std::size_t taken = 0;
    /// The last item taken is part of the present row.
    bool is_in_row = false;
    /// Which of the nested paths is being read.
    std::size_t branch = 0;
  };

  struct State final : Cursor {
    State(const JsonTableScan& plan, Run& run) : plan(plan), run(run) {
      for (const CompiledPath& path : plan.paths) places.emplace_back(run.context(), run.scratch(path.scratch));
    }

    void start() override {
      for (Place& place : places) place.is_in_row = false;
      places[0].items.clear();
      run.scratch(plan.start_scratch).reset();
      const Datum document = run.evaluate(plan.document);
      if (document.is_null()) return;
      run.execute(plan.values);
      open(0, Jsonb::from(document));
    }

    bool next() override {
      check_interrupts();
      if (!advance(0)) return false;
      run.scratch(plan.row_scratch).reset();
      const sql_json::Passing variables = variables_in(plan.row_scratch);
      Slot slot = plan.registers.first;
      for (std::size_t index = 0; index < places.size(); ++index) {
        const Place& place = places[index];
        for (const CompiledColumn& column : plan.paths[index].columns) {
          run[slot++] = !place.is_in_row ? Datum::null()
                        : column.query   ? column.query->evaluate(run, place.items[place.taken - 1].to_datum(),
                                                                  column.path, std::cref(variables))
                                         : Datum::of_integer(static_cast<std::int64_t>(place.taken));
        }
      }
      return true;
    }

    sql_json::Passing variables_in(Scratch scratch) const {
      return {plan.passing.parameters, &run[plan.values.result], run.context(), run.scratch(scratch)};
    }

    void open(std::size_t index, Jsonb document) {
      const CompiledPath& path = plan.paths[index];
      Place& place = places[index];
      run.scratch(path.scratch).reset();
      const bool is_silent = plan.table.options.on_error != sql_json::Behavior::error;
      json_path::Found found =
          place.searcher.find({document, path.path.bytes(), variables_in(path.scratch), is_silent, false, true});
      place.items = found.has_failed ? std::vector<Jsonb>() : std::move(found.values);
      place.taken = 0;
    }

    /// Moves to the next row of a path and of those in it.
    bool advance(std::size_t index) {
      check_stack_depth();
      Place& place = places[index];
      if (place.is_in_row && advance_nested(index)) return true;
      place.is_in_row = place.taken < place.items.size();
      if (!place.is_in_row) return false;
      ++place.taken;
      open_branch(index, 0);
      advance_nested(index);
      return true;
    }

    bool advance_nested(std::size_t index) {
      const std::vector<std::size_t>& nested = plan.paths[index].nested;
      for (const Place& place = places[index]; place.branch < nested.size(); open_branch(index, place.branch + 1)) {
        if (advance(nested[place.branch])) return true;
      }
      return false;
    }

    void open_branch(std::size_t index, std::size_t branch) {
      Place& place = places[index];
      place.branch = branch;
      const std::vector<std::size_t>& nested = plan.paths[index].nested;
      if (branch < nested.size()) open(nested[branch], place.items[place.taken - 1]);
    }

    const JsonTableScan& plan;
    Run& run;
    std::deque<Place> places;
  };

  explicit JsonTableScan(const SetItem& item)
      : table(bound::JsonTable::from_call(*item.expr)), passing(table.passing), registers(item.columns) {}

  /// It borrows from `table`.
  static Datum text_of(const bound::ExprPtr& path) { return path->as<bound::Constant>()->value.get(); }

  CompiledColumn compile(const bound::JsonTable::Column& column, Compiler& compiler) const {
    if (!column.query) return {};
    const bound::JsonQuery query = bound::JsonQuery::from_call(*column.query);
    const auto compile_default = [&](const bound::Expr& value) { return compiler.compile(value, row_scratch); };
    return {eval::JsonQueryPlan(query, row_scratch, compiler, compile_default), text_of(query.path)};
  }

  void prepare(Compiler& compiler) override {
    start_scratch = compiler.new_scratch();
    row_scratch = compiler.new_scratch();
    document = compiler.compile(*table.document, start_scratch);
    values = compiler.compile_list(passing.values, start_scratch);
    std::vector<std::size_t> enclosing;
    for (const bound::JsonTable::Path& path : table.paths) {
      enclosing.resize(path.depth);
      if (!enclosing.empty()) paths[enclosing.back()].nested.push_back(paths.size());
      enclosing.push_back(paths.size());
      paths.push_back({text_of(path.path), compiler.new_scratch()});
      for (const bound::JsonTable::Column& column : path.columns)
        paths.back().columns.push_back(compile(column, compiler));
    }
    compiler.define(registers);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  bound::JsonTable table;
  eval::JsonPassing passing;
  Columns registers;
  Scratch start_scratch = 0;
  Scratch row_scratch = 0;
  Program document;
  Program values;
  std::vector<CompiledPath> paths;
};

}  // namespace

OperatorPtr try_json_table_scan(const SetItem& item) {
  return bound::json_form_of(*item.expr) == Intrinsic::json_table ? std::make_shared<JsonTableScan>(item) : nullptr;
}

}  // namespace pgwisp::exec
