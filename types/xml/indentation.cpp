#include "types/xml/indentation.h"

#include <libxml/xmlsave.h>

#include <utility>

#include "types/xml/declaration.h"
#include "types/xml/library.h"

namespace pgwisp::xml {
namespace {

/// What `save` writes through the library's formatter.
std::string formatted(Job& job, int options, const std::function<void(xmlSaveCtxt*)>& save) {
  const Owned<xmlBuffer, xmlBufferFree> buffer(xmlBufferCreate());
  if (!buffer) throw std::bad_alloc();
  xmlBufferSetAllocationScheme(buffer.get(), XML_BUFFER_ALLOC_DOUBLEIT);
  Owned<xmlSaveCtxt, xmlSaveClose> saver(xmlSaveToBuffer(buffer.get(), nullptr, XML_SAVE_FORMAT | options));
  if (!saver) throw std::bad_alloc();
  save(saver.get());
  saver.reset();
  job.check();
  return {reinterpret_cast<const char*>(xmlBufferContent(buffer.get())),
          static_cast<std::size_t>(xmlBufferLength(buffer.get()))};
}

std::string indented_document(Job& job, std::string_view value, bool has_declaration) {
  const Document document = job.parse_without_blanks(std::string(value));
  return formatted(job, has_declaration ? 0 : XML_SAVE_NO_DECL,
                   [&](xmlSaveCtxt* saver) { xmlSaveDoc(saver, document.get()); });
}

/// Content is read inside an element that is then left out. Blanks at its very end stay.
std::string indented_content(Job& job, std::string_view body) {
  const std::size_t end = body.find_last_not_of(" \t\r\n") + 1;
  const Document document = job.parse_without_blanks(fmt::format("<content>{}</content>", body.substr(0, end)));
  // Content declares no encoding, so all but ASCII is written as references, in attributes too.
  xmlFree(const_cast<xmlChar*>(std::exchange(document->encoding, nullptr)));
  const Owned<xmlNode, xmlFreeNode> line_break(xmlNewDocText(nullptr, reinterpret_cast<const xmlChar*>("\n")));
  const auto save = [&](xmlSaveCtxt* saver) {
    for (xmlNode* node = xmlDocGetRootElement(document.get())->children; node != nullptr; node = node->next) {
      job.check();
      if (node->type != XML_TEXT_NODE && node->prev != nullptr) xmlSaveTree(saver, line_break.get());
      xmlSaveTree(saver, node);
    }
  };
  return formatted(job, XML_SAVE_NO_DECL, save).append(body.substr(end));
}

}  // namespace

std::string indented(CallContext& context, std::string_view value, Shape shape) {
  const Declaration declaration = Declaration::of(value);
  const bool is_whole = shape == Shape::document || starts_with_doctype(declaration.body);
  std::string text;
  Job::run(context, Job::seems_brief(value), [&](Job& job) {
    text = is_whole ? indented_document(job, value, declaration.body.size() < value.size())
                    : indented_content(job, declaration.body);
  });
  while (shape == Shape::document && text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace pgwisp::xml
