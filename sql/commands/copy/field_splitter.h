#pragma once

#include <span>
#include <vector>

#include "sql/commands/copy/byte_finder.h"
#include "sql/commands/copy/options.h"

namespace pgwisp {

class Arena;

struct CopyField {
  /// For NULL, the marker that stood for it.
  std::string_view text;
  bool is_null = false;
  /// Its text is not as it was written, so no marker.
  bool is_decoded = false;
};

/// Splits a line of text or CSV into fields, and undoes their escapes and quotes.
class FieldSplitter {
 public:
  /// It stops after `limit` fields.
  FieldSplitter(const CopyOptions& options, std::size_t limit);

  /// The line is followed by `ByteFinder::slack`. The fields borrow from it and from the arena, until the next call.
  std::span<const CopyField> split(std::string_view line, Arena& arena);

 private:
  /// These read a field that is not plain from `cursor` to `out`, and leave both at its end.
  CopyField unescape(const char*& cursor, const char* end, char*& out) const;
  CopyField unquote(const char*& cursor, const char* end, char*& out) const;

  const CopyOptions& options_;
  const ByteFinder special_;
  std::vector<CopyField> fields_;
};

}  // namespace pgwisp
