#pragma once

#include <optional>
#include <string_view>

#include "base/sql_error.h"

namespace pgwisp {
class CallContext;
}

namespace pgwisp::xml {

/// A document has one root element. Content may have any number, and text between them, or be a document.
enum class Shape : bool { content, document };

/// The one that `xmloption` asks for.
Shape default_shape(const CallContext& context);

/// The 2200M or 2200N error for text that does not have the shape; nothing if it has.
std::optional<SqlError> find_fault(CallContext& context, std::string_view text, Shape shape);
void require_shape(CallContext& context, std::string_view text, Shape shape);

}  // namespace pgwisp::xml
