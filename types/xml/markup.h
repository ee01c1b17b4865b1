#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "types/sql_value.h"
#include "types/type.h"

/// SQL's names and values as XML.
namespace pgwisp::xml {

/// A value is its text, in UTF-8 whatever it declares.
using Xml = BytesOf<oid::xml>;

/// The buffer's contents, in the arena; raises 54000 if they are too long for a value.
Xml finished(Arena& arena, const Buffer& out);
void append_all(Buffer& out, std::initializer_list<std::string_view> parts);

bool is_name_character(char32_t character);

/// The name of a column or a table is escaped `fully`: its colons too, and an "xml" at its start.
enum class Escaping : bool { partly, fully };
/// Writes each character that an XML name cannot have as `_xHHHH_`.
std::string escaped_name(std::string_view identifier, Escaping escaping);
std::string unescaped_name(std::string_view name);

/// These two append text with its special characters escaped: between tags, and between double quotes.
void write_text(Buffer& out, std::string_view text);
void write_attribute_text(Buffer& out, std::string_view text);

/// Appends a value that is not NULL, as the content of an element. `type` is no domain.
void write_content(Buffer& out, Datum value, const Io& io);
/// The same, as the value of an attribute.
void write_attribute_value(Buffer& out, Datum value, const Io& io);

}  // namespace pgwisp::xml
