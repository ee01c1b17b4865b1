#include "sql/commands/copy/text_writer.h"

#include "conversion/encoding.h"
#include "protocol/backend.h"
#include "sql/context/statement_context.h"
#include "types/numbers/integers/integer_text.h"

namespace pgwisp {
namespace {

ByteFinder special_bytes(const CopyOptions& options) {
  if (options.is_csv()) return {options.delimiter, options.quote, '\n', '\r'};
  return {options.delimiter, '\\', '\\', '\\', '\r' + 1};
}

/// Whether an integer could hold a special byte, or be taken for NULL.
bool can_integers_clash(const CopyOptions& options) {
  constexpr std::string_view integer_bytes = "-0123456789";
  const char special[] = {options.delimiter, options.quote};
  return integer_bytes.find_first_of(special, 0, 2) != std::string_view::npos ||
         options.null_text.find_first_of(integer_bytes) != std::string_view::npos;
}

}  // namespace

CopyTextWriter::CopyTextWriter(std::span<const ResultColumn> columns, const std::vector<bool>& force_quote,
                               const CopyOptions& options, StatementContext& context)
    : options_(options), client_(context.client()), out_(client_.output()), special_(special_bytes(options)) {
  options.encoding->encode(options.null_text, unescaped_);
  null_text_ = unescaped_.view();
  columns_.reserve(columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const ValueIo io(context, scratch_, columns[index].type.oid);
    const bool is_integer = io.base_type().ops->wire_form == WireForm::integer;
    columns_.push_back({io, is_integer && !force_quote[index] && !can_integers_clash(options), force_quote[index]});
  }
}

template <class WriteField>
void CopyTextWriter::write_line(const WriteField& write_field) {
  const std::size_t start = protocol::begin_message(out_, protocol::Backend::copy_data);
  try {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      if (index > 0) out_.append(options_.delimiter);
      write_field(index);
    }
    out_.append('\n');
  } catch (...) {
    out_.truncate(start);
    throw;
  }
  protocol::end_message(out_, start);
  if (out_.size() >= ClientChannel::flush_threshold) client_.flush();
}

void CopyTextWriter::write_header(std::span<const std::string_view> names) {
  write_line([&](std::size_t index) {
    const std::size_t start = out_.size();
    out_.append(names[index]);
    finish_field(start, false);
  });
}

void CopyTextWriter::accept(std::span<const Datum* const> rows) {
  for (const Datum* row : rows) {
    write_line([&](std::size_t index) { write_value(columns_[index], row[index]); });
    scratch_.reset();
  }
}

void CopyTextWriter::write_value(const Column& column, Datum value) {
  if (value.is_null()) {
    out_.append(null_text_);
  } else if (column.is_plain_integer) {
    out_.commit(write_int64(out_.reserve(int64_text_room), value.integer()));
  } else {
    const std::size_t start = out_.size();
    column.io.output(out_, value);
    finish_field(start, column.force_quote);
  }
}

/// Converts the UTF-8 text from `start` to the cursor, and escapes or quotes it if need be.
void CopyTextWriter::finish_field(std::size_t start, bool force_quote) {
  if (!options_.encoding->passes_through()) options_.encoding->encode_tail(out_, start);
  const char* end = out_.reserve(ByteFinder::slack);
  const std::string_view text(out_.data() + start, end);
  bool has_special = false;
  // What is found may be the second byte of a character, which is no reason to quote.
  for (const char *character = text.data(), *found = nullptr;
       !has_special && (found = special_.find(character, end)) != end;) {
    if (options_.encoding->passes_through()) character = found;
    while (character < found) character += character_size({character, end});
    has_special = character == found;
  }
  const bool is_ambiguous = options_.is_csv() && (text == null_text_ || (columns_.size() == 1 && text == "\\."));
  if (has_special || is_ambiguous || force_quote) rewrite_field(start);
}

std::size_t CopyTextWriter::character_size(std::string_view bytes) const {
  if (static_cast<unsigned char>(bytes[0]) < 0x80 || options_.encoding->passes_through()) return 1;
  std::size_t size = 1;
  while (size < bytes.size() && options_.encoding->complete_size(bytes.substr(0, size)) != size) ++size;
  return size;
}

void CopyTextWriter::rewrite_field(std::size_t start) {
  unescaped_.clear();
  unescaped_.append(out_.view().substr(start));
  out_.truncate(start);
  char* cursor = out_.reserve(2 * unescaped_.size() + 2);
  const bool csv = options_.is_csv();
  if (csv) *cursor++ = options_.quote;
  for (std::string_view rest = unescaped_.view(); !rest.empty();) {
    const std::size_t size = character_size(rest);
    const char byte = rest[0];
    const bool is_control = !csv && byte >= '\b' && byte <= '\r';
    if (csv ? byte == options_.quote || byte == options_.escape
            : is_control || byte == '\\' || byte == options_.delimiter) {
      *cursor++ = csv ? options_.escape : '\\';
    }
    *cursor++ = is_control ? "btnvfr"[byte - '\b'] : byte;
    for (std::size_t index = 1; index < size; ++index) *cursor++ = rest[index];
    rest.remove_prefix(size);
  }
  if (csv) *cursor++ = options_.quote;
  out_.commit(cursor);
}

}  // namespace pgwisp
