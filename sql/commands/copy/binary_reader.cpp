// Rows from the binary format.

#include "base/memory_budget.h"
#include "catalog/objects/relation.h"
#include "runtime/interrupts.h"
#include "sql/commands/copy/binary_format.h"
#include "sql/commands/copy/row_reader.h"
#include "sql/context/client_channel.h"
#include "sql/context/statement_context.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

SqlError bad_format(std::string_view message) { return {SqlState::bad_copy_file_format, "{}", message}; }

class BinaryReader final : public CopyRowReader {
 public:
  BinaryReader(const catalog::Relation& table, std::span<const int> numbers, StatementContext& context, Arena& arena)
      : table_(table), numbers_(numbers), client_(context.client()), arena_(arena) {
    columns_.reserve(numbers.size());
    for (const int number : numbers) {
      columns_.emplace_back(context, arena, table.column(number).type.oid, table.column(number).type.typmod);
    }
  }

  bool next(std::span<Datum> row) override {
    if (row_number_ == 0) read_header();
    ++row_number_;
    check_interrupts();
    const std::optional<std::int16_t> count = read<std::int16_t>();
    if (!count) return false;
    if (*count == binary_copy::end_of_rows) {
      if (take(1)) throw bad_format("received copy data after EOF marker");
      return false;
    }
    if (static_cast<std::size_t>(*count) != columns_.size()) {
      throw SqlError(SqlState::bad_copy_file_format, "row field count is {}, expected {}", *count, columns_.size());
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      column_ = numbers_[index];
      row[column_ - 1] = read_value(columns_[index]);
    }
    column_ = 0;
    return true;
  }

  void locate(SqlError& error) const override {
    if (row_number_ == 0) return;
    const std::string place = fmt::format("COPY {}, line {}", table_.name, row_number_);
    error.add_context(column_ == 0 ? place : fmt::format("{}, column {}", place, table_.column(column_).name));
  }

 private:
  /// The next bytes, valid until the next call; none if the data ends first.
  std::optional<std::string_view> take(std::size_t size) {
    if (size <= rest_.size()) [[likely]]
      return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    check_value_size(size);
    joined_.clear();
    while (joined_.size() + rest_.size() < size) {
      joined_.append(std::exchange(rest_, {}));
      const std::optional<std::string_view> message = client_.read_copy_data();
      if (!message) return std::nullopt;
      rest_ = *message;
    }
    const std::size_t missing = size - joined_.size();
    joined_.append(std::exchange(rest_, rest_.substr(missing)).substr(0, missing));
    return joined_.view();
  }

  template <class Integer>
  std::optional<Integer> read() {
    const std::optional<std::string_view> bytes = take(sizeof(Integer));
    return bytes ? std::optional(load_big_endian<Integer>(bytes->data())) : std::nullopt;
  }

  void read_header() {
    if (take(binary_copy::signature.size()) != binary_copy::signature)
      throw bad_format("COPY file signature not recognized");
    const std::optional<std::uint32_t> flags = read<std::uint32_t>();
    if (!flags) throw bad_format("invalid COPY file header (missing flags)");
    if ((*flags >> 16 & 1) != 0) throw bad_format("invalid COPY file header (WITH OIDS)");
    if (*flags >> 16 != 0) throw bad_format("unrecognized critical flags in COPY file header");
    const std::int32_t extension = read<std::int32_t>().value_or(-1);
    if (extension < 0) throw bad_format("invalid COPY file header (missing length)");
    if (!take(extension)) throw bad_format("invalid COPY file header (wrong length)");
  }

  Datum read_value(const ValueIo& io) {
    const std::optional<std::int32_t> size = read<std::int32_t>();
    if (size == -1) return io.null();
    if (size && *size < 0) throw bad_format("invalid field size");
    const std::optional<std::string_view> bytes = size ? take(*size) : std::nullopt;
    if (!bytes) throw bad_format("unexpected EOF in COPY data");
    // The row may go on in another message, which takes the place of this one.
    return io.receive(*bytes).copy(arena_);
  }

  const catalog::Relation& table_;
  std::span<const int> numbers_;
  ClientChannel& client_;
  Arena& arena_;
  std::vector<ValueIo> columns_;
  std::string_view rest_;
  /// Holds what spans messages.
  Buffer joined_;
  std::uint64_t row_number_ = 0;
  int column_ = 0;
};

}  // namespace

std::unique_ptr<CopyRowReader> CopyRowReader::for_binary(const catalog::Relation& table, std::span<const int> columns,
                                                         StatementContext& context, Arena& arena) {
  return std::make_unique<BinaryReader>(table, columns, context, arena);
}

}  // namespace pgwisp
