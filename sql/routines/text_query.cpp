#include "sql/routines/text_query.h"

#include "sql/routines/read_only_query.h"
#include "sql/statements/run_context.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

class TextCollector final : public RowSink {
 public:
  TextCollector(TextQuery& result, StatementContext& context, Arena& arena) : result_(result), arena_(arena) {
    for (const bound::ValueType& type : result.types) writers_.emplace_back(context, scratch_, type.oid, type.typmod);
  }

  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* row : rows) {
      scratch_.reset();
      const std::span<TextQuery::Cell> cells = arena_.make_array<TextQuery::Cell>(writers_.size());
      for (std::size_t column = 0; column < cells.size(); ++column) {
        if (!row[column].is_null()) cells[column] = arena_.copy(writers_[column].text(row[column]));
      }
      result_.rows.emplace_back(cells);
    }
  }

 private:
  TextQuery& result_;
  Arena& arena_;
  Arena scratch_;
  std::vector<ValueIo> writers_;
};

}  // namespace

TextQuery::TextQuery(std::string_view sql, StatementContext& context, Arena& arena) {
  std::optional<TextCollector> collector;
  run_read_only(sql, dynamic_cast<RunContext&>(context), [&](std::span<const ResultColumn> columns) -> RowSink& {
    types.clear();
    rows.clear();
    for (const ResultColumn& column : columns) types.push_back(column.type);
    return collector.emplace(*this, context, arena);
  });
}

}  // namespace pgwisp
