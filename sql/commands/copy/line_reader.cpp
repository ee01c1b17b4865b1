#include "sql/commands/copy/line_reader.h"

#include <utility>

#include "base/memory_budget.h"
#include "conversion/encoding.h"
#include "runtime/interrupts.h"
#include "sql/commands/copy/changes.h"
#include "sql/commands/copy/hints.h"
#include "sql/context/client_channel.h"

namespace pgwisp {
namespace {

/// A large message is decoded in pieces that stay in the cache.
constexpr std::size_t piece_size = 32 << 10;

SqlError stray_line_break(bool is_newline, bool csv) {
  const std::string_view name = is_newline ? "newline" : "carriage return";
  SqlError error(SqlState::bad_copy_file_format, "{} {} found in data", csv ? "unquoted" : "literal", name);
  error.fields().detail = "The first line ends in another way, and all lines must end alike.";
  if (csv) return error.hint("Use quoted CSV field to represent {}.", name);
  return error.hint(R"(Use "\{}" to represent {}.)", is_newline ? 'n' : 'r', name);
}

}  // namespace

LineReader::LineReader(ClientChannel& client, const CopyOptions& options)
    : client_(client),
      options_(options),
      special_('\n', '\r', options.is_csv() ? options.quote : '\\', options.is_csv() ? options.escape : '\\') {}

bool LineReader::decode_more() {
  if (bad_bytes_) throw *bad_bytes_;
  while (undecoded_.empty() && !client_done_) {
    const std::optional<std::string_view> message = client_.read_copy_data();
    client_done_ = !message;
    undecoded_ = message.value_or("");
  }
  if (undecoded_.empty() && split_character_.empty()) return false;
  std::string_view piece = undecoded_.substr(0, piece_size);
  undecoded_.remove_prefix(piece.size());
  std::string joined;
  if (!split_character_.empty()) piece = joined.append(split_character_).append(piece);
  const std::size_t whole = client_done_ ? piece.size() : options_.encoding->complete_size(piece);
  split_character_ = piece.substr(whole);
  try {
    options_.encoding->decode(piece.substr(0, whole), text_);
  } catch (SqlError& error) {
    bad_bytes_ = with_encoding_hint(error, piece, *options_.encoding);
  }
  text_.reserve(ByteFinder::slack);
  check_interrupts(1 + static_cast<int>(piece.size() / 256));
  return true;
}

/// Reads on until the line has a byte at this offset, or the data ends.
bool LineReader::fill(std::size_t offset) {
  if (start_ > 0) {
    std::memmove(text_.data(), text_.data() + start_, text_.size() - start_);
    text_.truncate(text_.size() - std::exchange(start_, 0));
  }
  check_value_size(offset);
  while (offset >= text_.size()) {
    if (!decode_more()) return false;
  }
  return true;
}

/// The offset of the next byte that may end a line or change how one is read, or that of the end of the data.
std::size_t LineReader::next_special(std::size_t offset) {
  while (at(offset) != '\0') {
    const char* line = text_.data() + start_;
    const char* end = text_.data() + text_.size();
    offset = special_.find(line + offset, end) - line;
    if (line + offset != end) break;
  }
  return offset;
}

/// From just after an opening quote to just after the closing one, or to the end of the data.
std::size_t LineReader::skip_quoted(std::size_t offset) {
  while (true) {
    offset = next_special(offset);
    const char byte = at(offset);
    if (byte == '\0') return offset;
    ++offset;
    if (byte == options_.quote) return offset;
    if (byte == options_.escape && (at(offset) == options_.quote || at(offset) == options_.escape)) ++offset;
    if (byte == (ending_ == Ending::newline ? '\n' : '\r')) ++line_number_;
  }
}

/// The size of the line ending at this offset, which must be of the same style as the first.
std::size_t LineReader::ending_size(std::size_t offset) {
  const bool is_newline = at(offset) == '\n';
  const bool may_pair = !is_newline && (ending_ == Ending::unknown || ending_ == Ending::both);
  const Ending found = is_newline                           ? Ending::newline
                       : may_pair && at(offset + 1) == '\n' ? Ending::both
                                                            : Ending::carriage_return;
  if (ending_ != Ending::unknown && ending_ != found) throw stray_line_break(is_newline, options_.is_csv());
  ending_ = found;
  return found == Ending::both ? 2 : 1;
}

/// Whether the backslash at this offset begins `\.` and a line ending. In CSV, a near miss is data.
bool LineReader::is_end_marker(std::size_t offset) {
  const bool must_be_alone = changes::lone_end_marker.apply();
  if (at(offset + 1) != '.' || (must_be_alone && options_.is_csv())) return false;
  const auto not_alone = [] {
    return SqlError(SqlState::bad_copy_file_format, "end-of-copy marker is not alone on its line");
  };
  const auto mismatch = [] {
    return SqlError(SqlState::bad_copy_file_format, "end-of-copy marker does not match previous newline style");
  };
  const bool paired = ending_ == Ending::both;
  const bool starts_well = !paired || at(offset + 2) == '\r';
  const char last = starts_well ? at(offset + (paired ? 3 : 2)) : '\0';
  if (last != '\r' && last != '\n') {
    if (options_.is_csv()) return false;
    if (!starts_well && at(offset + 2) == '\n') throw mismatch();
    throw must_be_alone ? not_alone() : SqlError(SqlState::bad_copy_file_format, "end-of-copy marker corrupt");
  }
  if (ending_ != Ending::unknown && (last == '\r') != (ending_ == Ending::carriage_return)) throw mismatch();
  if (must_be_alone && offset > 0) throw not_alone();
  return true;
}

std::string_view LineReader::take(std::size_t size, std::size_t ending) {
  return {text_.data() + std::exchange(start_, start_ + size + ending), size};
}

std::optional<std::string_view> LineReader::next() {
  ++line_number_;
  if (finished_) return std::nullopt;
  std::size_t offset = 0;
  finished_ = options_.is_csv() && at(0) == '\\' && is_end_marker(0);
  while (!finished_) {
    offset = next_special(offset);
    const char byte = at(offset);
    if (byte == '\n' || byte == '\r') return take(offset, ending_size(offset));
    finished_ = byte == '\0' || (!options_.is_csv() && is_end_marker(offset));
    if (finished_) break;
    if (!options_.is_csv()) {
      offset += at(offset + 1) != '\0' ? 2 : 1;
    } else {
      offset = byte == options_.quote ? skip_quoted(offset + 1) : offset + 1;
    }
  }
  while (!client_done_) client_done_ = !client_.read_copy_data();
  return offset > 0 ? std::optional(take(offset, 0)) : std::nullopt;
}

}  // namespace pgwisp
