#include "types/xml/library.h"

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "base/memory_ledger.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "runtime/own_thread.h"
#include "runtime/process_memory.h"
#include "types/call_context.h"

namespace pgwisp::xml {
namespace {

constexpr std::size_t longest_brief_text = 64 << 10;
constexpr std::size_t longest_brief_path = 512;
constexpr std::chrono::milliseconds longest_try{2};
/// A job looks at the clock and the budget after so many bytes, where each step counts for some.
constexpr std::size_t work_between_looks = 32 << 10;
constexpr std::size_t work_of_a_step = 512;
/// What reading a text may allocate. Only entities and default attributes can take it that far.
constexpr std::size_t expansion_floor = 64 << 20;
constexpr std::size_t expansion_factor = 256;
constexpr std::size_t longest_detail = 4 << 10;
constexpr std::size_t most_warnings = 100;

/// No fiber switch happens while it is set.
thread_local constinit Job* current_job = nullptr;

/// Ends a job that took too long on the session's thread, or was cancelled on its own.
struct Abandoned : std::exception {};

bool declares_entities(std::string_view text) { return text.find("<!ENTITY") != std::string_view::npos; }

/// The library cuts its quotations at any byte.
std::string as_valid_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t valid = utf8::valid_prefix_size(bytes);
    text += bytes.substr(0, valid);
    bytes.remove_prefix(std::min(valid + 1, bytes.size()));
  }
  while (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace

/// What the library calls.
struct Hooks {
  static void install() {
    static const bool is_installed = [] {
      xmlMemSetup(release, allocate, reallocate, duplicate);
      xmlInitParser();
      xmlSetExternalEntityLoader(load_nothing);
      return true;
    }();
    static_cast<void>(is_installed);
  }

  /// A request is never refused, since the library does not always survive that. The job stops soon afterwards.
  static void* reallocate(void* block, std::size_t size) noexcept {
    const std::size_t before = allocated_size(block);
    void* const moved = std::realloc(block, size);
    if (moved == nullptr) return nullptr;
    memory::discount(before);
    memory::count(allocated_size(moved));
    if (current_job != nullptr) note_work(size > before ? size - before : 0);
    return moved;
  }
  static void* allocate(std::size_t size) noexcept { return reallocate(nullptr, size); }
  static char* duplicate(const char* text) noexcept {
    const std::size_t size = std::strlen(text) + 1;
    void* const copy = allocate(size);
    return copy != nullptr ? static_cast<char*>(std::memcpy(copy, text, size)) : nullptr;
  }
  static void release(void* block) noexcept {
    memory::discount(allocated_size(block));
    std::free(block);
  }

  static void note_work(std::size_t bytes) noexcept {
    Job& job = *current_job;
    job.allocated_ += bytes;
    if ((job.work_since_look_ += bytes + work_of_a_step) < work_between_looks) return;
    job.work_since_look_ = 0;
    if (job.is_stopped() && job.evaluation_ != nullptr) job.evaluation_->opLimit = 1;
  }

  /// Every external entity and DTD is empty.
  static xmlParserInput* load_nothing(const char*, const char*, xmlParserCtxt* parser) noexcept {
    return xmlNewStringInputStream(parser, reinterpret_cast<const xmlChar*>(""));
  }

  /// A stopped parser goes on as after an error: it builds and expands nothing more.
  static bool may_go_on(void* context) noexcept {
    note_work(0);
    if (!current_job->stop_) return true;
    auto* const parser = static_cast<xmlParserCtxt*>(context);
    parser->wellFormed = 0;
    parser->disableSAX = 1;
    return false;
  }

  template <bool BuildsTree>
  static void start_element(void* parser, const xmlChar* name, const xmlChar* prefix, const xmlChar* uri,
                            int namespace_count, const xmlChar** namespaces, int attribute_count, int defaulted_count,
                            const xmlChar** attributes) noexcept {
    if (!may_go_on(parser) || !BuildsTree) return;
    xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces, attribute_count, defaulted_count,
                          attributes);
  }
  static void add_comment(void* parser, const xmlChar* text) noexcept {
    if (may_go_on(parser)) xmlSAX2Comment(parser, text);
  }
  static void add_instruction(void* parser, const xmlChar* target, const xmlChar* text) noexcept {
    if (may_go_on(parser)) xmlSAX2ProcessingInstruction(parser, target, text);
  }
  static xmlEntity* find_entity(void* parser, const xmlChar* name) noexcept {
    return may_go_on(parser) ? xmlSAX2GetEntity(parser, name) : nullptr;
  }
  static xmlEntity* find_parameter_entity(void* parser, const xmlChar* name) noexcept {
    return may_go_on(parser) ? xmlSAX2GetParameterEntity(parser, name) : nullptr;
  }

  static xmlSAXHandler handler(bool builds_tree) {
    xmlSAXHandler handler{};
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElementNs = start_element<false>;
    if (!builds_tree) return handler;
    xmlSAXVersion(&handler, 2);
    handler.startElementNs = start_element<true>;
    handler.comment = add_comment;
    handler.processingInstruction = add_instruction;
    handler.getEntity = find_entity;
    handler.getParameterEntity = find_parameter_entity;
    return handler;
  }

  static void print(void*, const char* format, ...) noexcept {  // NOLINT(cert-dcl50-cpp,*-variadic-functions)
    if (current_job == nullptr || current_job->printed_ == nullptr) return;
    char line[256];
    std::va_list arguments;
    va_start(arguments, format);
    const int size = std::vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (size > 0) current_job->printed_->append(line);
  }

  static bool matters(const xmlError& error, const Job& job) {
    if (error.code == XML_WAR_UNDECLARED_ENTITY) return false;
    if (error.code == XML_ERR_NOT_WELL_BALANCED && job.has_errors()) return false;
    const bool is_of_namespaces = error.domain == XML_FROM_NAMESPACE || error.code == XML_WAR_NS_URI ||
                                  error.code == XML_WAR_NS_URI_RELATIVE || error.code == XML_WAR_NS_COLUMN;
    return job.minds_namespaces_ ||
           (!is_of_namespaces && (error.domain == XML_FROM_PARSER || error.domain == XML_FROM_NONE ||
                                  error.domain == XML_FROM_MEMORY || error.domain == XML_FROM_IO));
  }

  static void report(void*, xmlError* error) noexcept {
    Job& job = *current_job;
    const bool is_warning = error->level < XML_ERR_ERROR;
    if (!matters(*error, job) ||
        (is_warning ? job.warnings_.size() >= most_warnings : job.errors_.size() >= longest_detail))
      return;
    std::string text = error->line > 0 ? fmt::format("line {}: ", error->line) : "";
    text += error->message != nullptr ? std::string_view(error->message).substr(0, longest_detail) : "unknown fault";
    if ((error->domain == XML_FROM_PARSER || error->domain == XML_FROM_NAMESPACE) && error->ctxt != nullptr) {
      job.printed_ = &text;
      xmlParserPrintFileContext(static_cast<xmlParserCtxt*>(error->ctxt)->input);
      job.printed_ = nullptr;
    }
    if (is_warning) {
      job.warnings_.push_back(as_valid_text(text));
    } else {
      job.errors_.append(job.errors_.empty() ? "" : "\n").append(as_valid_text(text));
    }
  }
};

Job::Job(const std::atomic<bool>* must_stop)
    : must_stop_(must_stop), end_of_try_(std::chrono::steady_clock::now() + longest_try) {
  current_job = this;
  xmlSetStructuredErrorFunc(nullptr, Hooks::report);
  xmlSetGenericErrorFunc(nullptr, Hooks::print);
}

Job::~Job() {
  xmlResetLastError();
  current_job = nullptr;
}

bool Job::seems_brief(std::string_view text, std::size_t path_size) {
  return text.size() <= longest_brief_text && path_size <= longest_brief_path && !declares_entities(text);
}

void Job::run(CallContext& context, bool seems_brief, const std::function<void(Job&)>& work) {
  Hooks::install();
  check_stack_depth();
  std::vector<std::string> warnings;
  const auto attempt = [&](const std::atomic<bool>* must_stop) {
    Job job(must_stop);
    work(job);
    warnings = std::move(job.warnings_);
  };
  try {
    if (seems_brief) attempt(nullptr);
  } catch (const Abandoned&) {
    seems_brief = false;
  }
  if (!seems_brief) run_on_own_thread([&](const std::atomic<bool>& must_stop) { attempt(&must_stop); });
  for (std::string& warning : warnings)
    context.notice({.severity = Severity::warning, .state = SqlState::warning, .message = std::move(warning)});
  constexpr int rows_of_equal_work = 50;
  check_interrupts(rows_of_equal_work);
}

bool Job::is_stopped() noexcept {
  if (stop_) return true;
  try {
    memory::require_within_budget();
    if (allocated_ > most_allocated_)
      throw SqlError(SqlState::program_limit_exceeded, "XML entities or default attributes expand to too much");
    if (must_stop_ != nullptr ? must_stop_->load() : std::chrono::steady_clock::now() > end_of_try_) throw Abandoned();
  } catch (...) {
    stop_ = std::current_exception();
  }
  return static_cast<bool>(stop_);
}

void Job::check() {
  Hooks::note_work(0);
  if (stop_) std::rethrow_exception(stop_);
}

SqlError Job::error(SqlState state, std::string_view message) const {
  return SqlError(state, "{}", message).detail("{}", errors_);
}

/// With no tree it gives null, and the errors tell whether the text is well formed.
Document Job::read(const std::string& text, int options, bool builds_tree) {
  const Owned<xmlParserCtxt, xmlFreeParserCtxt> parser(xmlNewParserCtxt());
  if (!parser) throw std::bad_alloc();
  *parser->sax = Hooks::handler(builds_tree);
  most_allocated_ = allocated_ + expansion_floor + expansion_factor * text.size();
  // A check, which expands entities, reads the text as UTF-8 whatever it declares, and takes no byte order mark.
  const bool is_check = (options & XML_PARSE_NOENT) != 0;
  options |= XML_PARSE_NONET;
  Document document(is_check ? xmlCtxtReadDoc(parser.get(), library_text(text), nullptr, "UTF-8", options)
                             : xmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), nullptr,
                                                 nullptr, options));
  most_allocated_ = SIZE_MAX;
  check();
  if (parser->wellFormed == 0 && !has_errors()) errors_ = "It is not well formed.";
  return document;
}

