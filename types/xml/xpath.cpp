#include "types/xml/xpath.h"

#include <libxml/xpathInternals.h>

#include "base/memory_budget.h"
#include "types/containers/array.h"
#include "types/value_io.h"
#include "types/xml/changes.h"
#include "types/xml/declaration.h"
#include "types/xml/library.h"
#include "types/xml/markup.h"

namespace pgwisp::xml {
namespace {

/// The operations and visits of nodes that all the paths of one call may take.
constexpr std::size_t step_floor = 200'000'000;
constexpr std::size_t steps_per_byte = 256;

using Path = Owned<xmlXPathCompExpr, xmlXPathFreeCompExpr>;
using Result = Owned<xmlXPathObject, xmlXPathFreeObject>;

void free_text(xmlChar* text) { xmlFree(text); }
using OwnedText = Owned<xmlChar, free_text>;

std::string_view view_of(const xmlChar* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

std::span<xmlNode* const> nodes_of(const xmlXPathObject& result) {
  const xmlNodeSet* nodes = result.type == XPATH_NODESET ? result.nodesetval : nullptr;
  if (nodes == nullptr) return {};
  return {nodes->nodeTab, static_cast<std::size_t>(nodes->nodeNr)};
}

void free_node(xmlNode* node) {
  node->type == XML_DOCUMENT_NODE ? xmlFreeDoc(reinterpret_cast<xmlDoc*>(node)) : xmlFreeNode(node);
}

void write_node(Buffer& out, xmlNode* node) {
  if (node->type == XML_ATTRIBUTE_NODE || node->type == XML_TEXT_NODE || node->type == XML_NAMESPACE_DECL)
    return write_text(out, view_of(OwnedText(xmlXPathCastNodeToString(node)).get()));
  // A copy declares the namespaces that the node had from its ancestors.
  const Owned<xmlNode, free_node> copy(xmlCopyNode(node, 1));
  const Owned<xmlBuffer, xmlBufferFree> markup(xmlBufferCreate());
  if (markup) xmlBufferSetAllocationScheme(markup.get(), XML_BUFFER_ALLOC_DOUBLEIT);
  if (!copy || !markup || xmlNodeDump(markup.get(), nullptr, copy.get(), 0, 0) < 0)
    throw SqlError(SqlState::out_of_memory, "could not copy node");
  out.append(view_of(xmlBufferContent(markup.get())));
}

/// A parsed document, and the paths that are evaluated on it.
class Evaluation {
 public:
  Evaluation(Job& job, const PathQuery& query)
      : job_(job),
        document_(job.parse(std::string(Declaration::of(query.document).body))),
        context_(xmlXPathNewContext(document_.get())),
        most_steps_(step_floor + steps_per_byte * query.document.size()) {
    if (!context_) throw std::bad_alloc();
    context_->opLimit = most_steps_;
    for (const Namespace& each : query.namespaces) {
      if (xmlXPathRegisterNs(context_.get(), library_text(each.prefix), library_text(each.uri)) == 0) continue;
      throw SqlError(SqlState::internal_error, "could not register XML namespace with name \"{}\" and URI \"{}\"",
                     each.prefix, each.uri);
    }
    job.watch(context_.get());
  }
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;
  ~Evaluation() { job_.watch(nullptr); }

  Path compile(const std::string& text, SqlState if_invalid) {
    Path path(xmlXPathCtxtCompile(context_.get(), library_text(text)));
    job_.check();
    if (!path || job_.has_errors()) throw job_.error(bad_path_state(if_invalid), "invalid XPath expression");
    return path;
  }

  /// It starts from the document unless a node is given.
  Result evaluate(const Path& path, xmlNode* start = nullptr) {
    context_->node = start != nullptr ? start : reinterpret_cast<xmlNode*>(document_.get());
    Result result(xmlXPathCompiledEval(path.get(), context_.get()));
    job_.check();
    if (context_->opCount >= most_steps_)
      throw SqlError(SqlState::program_limit_exceeded, "XPath expression takes more than {} steps", most_steps_);
    if (!result || job_.has_errors())
      throw job_.error(bad_path_state(SqlState::internal_error), "could not create XPath object");
    return result;
  }

 private:
  Job& job_;
  Document document_;
  Owned<xmlXPathContext, xmlXPathFreeContext> context_;
  std::size_t most_steps_;
};

void with_result(CallContext& context, const PathQuery& query, const std::function<void(Job&, xmlXPathObject&)>& use) {
  if (query.path.empty()) throw SqlError(bad_path_state(SqlState::data_exception), "empty XPath expression");
  Job::run(context, Job::seems_brief(query.document, query.path.size()), [&](Job& job) {
    Evaluation evaluation(job, query);
    use(job, *evaluation.evaluate(evaluation.compile(query.path, SqlState::internal_error)));
    job.check();
  });
}

/// False if the result is no node at all.
bool write_cell(Buffer& out, xmlXPathObject& result, const Type& type, Job& job) {
  const std::span<xmlNode* const> nodes = nodes_of(result);
  if (result.type == XPATH_NODESET && nodes.empty()) return false;
  if (result.type == XPATH_NODESET && type.oid == oid::xml) {
    for (xmlNode* node : nodes) {
      job.check();
      write_node(out, node);
      check_value_size(out.size());
    }
  } else if (nodes.size() > 1) {
    throw SqlError(SqlState::cardinality_violation, "more than one value returned by column XPath expression");
  } else if (result.type == XPATH_BOOLEAN && type.category == TypeCategory::numeric) {
    out.append(result.boolval != 0 ? '1' : '0');
  } else {
    const OwnedText text(xmlXPathCastToString(&result));
    type.oid == oid::xml ? write_text(out, view_of(text.get())) : out.append(view_of(text.get()));
  }
  return true;
}

}  // namespace

Datum find_all(CallContext& context, Arena& arena, const PathQuery& query) {
  ArrayBuilder found;
  std::optional<double> number;
  with_result(context, query, [&](Job& job, xmlXPathObject& result) {
    found.clear();
    Buffer item;
    if (result.type == XPATH_NUMBER) {
      number = result.floatval;
    } else if (result.type != XPATH_NODESET) {
      write_text(item, view_of(OwnedText(xmlXPathCastToString(&result)).get()));
      check_value_size(item.size());
      found.add(Datum::of_bytes(item.view()));
    }
    std::size_t total_size = 0;
    for (xmlNode* node : nodes_of(result)) {
      job.check();
      item.clear();
      write_node(item, node);
      check_value_size(total_size += item.size());
      found.add(Datum::of_bytes(item.view()));
    }
  });
  if (number) found.add(Datum::of_bytes(ValueIo(context, arena, oid::float8).text(Datum::of_double(*number))));
  return found.finish(arena, ElementType::builtin(oid::xml));
}

bool finds_any(CallContext& context, const PathQuery& query) {
  bool is_found = false;
  with_result(context, query, [&](Job&, xmlXPathObject& result) {
    is_found = result.type != XPATH_NODESET || !nodes_of(result).empty();
  });
  return is_found;
}

Cells find_cells(CallContext& context, Arena& arena, const PathQuery& rows, std::span<const ColumnPath> columns) {
  std::size_t longest_path = rows.path.size();
  for (const ColumnPath& column : columns) longest_path = std::max(longest_path, column.path.size());
  PackedBuilder texts;
  std::size_t row_count = 0;
  Job::run(context, Job::seems_brief(rows.document, longest_path), [&](Job& job) {
    texts.clear();
    Evaluation evaluation(job, rows);
    const Path row_path = evaluation.compile(rows.path, SqlState::syntax_error);
    std::vector<Path> paths;
    paths.reserve(columns.size());
    for (const ColumnPath& column : columns) paths.push_back(evaluation.compile(column.path, SqlState::data_exception));
    const Result found = evaluation.evaluate(row_path);
    row_count = nodes_of(*found).size();
    Buffer cell;
    for (xmlNode* row : nodes_of(*found)) {
      for (std::size_t index = 0; index < columns.size(); ++index) {
        cell.clear();
        const bool has_value = write_cell(cell, *evaluation.evaluate(paths[index], row), *columns[index].type, job);
        check_value_size(texts.packed_size() + cell.size());
        texts.add(has_value ? Datum::of_bytes(cell.view()) : Datum::null());
      }
    }
    job.check();
  });
  char* const bytes = arena.allocate(texts.packed_size());
  texts.write(bytes);
  return {row_count, PackedValues(bytes)};
}

SqlState bad_path_state(SqlState former) {
  constexpr auto invalid_argument_for_xquery = static_cast<SqlState>(pack_sql_state("10608"));
  return changes::classed_xml_errors.apply() ? invalid_argument_for_xquery : former;
}

}  // namespace pgwisp::xml
