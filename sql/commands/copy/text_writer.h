#pragma once

#include <string>
#include <vector>

#include "base/arena.h"
#include "sql/commands/copy/byte_finder.h"
#include "sql/commands/copy/options.h"
#include "sql/context/client_channel.h"
#include "sql/exec/plan.h"
#include "sql/exec/row_sink.h"
#include "types/value_io.h"

namespace pgwisp {

/// Frames each row as a CopyData of text or CSV in the send buffer. A value is written at the cursor, converted
/// there, and only then searched for what needs escaping, which few values have.
class CopyTextWriter final : public RowSink {
 public:
  CopyTextWriter(std::span<const ResultColumn> columns, const std::vector<bool>& force_quote,
                 const CopyOptions& options, StatementContext& context);

  void write_header(std::span<const std::string_view> names);
  void accept(std::span<const Datum* const> rows) override;

 private:
  struct Column {
    ValueIo io;
    /// Its text needs no conversion, escapes or quotes.
    bool is_plain_integer;
    bool force_quote;
  };

  template <class WriteField>
  void write_line(const WriteField& write_field);
  void write_value(const Column& column, Datum value);
  void finish_field(std::size_t start, bool force_quote);
  void rewrite_field(std::size_t start);
  std::size_t character_size(std::string_view bytes) const;

  const CopyOptions& options_;
  ClientChannel& client_;
  Buffer& out_;
  const ByteFinder special_;
  Arena scratch_;
  std::vector<Column> columns_;
  /// In the data's encoding.
  std::string null_text_;
  Buffer unescaped_;
};

}  // namespace pgwisp
