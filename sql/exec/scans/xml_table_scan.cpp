#include "sql/exec/scans/xml_table_scan.h"

#include <optional>

#include "base/sql_error.h"
#include "catalog/bound/xml_table.h"
#include "sql/context/statement_context.h"
#include "types/registry.h"
#include "types/value_io.h"
#include "types/xml/xpath.h"

namespace pgwisp::exec {
namespace {

struct XmlTableScan final : Operator {
  struct CompiledColumn {
    Program path;
    Program default_value;
  };

  /// Finds all the texts as it starts, and converts those of a row as it gives that.
  struct State final : Cursor {
    State(const XmlTableScan& plan, Run& run) : plan(plan), run(run) {}

    void start() override {
      cells.reset();
      row = 0;
      next_text = 0;
      Arena& arena = run.scratch(plan.start_scratch);
      arena.reset();
      const Datum document = run.evaluate(plan.document);
      if (document.is_null()) return;
      xml::PathQuery rows{.document = document.bytes(), .namespaces = namespaces()};
      rows.path = path_of(run.evaluate(plan.row_path), "row");
      cells = xml::find_cells(run.context(), arena, rows, column_paths());
    }

    bool next() override {
      if (!cells || row == cells->row_count) return false;
      ++row;
      check_interrupts();
      run.scratch(plan.row_scratch).reset();
      for (std::size_t index = 0; index < plan.columns.size(); ++index)
        run[plan.registers.first + static_cast<Slot>(index)] = value_of(index);
      return true;
    }

    static std::string path_of(Datum path, std::string_view whose) {
      if (path.is_null())
        throw SqlError(SqlState::null_value_not_allowed, "{} filter expression must not be null", whose);
      if (path.bytes().empty())
        throw SqlError(xml::bad_path_state(SqlState::data_exception), "{} path filter must not be empty string", whose);
      return std::string(path.bytes());
    }

    std::vector<xml::Namespace> namespaces() {
      std::vector<xml::Namespace> found;
      for (std::size_t index = 0; const bound::XmlTable::Namespace& written : plan.table.namespaces) {
        const Datum uri = run.evaluate(plan.uris[index++]);
        if (uri.is_null()) throw SqlError(SqlState::null_value_not_allowed, "namespace URI must not be null");
        if (written.prefix.empty())
          throw SqlError(SqlState::feature_not_supported, "DEFAULT namespace is not supported");
        found.push_back({written.prefix, std::string(uri.bytes())});
      }
      return found;
    }

    std::vector<xml::ColumnPath> column_paths() {
      std::vector<xml::ColumnPath> paths;
      for (std::size_t index = 0; index < plan.columns.size(); ++index) {
        const bound::XmlTable::Column& column = plan.table.columns[index];
        if (column.is_ordinality) continue;
        paths.push_back({column.path ? path_of(run.evaluate(plan.columns[index].path), "column") : column.name,
                         &run.context().type(column.type.oid)});
      }
      return paths;
    }

    Datum value_of(std::size_t index) {
      const bound::XmlTable::Column& column = plan.table.columns[index];
      if (column.is_ordinality) return Datum::of_integer(static_cast<std::int64_t>(row));
      if (const Datum text = cells->texts[next_text++]; !text.is_null())
        return ValueIo(run.context(), run.scratch(plan.row_scratch), column.type.oid, column.type.typmod)
            .input(text.bytes());
      const Datum value = column.default_value ? run.evaluate(plan.columns[index].default_value) : Datum::null();
      if (value.is_null() && column.not_null)
        throw SqlError(SqlState::null_value_not_allowed, "null is not allowed in column \"{}\"", column.name);
      return value;
    }

    const XmlTableScan& plan;
    Run& run;
    std::optional<xml::Cells> cells;
    std::size_t row = 0;
    std::size_t next_text = 0;
  };

  explicit XmlTableScan(const SetItem& item)
      : table(bound::XmlTable::from_args(item.expr->args)), registers(item.columns) {}

  void prepare(Compiler& compiler) override {
    start_scratch = compiler.new_scratch();
    row_scratch = compiler.new_scratch();
    document = compiler.compile(*table.document, start_scratch);
    row_path = compiler.compile(*table.row_path, start_scratch);
    for (const bound::XmlTable::Namespace& each : table.namespaces)
      uris.push_back(compiler.compile(*each.uri, start_scratch));
    for (const bound::XmlTable::Column& column : table.columns) {
      CompiledColumn& compiled = columns.emplace_back();
      if (column.path) compiled.path = compiler.compile(*column.path, start_scratch);
      if (column.default_value) compiled.default_value = compiler.compile(*column.default_value, row_scratch);
    }
    compiler.define(registers);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  bound::XmlTable table;
  Columns registers;
  Scratch start_scratch = 0;
  Scratch row_scratch = 0;
  Program document;
  Program row_path;
  std::vector<Program> uris;
  std::vector<CompiledColumn> columns;
};

}  // namespace

OperatorPtr try_xml_table_scan(const SetItem& item) {
  const auto* call = item.expr->as<bound::Call>();
  const registry::Function* function = call != nullptr ? registry::find_function(call->function) : nullptr;
  if (function == nullptr || function->builtin->intrinsic != Intrinsic::xml_table) return nullptr;
  return std::make_shared<XmlTableScan>(item);
}

}  // namespace pgwisp::exec