bool Job::is_document(const std::string& text) {
  if (text.empty()) errors_ = "It is empty.";
  // What a DOCTYPE declares is kept in the tree.
  if (!text.empty()) read(text, XML_PARSE_NOENT | XML_PARSE_DTDATTR, text.find("<!DOCTYPE") != std::string::npos);
  return !has_errors();
}

bool Job::is_content(const std::string& text) {
  if (text.empty()) return true;
  xmlSAXHandler handler = Hooks::handler(false);
  const int fault = xmlParseBalancedChunkMemory(nullptr, &handler, nullptr, 0, library_text(text), nullptr);
  check();
  return fault == 0 && !has_errors();
}

Document Job::parse(const std::string& text) {
  // XPath would expand the references unchecked, so they are first expanded once under the parser's limits.
  const bool is_sound = !text.empty() && (!declares_entities(text) || is_document(text));
  minds_namespaces_ = true;
  Document document = is_sound ? read(text, 0, true) : nullptr;
  if (!document || has_errors()) throw error(SqlState::invalid_xml_document, "could not parse XML document");
  return document;
}

Document Job::parse_without_blanks(const std::string& text) {
  Document document =
      text.empty() ? nullptr : read(text, XML_PARSE_NOENT | XML_PARSE_DTDATTR | XML_PARSE_NOBLANKS, true);
  if (!document || has_errors()) throw SqlError(SqlState::not_an_xml_document, "not an XML document");
  return document;
}

}  // namespace pgwisp::xml
