#include "sql/exec/scans/function_scan.h"

#include <algorithm>
#include <optional>

#include "base/sql_error.h"
#include "catalog/bound/json_forms.h"
#include "sql/context/statement_context.h"
#include "sql/eval/container_operations.h"
#include "sql/exec/scans/json_table_scan.h"
#include "sql/exec/scans/xml_table_scan.h"
#include "types/containers/record.h"

namespace pgwisp::exec {
namespace {

struct CompiledItem {
  CompiledItem(const SetItem& item, Compiler& compiler)
      : item(item), call_scratch(compiler.new_scratch()), row_scratch(compiler.new_scratch()) {
    const auto* called = item.expr->as<bound::Call>();
    if (called == nullptr || bound::json_form_of(*item.expr) != Intrinsic::none) {
      value = compiler.compile(*item.expr, call_scratch);
      return;
    }
    call = compiler.compile_call(called->function, item.expr->args, item.expr->type.oid, called->input_collation,
                                 call_scratch);
    call.site->variadic_array = called->variadic_array;
    if (item.is_composite)
      call.site->result_fields = eval::make_fields(item.names, item.columns.types, compiler.arena());
    const std::size_t output_count = call.function.set == nullptr ? 1 : call.function.output_types.size();
    has_outputs = output_count > 1;
    if (has_outputs && !item.is_composite) pack_outputs(compiler);
  }

  /// In a select list, a function's OUT columns are one record.
  void pack_outputs(Compiler& compiler) {
    std::vector<std::string> names(1);
    for (const char letter : call.function.output_names)
      letter == ',' ? void(names.emplace_back()) : names.back().push_back(letter);
    std::vector<bound::ValueType> types;
    for (const Oid declared : call.function.output_types) {
      const Type& type = compiler.context().type(declared);
      const Oid resolved = declared == oid::anyelement ? call.site->argument_types[0]->element : type.oid;
      types.push_back({resolved, -1, compiler.context().type(resolved).collation});
    }
    outputs = compiler.new_slots(types.size());
    layout.emplace(compiler.context(), eval::make_fields(names, types, compiler.arena()));
  }

  const SetItem& item;
  Scratch call_scratch;
  Scratch row_scratch;
  /// The first is for a call, and the second for any other expression.
  PlannedCall call;
  Program value;
  bool has_outputs = false;
  Slot outputs = 0;
  std::optional<RecordLayout> layout;
};

/// Runs one item.
class ItemReader {
 public:
  ItemReader(const CompiledItem& plan, Run& run)
      : plan_(plan),
        run_(run),
        ops_(plan.call.function.set),
        state_(ops_ == nullptr ? nullptr : run.arena().allocate_aligned(ops_->state.size)) {}
  ItemReader(const ItemReader&) = delete;
  ItemReader& operator=(const ItemReader&) = delete;
  ~ItemReader() { stop(); }

  void start() {
    stop();
    run_.scratch(plan_.call_scratch).reset();
    run_.execute(plan_.call.arguments);
    is_running_ = ops_ == nullptr || ops_->start(state_, run_.frame(plan_.call.arguments.result));
    has_state_ = is_running_ && ops_ != nullptr;
  }

  /// Once it has ended, it gives NULLs.
  bool next() {
    if (is_running_ && read()) return true;
    is_running_ = false;
    std::fill_n(columns(), plan_.item.columns.size(), Datum::null());
    return false;
  }

 private:
  Datum* columns() const { return &run_[plan_.item.columns.first]; }

  void stop() {
    if (std::exchange(has_state_, false) && ops_->state.destroy != nullptr) ops_->state.destroy(state_);
  }

  bool read() {
    if (ops_ == nullptr) {
      is_running_ = false;
      give(plan_.call.site == nullptr ? run_.evaluate(plan_.value)
                                      : plan_.call.function.call(run_.frame(plan_.call.arguments.result)));
      return true;
    }
    Arena& arena = run_.scratch(plan_.row_scratch);
    arena.reset();
    if (plan_.layout) {
      if (!ops_->next(state_, arena, &run_[plan_.outputs])) return false;
      *columns() = plan_.layout->make(arena, {&run_[plan_.outputs], plan_.call.function.output_types.size()});
      return true;
    }
    if (plan_.has_outputs || !plan_.item.is_composite) return ops_->next(state_, arena, columns());
    Datum value = Datum::null();
    if (!ops_->next(state_, arena, &value)) return false;
    give(value);
    return true;
  }

  void give(Datum value) const {
    if (!plan_.item.is_composite) {
      *columns() = value;
    } else if (value.is_null()) {
      std::fill_n(columns(), plan_.item.columns.size(), value);
    } else {
      unpack(Record(value));
    }
  }

  void unpack(const Record& record) const {
    const std::vector<bound::ValueType>& types = plan_.item.columns.types;
    const bool is_declared = plan_.item.expr->type.oid == oid::record;
    if (is_declared && record.size() != types.size()) throw mismatch();
    for (std::size_t field = 0; field < types.size(); ++field) {
      if (is_declared && record.field_type(field).oid != types[field].oid) throw mismatch();
      columns()[field] =
          types[field].oid == oid::none ? Datum::null() : record.field_as(field, types[field].oid, run_.context());
    }
  }

  static SqlError mismatch() {
    return {SqlState::datatype_mismatch, "function return row and query-specified return row do not match"};
  }

  const CompiledItem& plan_;
  Run& run_;
  const SetOps* ops_;
  void* state_;
  bool has_state_ = false;
  bool is_running_ = false;
};

struct FunctionScan final : Operator {
  struct State final : Cursor {
    State(const FunctionScan& plan, Run& run)
        : plan(plan), run(run), readers(run.arena().make_array<ItemReader*>(plan.compiled.size())) {
      std::ranges::transform(plan.compiled, readers.begin(),
                             [&](const CompiledItem& item) { return run.arena().make<ItemReader>(item, run); });
    }
    void start() override {
      for (ItemReader* reader : readers) reader->start();
      count = 0;
    }
    bool next() override {
      check_interrupts();
      bool has_row = false;
      for (ItemReader* reader : readers) has_row = reader->next() || has_row;
      if (plan.ordinality >= 0) run[plan.ordinality] = Datum::of_integer(++count);
      return has_row;
    }

    const FunctionScan& plan;
    Run& run;
    std::span<ItemReader*> readers;
    std::int64_t count = 0;
  };

  FunctionScan(std::vector<SetItem> items, Slot ordinality) : items(std::move(items)), ordinality(ordinality) {}

  void prepare(Compiler& compiler) override {
    compiled.reserve(items.size());
    for (const SetItem& item : items) {
      compiled.emplace_back(item, compiler);
      compiler.define(item.columns);
    }
    if (ordinality >= 0) compiler.define(ordinality);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::vector<SetItem> items;
  Slot ordinality;
  std::vector<CompiledItem> compiled;
};

}  // namespace

OperatorPtr make_function_scan(std::vector<SetItem> items, Slot ordinality) {
  if (OperatorPtr scan = try_xml_table_scan(items.front())) return scan;
  if (OperatorPtr scan = try_json_table_scan(items.front())) return scan;
  return std::make_shared<FunctionScan>(std::move(items), ordinality);
}

}  // namespace pgwisp::exec
