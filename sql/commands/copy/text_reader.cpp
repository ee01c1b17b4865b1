// Rows from the text and CSV formats.

#include <algorithm>
#include <utility>
#include "catalog/objects/relation.h"
#include "conversion/utf8.h"
#include "sql/commands/copy/field_splitter.h"
#include "sql/commands/copy/hints.h"
#include "sql/commands/copy/line_reader.h"
#include "sql/commands/copy/row_reader.h"
#include "sql/context/statement_context.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/column_default.h"
#include "types/input_faults.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

constexpr std::size_t longest_quoted_data = 100;

std::string quoted_briefly(std::string_view text) {
  return fmt::format(R"("{}{}")", utf8::truncate(text, longest_quoted_data),
                     text.size() > longest_quoted_data ? "..." : "");
}

class TextReader final : public CopyRowReader {
 public:
  TextReader(const catalog::Relation& table, std::span<const int> numbers, const CopyOptions& options,
             StatementContext& context, Arena& arena)
      : table_(table),
        options_(options),
        context_(context),
        arena_(arena),
        lines_(context.client(), options),
        splitter_(options, numbers.size() + 1) {
    names_.reserve(numbers.size());
    for (const int number : numbers) names_.emplace_back(table.column(number).name);
    const std::vector<bool> force_not_null = columns_in_option(options.force_not_null, names_, &table);
    const std::vector<bool> force_null = columns_in_option(options.force_null, names_, &table);
    columns_.reserve(numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const bound::ValueType type = table.column(numbers[index]).type;
      columns_.push_back({ValueIo(context, arena, type.oid, type.typmod), numbers[index] - 1, force_not_null[index],
                          force_null[index]});
    }
    for (std::size_t index = 0; options.default_text && index < numbers.size(); ++index) {
      const bound::ExprPtr value = default_of(table.column(numbers[index]), context.catalog());
      Default& planned = defaults_.emplace_back();
      if (value == nullptr) continue;
      planned.plan = plan_row_function({&value, 1}, context);
      planned.evaluator = &RowEvaluator::start(*planned.plan, context, defaults_arena_);
    }
  }

  bool next(std::span<Datum> row) override {
    if (lines_.line_number() == 0 && options_.header != CopyOptions::Header::none) read_header();
    while (read_line()) {
      if (!options_.skips_bad_rows) [[likely]] {
        convert_line(row);
      } else if (!try_line(row)) {
        continue;
      }
      if (line_->starts_with(byte_order_mark)) [[unlikely]]
        warn_of_byte_order_mark();
      ++rows_;
      is_parsed_ = true;
      return true;
    }
    return false;
  }

  std::uint64_t skipped_rows() const override { return skipped_; }

  void locate(SqlError& error) const override {
    std::string place = fmt::format("COPY {}, line {}", table_.name, lines_.line_number());
    if (converting_ != nullptr) {
      place += fmt::format(", column {}: {}", *converting_, shown_field());
    } else if (line_ && error.state() != SqlState::unique_violation) {
      place += ": " + quoted_briefly(*line_);
    }
    error.add_context(place);
    const bool is_about_data = !is_parsed_ || error.state() == SqlState::not_null_violation;
    if (!line_ || !is_about_data || !error.fields().hint.empty()) return;
    const BadLine bad{*line_, rows_ - (is_parsed_ ? 1 : 0), in_header_, converting_ != nullptr ? field_.text : "",
                      header_};
    // A row that parsed has no fault of layout, unless it is blank.
    if (!is_parsed_ || line_->find_first_not_of(options_.delimiter) == std::string_view::npos) {
      error.fields().hint = hint_for(bad, options_, names_);
    }
  }

 private:
  struct Column {
    ValueIo io;
    int position;
    bool force_not_null;
    bool force_null;
  };

  /// Both are null for a column that has none.
  struct Default {
    std::shared_ptr<const RowFunction> plan;
    RowEvaluator* evaluator = nullptr;
  };

  void convert_line(std::span<Datum> row) {
    const std::span<const CopyField> fields = splitter_.split(*line_, arena_);
    const bool has_markers = !defaults_.empty() && check_default_markers(fields);
    if (fields.size() > columns_.size() && !(columns_.empty() && line_->empty())) {
      throw SqlError(SqlState::bad_copy_file_format, "extra data after last expected column");
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      if (index == fields.size()) {
        throw SqlError(SqlState::bad_copy_file_format, R"(missing data for column "{}")", names_[index]);
      }
      const Column& column = columns_[index];
      field_ = fields[index];
      if (has_markers && is_default_marker(field_)) [[unlikely]] {
        row[column.position] = defaults_[index].evaluator->evaluate(row)[0];
        continue;
      }
      field_.is_null = field_.is_null ? !column.force_not_null : column.force_null && field_.text == options_.null_text;
      converting_ = &names_[index];
      row[column.position] = field_.is_null ? column.io.null() : column.io.input(field_.text);
      converting_ = nullptr;
    }
  }

