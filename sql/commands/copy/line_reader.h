#pragma once

#include <optional>
#include <string>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "sql/commands/copy/byte_finder.h"
#include "sql/commands/copy/options.h"

namespace pgwisp {

class ClientChannel;

/// Cuts the client's text or CSV data into the lines that hold rows. The data is converted to UTF-8 first, since
/// in some encodings part of a character can look like a backslash. Messages may end anywhere.
class LineReader {
 public:
  LineReader(ClientChannel& client, const CopyOptions& options);

  /// The next line without its ending, followed by `ByteFinder::slack`, and valid until the next call. None once
  /// the data has ended, by when the client's CopyDone has been read.
  std::optional<std::string_view> next();
  /// Of the line that was last asked for; line breaks within quotes count.
  std::uint64_t line_number() const { return line_number_; }

 private:
  enum class Ending : std::uint8_t { unknown, newline, carriage_return, both };

  /// The byte at an offset from the start of the line; 0 past the end of the data, which never holds that byte.
  char at(std::size_t offset) {
    return start_ + offset < text_.size() || fill(offset) ? text_.data()[start_ + offset] : '\0';
  }
  bool fill(std::size_t offset);
  bool decode_more();
  std::size_t next_special(std::size_t offset);
  std::size_t skip_quoted(std::size_t offset);
  std::size_t ending_size(std::size_t offset);
  bool is_end_marker(std::size_t offset);
  std::string_view take(std::size_t size, std::size_t ending);

  ClientChannel& client_;
  const CopyOptions& options_;
  const ByteFinder special_;
  /// What is left of the current message, and the start of a character that the one before left unfinished.
  std::string_view undecoded_;
  std::string split_character_;
  /// An error in decoding waits until its line is reached.
  std::optional<SqlError> bad_bytes_;
  Buffer text_;
  std::size_t start_ = 0;
  std::uint64_t line_number_ = 0;
  Ending ending_ = Ending::unknown;
  bool client_done_ = false;
  bool finished_ = false;
};

}  // namespace pgwisp
