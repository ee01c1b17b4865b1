#include "types/xml/well_formed.h"

#include "types/call_context.h"
#include "types/xml/declaration.h"
#include "types/xml/library.h"

namespace pgwisp::xml {

Shape default_shape(const CallContext& context) {
  return context.formats().xml_documents_only ? Shape::document : Shape::content;
}

std::optional<SqlError> find_fault(CallContext& context, std::string_view text, Shape shape) {
  const Declaration declaration = Declaration::of(text);
  if (shape == Shape::content && !declaration.fault.empty()) {
    return SqlError(SqlState::invalid_xml_content, "invalid XML content: invalid XML declaration")
        .detail("{}", declaration.fault);
  }
  std::optional<SqlError> fault;
  Job::run(context, Job::seems_brief(text), [&](Job& job) {
    const bool is_whole = shape == Shape::document || starts_with_doctype(declaration.body);
    if (is_whole ? job.is_document(std::string(text)) : job.is_content(std::string(declaration.body))) return;
    fault = shape == Shape::document ? job.error(SqlState::invalid_xml_document, "invalid XML document")
                                     : job.error(SqlState::invalid_xml_content, "invalid XML content");
  });
  if (fault && text.starts_with("\xEF\xBB\xBF")) fault->hint("The text begins with a byte order mark. Remove it.");
  return fault;
}

void require_shape(CallContext& context, std::string_view text, Shape shape) {
  if (const std::optional<SqlError> fault = find_fault(context, text, shape)) throw SqlError(*fault);
}

}  // namespace pgwisp::xml
