#pragma once

#include <cstddef>
#include <string_view>

namespace pgwisp {

class Arena;
class Buffer;
class CodeTable;

/// One of PostgreSQL's character encodings, and conversion between it and UTF-8, in which all text is stored.
/// Malformed input, which includes a zero byte, raises 22021; a character with no equivalent raises 22P05.
/// Instances are constants: compare them by address, and use them on any thread.
class Encoding {
 public:
  enum class Form : unsigned char { utf8, single_byte, shift_jis, euc_jp, euc, double_byte };

  static const Encoding& utf8();
  /// By any of PostgreSQL's aliases, ignoring case and punctuation; null if there is none.
  static const Encoding* find(std::string_view name);
  static const Encoding* find(int id);

  constexpr Encoding(int id, std::string_view name, int max_character_size, Form form, const CodeTable& (*table)())
      : id_(id), name_(name), max_character_size_(max_character_size), form_(form), table_(table) {}
  Encoding(const Encoding&) = delete;
  Encoding& operator=(const Encoding&) = delete;

  int id() const { return id_; }
  std::string_view name() const { return name_; }
  int max_character_size() const { return max_character_size_; }
  /// Whether PostgreSQL allows it as a database's encoding.
  bool is_server_encoding() const;
  /// Whether `encode` is a plain copy and `decode` only validates: UTF8 and SQL_ASCII.
  bool passes_through() const { return form_ == Form::utf8; }
  /// Every encoding has its name and id, but converting with one that is not supported raises 0A000.
  bool is_supported() const { return passes_through() || table_ != nullptr; }
  void require_supported() const;

  /// Validates `bytes` and gives them in UTF-8: `bytes` itself if nothing changes, or else text in the arena.
  std::string_view decode(std::string_view bytes, Arena& arena) const;
  /// Validates `bytes` and appends them in UTF-8. On an error, all before the bad character has been appended.
  void decode(std::string_view bytes, Buffer& out) const;
  /// Checks that `bytes` are well formed, whether or not they convert, and counts their characters.
  std::size_t validate(std::string_view bytes) const;
  /// The size of `bytes`, which start at a character, less the incomplete character at their end, if any.
  std::size_t complete_size(std::string_view bytes) const;

  /// The room that `encode` needs at a cursor for `size` bytes of UTF-8, with slack for whole-vector stores.
  static constexpr std::size_t encoding_room(std::size_t size) { return size + size / 2 + 16; }
  /// Writes valid UTF-8 text at a cursor that has `encoding_room`, and returns the new cursor.
  char* encode(std::string_view text, char* cursor) const;
  /// Appends valid UTF-8 text, which must not lie in `out`. On an error, appends nothing.
  void encode(std::string_view text, Buffer& out) const;
  /// Converts the UTF-8 text that runs from `offset` to the end of `buffer`, in place.
  void encode_tail(Buffer& buffer, std::size_t offset) const;
  /// Like `encode`, but writes '?' for what is malformed or has no equivalent: for text that must get through.
  void encode_replacing(std::string_view text, Buffer& out) const;

 private:
  const CodeTable& table() const;
  /// The size of the character that starts with `lead`.
  std::size_t character_size(unsigned char lead) const;
  bool is_well_formed(std::string_view character) const;
  [[noreturn]] void fail_to_decode(std::string_view rest) const;
  [[noreturn]] void fail_to_encode(std::string_view rest) const;

  int id_;
  std::string_view name_;
  int max_character_size_;
  Form form_;
  const CodeTable& (*table_)();
};

}  // namespace pgwisp
