#include "sql/output/row_writer.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "protocol/backend.h"
#include "sql/context/client_channel.h"
#include "sql/context/statement_context.h"
#include "sql/output/repeated_columns.h"
#include "types/numbers/integers/integer_text.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

constexpr std::size_t length_size = sizeof(std::int32_t);
constexpr std::size_t row_header_size = 1 + length_size + sizeof(std::int16_t);
/// Enough for the length and any value that is not a string, with what its writer may scribble after it.
constexpr std::size_t small_value_room = 32;
/// A string this long that needs no change is sent straight from its row.
constexpr std::size_t gathered_size = 64 << 10;
constexpr std::size_t longest_plain_string = 1 << 10;
constexpr std::size_t prefetched_rows = 12;
/// Rows are the bulk of all output, and fewer, larger writes cost the kernel less.
constexpr std::size_t flushed_size = 2 * ClientChannel::flush_threshold;

/// It is not constant, or the compiler would turn a loop that stores it into a slower call of memset.
constinit auto blank_block = [] {
  std::array<char, small_value_room> block{};
  block.fill(' ');
  return block;
}();

/// How a column is written; chosen once for a result.
enum class Form : std::uint8_t {
  binary_integer,
  decimal_32,
  decimal_64,
  boolean,
  single_byte,
  string,
  encoded_string,
  /// These call the type's own writer.
  text,
  encoded_text,
  binary,
};

struct Column {
  Form form;
  /// For a binary integer: its size, and the shift that puts its first byte at the top of a word.
  std::uint8_t size;
  std::uint8_t shift;
  const ValueIo* io;
};

Form form_of(const Type& type, bool is_binary, bool encodes) {
  const WireForm wire = type.ops->wire_form;
  if (wire == WireForm::string) return encodes ? Form::encoded_string : Form::string;
  if (is_binary && type.oid == oid::bytea) return Form::string;
  if (is_binary)
    return wire == WireForm::general || wire == WireForm::ascii || type.ops->send == nullptr ? Form::binary
                                                                                             : Form::binary_integer;
  if (wire == WireForm::integer)
    return type.oid == oid::int4 || type.oid == oid::int2 ? Form::decimal_32 : Form::decimal_64;
  if (wire == WireForm::boolean) return Form::boolean;
  if (wire == WireForm::single_byte) return Form::single_byte;
  return encodes && wire == WireForm::general ? Form::encoded_text : Form::text;
}

char* store_length(char* at, std::size_t length) { return store_big_endian(at, static_cast<std::int32_t>(length)); }

/// Copies a few bytes without a call, by two moves that may overlap.
[[gnu::always_inline]] inline char* copy_bytes(char* to, std::string_view bytes) {
  const char* from = bytes.data();
  const std::size_t size = bytes.size();
  const auto copy_ends = [&]<std::size_t Size>() {
    std::memcpy(to, from, Size);
    std::memcpy(to + size - Size, from + size - Size, Size);
  };
  if (size > 32 || size < 8) {
    if (size > 0) std::memcpy(to, from, size);
  } else if (size >= 16) {
    copy_ends.operator()<16>();
  } else {
    copy_ends.operator()<8>();
  }
  return to + size;
}

/// Whole blocks need no call, and the last one's excess lands in the room for the row.
[[gnu::always_inline]] inline char* write_blanks(char* at, std::size_t count) {
  const auto block = blank_block;
  for (std::size_t written = 0; written < count; written += block.size()) store(at + written, block);
  return at + count;
}

/// Writes a value of a form before `single_byte`, and returns its end.
[[gnu::always_inline]] inline char* write_number(char* at, std::int64_t value, const Column& column) {
  if (column.form == Form::binary_integer) {
    store_big_endian(at, static_cast<std::uint64_t>(value) << column.shift);
    return at + column.size;
  }
  if (column.form == Form::decimal_32) return write_int32(at, static_cast<std::int32_t>(value));
  return column.form == Form::decimal_64 ? write_int64(at, value) : store(at, value != 0 ? 't' : 'f');
}

/// Writes numbers, and strings that need no change. Returns null at a string that is too long.
template <bool IsBinary>
[[gnu::always_inline]] inline char* write_plain_values(char* cursor, const Datum* value,
                                                       std::span<const Column> columns) {
  for (const Column& column : columns) {
    char* const body = cursor + length_size;
    if (value->is_null()) [[unlikely]] {
      cursor = store(cursor, std::int32_t{-1});
    } else if (IsBinary && column.form == Form::binary_integer) [[likely]] {
      const std::uint64_t word = static_cast<std::uint64_t>(value->integer()) << column.shift;
      const std::size_t size = column.size;
      store_big_endian(store_length(cursor, size), word);
      cursor = body + size;
    } else {
      if (!IsBinary && column.form != Form::string) {
        cursor = write_number(body, value->integer(), column);
      } else if (value->bytes().size() + value->extra() <= longest_plain_string) {
        cursor = write_blanks(copy_bytes(body, value->bytes()), value->extra());
      } else {
        return nullptr;
      }
      store_length(body - length_size, cursor - body);
    }
    ++value;
  }
  return cursor;
}