  bool is_default_marker(const CopyField& field) const {
    return !field.is_decoded && field.text == options_.default_text;
  }

  /// Returns whether there are any.
  bool check_default_markers(std::span<const CopyField> fields) const {
    bool has_any = false;
    for (std::size_t index = 0; index < std::min(fields.size(), columns_.size()); ++index) {
      if (!is_default_marker(fields[index])) continue;
      has_any = true;
      if (defaults_[index].evaluator != nullptr) continue;
      throw SqlError(SqlState::bad_copy_file_format, "unexpected default marker in COPY data")
          .detail(R"(Column "{}" has no default value.)", names_[index]);
    }
    return has_any;
  }

  /// Returns false for a line that ON_ERROR skips.
  bool try_line(std::span<Datum> row) {
    try {
      convert_line(row);
      return true;
    } catch (const SqlError& error) {
      if (converting_ == nullptr || !is_input_fault(error, columns_[converting_ - names_.data()].io.base_type())) throw;
    }
    if (options_.verbosity == CopyOptions::Verbosity::verbose) {
      context_.notice(
          {.severity = Severity::notice,
           .state = SqlState::successful_completion,
           .message = fmt::format(R"(skipping row due to data type incompatibility at line {} for column "{}": {})",
                                  lines_.line_number(), *converting_, shown_field()),
           .context = "COPY " + table_.name});
    }
    if (std::cmp_greater(++skipped_, options_.reject_limit) && options_.reject_limit != 0) {
      throw SqlError(SqlState::invalid_text_representation,
                     "skipped more than REJECT_LIMIT ({}) rows due to data type incompatibility",
                     options_.reject_limit);
    }
    converting_ = nullptr;
    arena_.reset();
    return false;
  }

  std::string shown_field() const { return field_.is_null ? "null input" : quoted_briefly(field_.text); }

  bool read_line() {
    is_parsed_ = false;
    line_.reset();
    line_ = lines_.next();
    return line_.has_value();
  }

  void read_header() {
    in_header_ = true;
    read_line();
    if (options_.header == CopyOptions::Header::match) match_header(line_.value_or(""));
    header_ = line_.value_or("");
    in_header_ = false;
  }

  void match_header(std::string_view line) {
    FieldSplitter splitter(options_, std::min<std::size_t>(line.size() + 1, 2 * catalog::max_columns));
    const std::span<const CopyField> fields = splitter.split(line, arena_);
    if (fields.size() != names_.size()) {
      throw SqlError(SqlState::bad_copy_file_format, "wrong number of fields in header line: got {}, expected {}",
                     fields.size(), names_.size());
    }
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const std::string_view text = fields[index].text;
      const bool is_null = fields[index].is_null;
      if (!is_null && text == names_[index]) continue;
      throw SqlError(SqlState::bad_copy_file_format,
                     R"(column name mismatch in header line field {}: got {}, expected "{}")", index + 1,
                     is_null ? fmt::format(R"(null value ("{}"))", text) : fmt::format(R"("{}")", text), names_[index]);
    }
  }

  void warn_of_byte_order_mark() {
    if (std::exchange(warned_, true)) return;
    context_.notice({.severity = Severity::warning,
                     .state = SqlState::warning,
                     .message = fmt::format(R"(a byte-order mark was loaded as part of column "{}")", names_[0]),
                     .hint = "Save the file as UTF-8 without a byte-order mark.",
                     .context = fmt::format("COPY {}, line {}", table_.name, lines_.line_number())});
  }

  const catalog::Relation& table_;
  const CopyOptions& options_;
  StatementContext& context_;
  Arena& arena_;
  LineReader lines_;
  FieldSplitter splitter_;
  std::vector<std::string_view> names_;
  std::vector<Column> columns_;
  /// One for each column, if the data may ask for them.
  std::vector<Default> defaults_;
  Arena defaults_arena_;
  std::uint64_t skipped_ = 0;
  bool warned_ = false;

  // How far it has come, for `locate`.
  std::optional<std::string_view> line_;
  const std::string_view* converting_ = nullptr;
  CopyField field_;
  std::string header_;
  std::uint64_t rows_ = 0;
  bool in_header_ = false;
  bool is_parsed_ = false;
};

}  // namespace

std::unique_ptr<CopyRowReader> CopyRowReader::for_text(const catalog::Relation& table, std::span<const int> columns,
                                                       const CopyOptions& options, StatementContext& context,
                                                       Arena& arena) {
  return std::make_unique<TextReader>(table, columns, options, context, arena);
}

}  // namespace pgwisp
