#pragma once

#include <libxml/parser.h>
#include <libxml/xpath.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp {
class CallContext;
}

/// libxml2, kept from files and the network and held to the server's limits; see `README.md`.
namespace pgwisp::xml {

template <auto Free>
struct FreeWith {
  void operator()(auto* object) const { Free(object); }
};
template <class T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;
using Document = Owned<xmlDoc, xmlFreeDoc>;

inline const xmlChar* library_text(const std::string& text) { return reinterpret_cast<const xmlChar*>(text.c_str()); }

/// One use of the library, on one thread. It hears of the library's errors and allocations while it lives, and all
/// that the library makes must be freed before it ends.
class Job {
 public:
  /// Calls `work`, which must not use the session, and then sends its warnings. Work that seems brief is tried on
  /// this thread, and begun again on another if it is not.
  static void run(CallContext& context, bool seems_brief, const std::function<void(Job&)>& work);
  /// Whether reading this text, and evaluating paths of this size, takes little time and little stack.
  static bool seems_brief(std::string_view text, std::size_t path_size = 0);

  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// These two mind no fault of namespaces. Content has no declaration and no DOCTYPE.
  bool is_document(const std::string& text);
  bool is_content(const std::string& text);
  /// The tree for XPath, with its entities left as references. Raises 2200M.
  Document parse(const std::string& text);
  /// The tree for indenting, with its entities expanded and no blanks between its elements. Raises 2200L.
  Document parse_without_blanks(const std::string& text);

  /// Has the evaluation in this context end soon after the job must stop; null for none.
  void watch(xmlXPathContext* evaluation) { evaluation_ = evaluation; }
  /// Throws if the job must stop. Call it before trusting what the library gave, and in long loops.
  void check();
  bool has_errors() const { return !errors_.empty(); }
  /// With the library's complaints as its detail.
  SqlError error(SqlState state, std::string_view message) const;

 private:
  friend struct Hooks;

  /// `must_stop` is null for a try on the session's own thread.
  explicit Job(const std::atomic<bool>* must_stop);
  bool is_stopped() noexcept;
  Document read(const std::string& text, int options, bool builds_tree);

  const std::atomic<bool>* must_stop_;
  std::chrono::steady_clock::time_point end_of_try_;
  /// Why it must stop, once it must.
  std::exception_ptr stop_;
  xmlXPathContext* evaluation_ = nullptr;
  std::size_t work_since_look_ = 0;
  /// All that the library has asked for, and how much that may be.
  std::size_t allocated_ = 0;
  std::size_t most_allocated_ = SIZE_MAX;
  bool minds_namespaces_ = false;
  std::string errors_;
  std::vector<std::string> warnings_;
  /// Takes what the library prints, while that is wanted.
  std::string* printed_ = nullptr;
};

}  // namespace pgwisp::xml