/// Writes each value at the send buffer's cursor, and fills in the lengths afterwards.
class RowWriter final : public RowSink {
 public:
  RowWriter(protocol::Backend message, std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
            ClientChannel& client, CallContext& context, Arena& arena)
      : client_(client),
        out_(client_.output()),
        encoding_(context.formats().client_encoding),
        columns_(arena.make_array<Column>(columns.size())),
        row_room_(row_header_size + columns.size() * small_value_room),
        message_(message) {
    const bool encodes = encoding_ != nullptr && !encoding_->passes_through();
    std::size_t unstable_begin = columns.size();
    std::size_t unstable_end = 0;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::int16_t format = format_of_column(formats, index);
      if (format != 0 && format != 1)
        throw SqlError(SqlState::invalid_parameter_value, "unsupported format code: {}", format);
      const ValueIo* io = arena.make<ValueIo>(context, scratch_, columns[index].type.oid);
      const Type& type = io->base_type();
      columns_[index] = {form_of(type, format == 1, encodes), static_cast<std::uint8_t>(type.length),
                         static_cast<std::uint8_t>(64 - 8 * type.length), io};
      is_binary_ = is_binary_ && format == 1;
      string_count_ += static_cast<std::size_t>(columns_[index].form == Form::string);
      is_plain_ = is_plain_ && (columns_[index].form < Form::single_byte || columns_[index].form == Form::string);
      // The text of some types, such as regclass, can change within a statement.
      if (type.ops->wire_form == WireForm::general) {
        unstable_begin = std::min(unstable_begin, index);
        unstable_end = index + 1;
      }
    }
    repeats_.emplace(columns.size(), unstable_begin, unstable_end, context.formats());
  }

  // Batches come straight from a table. Rows that come one by one may be those of a join.
  void accept(std::span<const Datum* const> rows) override {
    if (rows.size() == 1) return send_row<true>(rows[0]);
    for (std::size_t index = 0; index < std::min(rows.size(), prefetched_rows); ++index) prefetch(rows[index]);
    for (; !rows.empty(); rows = rows.subspan(1)) {
      if (is_plain_) rows = is_binary_ ? write_plain_rows<true>(rows) : write_plain_rows<false>(rows);
      if (rows.empty()) return;
      if (rows.size() > prefetched_rows) prefetch(rows[prefetched_rows]);
      send_row<false>(rows[0]);
    }
  }

 private:
  /// A value that belongs at `offset` in the buffer, but stays in its row.
  struct Gathered {
    std::size_t offset;
    std::string_view bytes;
  };

  void prefetch(const Datum* row) const {
    constexpr std::size_t values_per_line = 4;
    for (std::size_t column = 0; column < columns_.size() + values_per_line; column += values_per_line)
      __builtin_prefetch(row + column);
  }

  /// Nothing here calls out or fails, so the cursor stays in a register. Returns the rows from the first that has a
  /// long string, or for which the buffer must grow or be sent.
  template <bool IsBinary>
  [[gnu::noinline]] std::span<const Datum* const> write_plain_rows(std::span<const Datum* const> rows) {
    const std::span<const Column> columns = columns_;
    const std::size_t row_room = row_room_ + string_count_ * longest_plain_string + blank_block.size();
    if (out_.room() < row_room || out_.size() >= flushed_size) return rows;
    char* cursor = out_.reserve(row_room);
    const char* const last_start = cursor + std::min(out_.room() - row_room, flushed_size - out_.size());
    for (; !rows.empty() && cursor <= last_start; rows = rows.subspan(1)) {
      if (rows.size() > prefetched_rows) prefetch(rows[prefetched_rows]);
      char* const end = write_plain_values<IsBinary>(cursor + row_header_size, rows[0], columns);
      if (end == nullptr) break;
      *cursor = static_cast<char>(message_);
      store_big_endian(store_length(cursor + 1, end - cursor - 1), static_cast<std::int16_t>(columns.size()));
      cursor = end;
    }
    out_.commit(cursor);
    return rows;
  }

  template <bool MayRepeat>
  [[gnu::always_inline]] void send_row(const Datum* values) {
    const std::size_t row_start = out_.size();
    try {
      const RepeatedColumns::Match known =
          MayRepeat ? repeats_->match(values) : RepeatedColumns::Match{0, columns_.size()};
      write_row(values, known, row_start);
      if (MayRepeat && gathered_.empty()) repeats_->note(values, out_.view().substr(row_start + row_header_size));
    } catch (...) {
      out_.truncate(row_start);
      gathered_.clear();
      throw;
    }
    if (!gathered_.empty()) [[unlikely]]
      send_gathered();
    if (out_.size() >= flushed_size) client_.flush();
  }

  [[gnu::always_inline]] void write_row(const Datum* values, const RepeatedColumns::Match& known,
                                        std::size_t row_start) {
    char* cursor = out_.reserve(row_room_ + known.before.size());
    *cursor = static_cast<char>(message_);
    cursor = store_big_endian(cursor + 1 + length_size, static_cast<std::int16_t>(columns_.size()));
    cursor = copy_bytes(cursor, known.before);
    values += known.begin;
    for (const Column& column : columns_.subspan(known.begin, known.end - known.begin)) {
      const Datum value = *values++;
      cursor = value.is_null() ? store(cursor, std::int32_t{-1}) : write_value(cursor, value, column);
    }
    out_.commit(cursor);
    out_.append(known.after);
    std::size_t length = out_.size() - row_start - 1;
    for (const Gathered& value : gathered_) length += value.bytes.size();
    if (length > std::numeric_limits<std::int32_t>::max())
      throw SqlError(SqlState::program_limit_exceeded, "row is too big to send");
    store_length(out_.data() + row_start + 1, length);
  }

  /// The cursor has `row_room_` for this value and the rest; it still has afterwards, less what was written.
  [[gnu::always_inline]] char* write_value(char* cursor, Datum value, const Column& column) {
    char* const body = cursor + length_size;
    char* end = nullptr;
    if (column.form < Form::single_byte) {
      end = write_number(body, value.integer(), column);
    } else if (column.form == Form::string || column.form == Form::encoded_string) {
      return write_string(cursor, value, column.form == Form::encoded_string);
    } else if (column.form == Form::single_byte && value.integer() > 0 && value.integer() < 0x80) {
      end = store(body, static_cast<char>(value.integer()));
    } else {
      return write_by_type(cursor, value, column);
    }
    store_length(cursor, end - body);
    return end;
  }

  [[gnu::always_inline]] char* write_string(char* cursor, Datum value, bool encodes) {
    const std::string_view bytes = value.bytes();
    const std::size_t blanks = value.extra();
    out_.commit(cursor);
    if (bytes.size() >= gathered_size && !encodes && blanks == 0) [[unlikely]]
      return gather(bytes);
    cursor = out_.reserve(row_room_ + Encoding::encoding_room(bytes.size()) + blanks);
    char* const body = cursor + length_size;
    char* const end = write_blanks(encodes ? encoding_->encode(bytes, body) : copy_bytes(body, bytes), blanks);
    store_length(cursor, end - body);
    return end;
  }

  [[gnu::noinline]] char* write_by_type(char* cursor, Datum value, const Column& column) {
    out_.commit(cursor + length_size);
    const std::size_t body = out_.size();
    scratch_.reset();
    if (column.form == Form::binary) {
      column.io->send(out_, value);
    } else {
      column.io->output(out_, value);
      if (column.form == Form::encoded_text) encoding_->encode_tail(out_, body);
    }
    store_length(out_.data() + body - length_size, out_.size() - body);
    return out_.reserve(row_room_);
  }

  [[gnu::noinline]] char* gather(std::string_view bytes) {
    out_.append_big_endian(static_cast<std::int32_t>(bytes.size()));
    gathered_.push_back({out_.size(), bytes});
    return out_.reserve(row_room_);
  }

  void send_gathered() {
    const std::vector<Gathered> values = std::exchange(gathered_, {});
    const std::size_t first = values.front().offset;
    const std::string tail(out_.view().substr(first));
    out_.truncate(first);
    for (std::size_t index = 0; index < values.size(); ++index) {
      client_.flush(values[index].bytes);
      const std::size_t end = index + 1 < values.size() ? values[index + 1].offset - first : tail.size();
      const std::size_t begin = values[index].offset - first;
      out_.append(std::string_view(tail).substr(begin, end - begin));
    }
  }

  ClientChannel& client_;
  Buffer& out_;
  const Encoding* encoding_;
  std::span<Column> columns_;
  std::size_t row_room_;
  std::size_t string_count_ = 0;
  /// Whether `write_plain_values` knows every column.
  bool is_plain_ = true;
  bool is_binary_ = true;
  protocol::Backend message_;
  Arena scratch_;
  std::vector<Gathered> gathered_;
  std::optional<RepeatedColumns> repeats_;
};

}  // namespace

RowSink& make_data_row_writer(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                              StatementContext& context, Arena& arena) {
  return make_data_row_writer(columns, formats, context.client(), context, arena);
}

RowSink& make_data_row_writer(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                              ClientChannel& client, CallContext& context, Arena& arena) {
  return *arena.make<RowWriter>(protocol::Backend::data_row, columns, formats, client, context, arena);
}

RowSink& make_binary_copy_writer(std::span<const ResultColumn> columns, StatementContext& context, Arena& arena) {
  static constexpr std::int16_t binary = 1;
  return *arena.make<RowWriter>(protocol::Backend::copy_data, columns, std::span(&binary, 1), context.client(), context,
                                arena);
}

}  // namespace pgwisp
