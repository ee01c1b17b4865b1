#include "conversion/encoding.h"

#include <algorithm>
#include <string>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/ascii_runs.h"
#include "conversion/character_forms.h"
#include "conversion/transcoding.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

/// Such as "0x82 0xa0".
std::string spell_bytes(std::string_view bytes) {
  std::string spelled;
  for (const unsigned char byte : bytes) spelled += fmt::format("{}0x{:02x}", spelled.empty() ? "" : " ", byte);
  return spelled;
}

SqlError malformed(std::string_view character, std::string_view encoding) {
  return {SqlState::character_not_in_repertoire, "invalid byte sequence for encoding \"{}\": {}", encoding,
          spell_bytes(character)};
}

SqlError untranslatable(std::string_view character, std::string_view source, std::string_view target) {
  return {SqlState::untranslatable_character,
          R"(character with byte sequence {} in encoding "{}" has no equivalent in encoding "{}")",
          spell_bytes(character), source, target};
}

std::string_view first_character(std::string_view text) { return text.substr(0, utf8::character_size(text.front())); }

std::string_view rest_from(std::string_view bytes, const char* cursor) { return bytes.substr(cursor - bytes.data()); }

}  // namespace

void Encoding::require_supported() const {
  if (!is_supported()) throw not_supported(fmt::format("encoding \"{}\"", name_));
}

const CodeTable& Encoding::table() const {
  if (table_ == nullptr) [[unlikely]]
    require_supported();
  return table_();
}

std::size_t Encoding::character_size(unsigned char lead) const {
  return passes_through() ? utf8::character_size(static_cast<char>(lead))
                          : character_forms::character_size(form_, lead);
}

bool Encoding::is_well_formed(std::string_view character) const {
  if (character.size() != character_size(character.front())) return false;
  return passes_through() ? utf8::is_valid(character) : character_forms::is_well_formed(form_, character);
}

void Encoding::fail_to_decode(std::string_view rest) const {
  const std::string_view character = rest.substr(0, character_size(rest.front()));
  if (is_well_formed(character)) throw untranslatable(character, name_, utf8().name());
  throw malformed(character, passes_through() ? utf8().name() : name_);
}

void Encoding::fail_to_encode(std::string_view rest) const {
  const std::string_view character = first_character(rest);
  if (!utf8::is_valid(character)) throw malformed(character, utf8().name());
  throw untranslatable(character, utf8().name(), name_);
}

std::string_view Encoding::decode(std::string_view bytes, Arena& arena) const {
  // Most names and parameters are so short that calls would cost more than the test.
  if (char copy[ascii_runs::vector_size]; !bytes.empty() && bytes.size() <= sizeof copy) {
    if (ascii_runs::copy(bytes.data(), bytes.size(), copy) == bytes.size()) return bytes;
  }
  const std::size_t unchanged =
      passes_through() ? utf8::valid_prefix_size(bytes) : ascii_runs::measure(bytes.data(), bytes.size());
  if (unchanged == bytes.size()) return bytes;
  if (passes_through()) fail_to_decode(bytes.substr(unchanged));
  char* text = arena.allocate(unchanged + transcoding::decoding_room(bytes.size() - unchanged));
  const auto [from, to] = transcoding::decode(form_, table(), bytes, text);
  if (from != bytes.data() + bytes.size()) fail_to_decode(rest_from(bytes, from));
  return {text, to};
}

void Encoding::decode(std::string_view bytes, Buffer& out) const {
  if (passes_through()) {
    const std::size_t valid = utf8::valid_prefix_size(bytes);
    out.append(bytes.substr(0, valid));
    bytes.remove_prefix(valid);
  } else {
    const auto [from, to] =
        transcoding::decode(form_, table(), bytes, out.reserve(transcoding::decoding_room(bytes.size())));
    out.commit(to);
    bytes = rest_from(bytes, from);
  }
  if (!bytes.empty()) fail_to_decode(bytes);
}

std::size_t Encoding::validate(std::string_view bytes) const {
  require_supported();
  if (max_character_size_ == 1) {
    if (bytes.find('\0') != std::string_view::npos) throw malformed({"\0", 1}, name_);
    return bytes.size();
  }
  if (passes_through()) {
    const std::size_t valid = utf8::valid_prefix_size(bytes);
    if (valid != bytes.size()) fail_to_decode(bytes.substr(valid));
    return utf8::length(bytes);
  }
  std::size_t count = 0;
  for (; !bytes.empty(); ++count) {
    const std::string_view character = bytes.substr(0, character_size(bytes.front()));
    if (!is_well_formed(character)) throw malformed(character, name_);
    bytes.remove_prefix(character.size());
  }
  return count;
}

std::size_t Encoding::complete_size(std::string_view bytes) const {
  if (form_ == Form::single_byte) return bytes.size();
  // Back up to a byte that must start a character: in UTF-8 any but a continuation, elsewhere one after ASCII.
  std::size_t start = bytes.size();
  if (passes_through()) {
    start -= std::min(start, utf8::max_character_size - 1);
    while (start < bytes.size() && utf8::is_continuation(bytes[start])) ++start;
  } else {
    while (start > 0 && static_cast<unsigned char>(bytes[start - 1]) >= 0x80) --start;
  }
  while (start < bytes.size() && start + character_size(bytes[start]) <= bytes.size()) {
    start += character_size(bytes[start]);
  }
  return start;
}

char* Encoding::encode(std::string_view text, char* cursor) const {
  if (passes_through()) return std::copy(text.begin(), text.end(), cursor);
  const std::size_t plain =
      text.empty() || !ascii_runs::is_plain(text[0]) ? 0 : ascii_runs::copy(text.data(), text.size(), cursor);
  if (plain == text.size()) return cursor + plain;
  const auto [from, to] = transcoding::encode(form_, table(), text.substr(plain), cursor + plain);
  if (from != text.data() + text.size()) [[unlikely]]
    fail_to_encode(rest_from(text, from));
  return to;
}

void Encoding::encode(std::string_view text, Buffer& out) const {
  out.commit(encode(text, out.reserve(passes_through() ? text.size() : encoding_room(text.size()))));
}

void Encoding::encode_tail(Buffer& buffer, std::size_t offset) const {
  if (passes_through()) return;
  offset += ascii_runs::measure(buffer.data() + offset, buffer.size() - offset);
  if (offset == buffer.size()) return;
  char* scratch = buffer.reserve(encoding_room(buffer.size() - offset));
  char* scratch_end = encode(buffer.view().substr(offset), scratch);
  buffer.commit(std::copy(scratch, scratch_end, buffer.data() + offset));
}

void Encoding::encode_replacing(std::string_view text, Buffer& out) const {
  while (!text.empty()) {
    std::string_view valid = text.substr(0, utf8::valid_prefix_size(text));
    text.remove_prefix(valid.size());
    if (passes_through()) out.append(std::exchange(valid, {}));
    while (!valid.empty()) {
      const auto [from, to] = transcoding::encode(form_, table(), valid, out.reserve(encoding_room(valid.size())));
      out.commit(to);
      valid = rest_from(valid, from);
      if (valid.empty()) break;
      out.append('?');
      valid.remove_prefix(utf8::character_size(valid.front()));
    }
    if (text.empty()) break;
    out.append('?');
    text.remove_prefix(1);
  }
}

}  // namespace pgwisp
