#include "sql/syntax/library/grammar.h"

#include <pg_query.h>
#include <sys/mman.h>

#include <array>
#include <boost/context/detail/fcontext.hpp>
#include <csetjmp>
#include <vector>

#include "base/sql_error.h"
#include "runtime/latch.h"
#include "runtime/time_slice.h"
#include "sql/syntax/library/screening.h"
#include "sql/syntax/versions.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace pgwisp::pg {
extern "C" {
#include <gramparse.h>
#include <utils/memutils.h>
}
}  // namespace pgwisp::pg

namespace pgwisp::syntax {
namespace {

static_assert(PG_VERSION_NUM / 10'000 == newest_version);

/// The grammar builds `1+1+...` in a loop, but places some errors in it by unguarded recursion.
constexpr std::size_t stack_per_byte = 128;
constexpr std::size_t base_stack = 1 << 20;
/// The library cannot yield, and can take a time slice for a text of this size.
constexpr std::size_t longest_parsed_in_place = 16 << 10;
/// Nor can it be cancelled, so these bound how long it runs.
constexpr std::size_t max_tokens = 5'000'000;
constexpr std::size_t max_text_bytes = 160 << 20;
/// About what it allocates, which the budget cannot see until it has finished.
constexpr std::size_t memory_per_token = 256;
constexpr std::size_t memory_per_byte = 5;
/// Not the library's usual first size, for which it keeps freed blocks on the thread.
constexpr std::size_t first_block_size = 16 << 10;
constexpr std::size_t max_block_size = 8 << 20;

SqlError too_long() {
  return SqlError(SqlState::program_limit_exceeded, "statement is too long")
      .hint("Send large values as parameters, or many rows with COPY.");
}

/// The token that the library's scanner gives for each keyword. One that the version lacks gets that of a name.
const pg::uint16* keyword_tokens(int version) {
  static const auto by_version = [] {
    std::array<std::vector<pg::uint16>, newest_version - oldest_version + 1> all;
    for (int each = oldest_version; each <= newest_version; ++each) {
      std::vector<pg::uint16>& tokens = all[each - oldest_version];
      tokens.assign(pg::ScanKeywordTokens, pg::ScanKeywordTokens + pg::ScanKeywords.num_keywords);
      for (const std::string_view word : keywords_after(each))
        tokens.at(pg::ScanKeywordLookup(std::string(word).c_str(), &pg::ScanKeywords)) = IDENT;
    }
    return all;
  }();
  return by_version.at(version - oldest_version).data();
}

}  // namespace

/// One use of the library, whose state belongs to the thread: nothing may suspend inside `run`.
class Parse {
 public:
  Parse(const char* text, ParseOptions options, NodeTree& tree)
      : text_(text), options_(options), keywords_(keyword_tokens(options.version)), tree_(tree) {}

  void run() noexcept {
    // An error jumps here, and would end the process if it had nowhere to jump.
    sigjmp_buf failure;
    pg::PG_exception_stack = &failure;
    if (sigsetjmp(failure, 0) == 0) {
      build_tree();
    } else if (!std::exchange(has_failed_, true) && tree_.memory_ != nullptr) {
      pg::CurrentMemoryContext = tree_.memory_;
      error_ = pg::CopyErrorData();
    }
    pg::CurrentMemoryContext = pg::TopMemoryContext;
    pg::error_context_stack = nullptr;
    pg::PG_exception_stack = nullptr;
    if (has_failed_) pg::FlushErrorState();
  }

  /// Raises the error, if there was one.
  void finish(std::string_view text) const;

 private:
  void build_tree() {
    tree_.memory_ = pg::AllocSetContextCreateInternal(nullptr, "tree", 0, first_block_size, max_block_size);
    pg::CurrentMemoryContext = tree_.memory_;
    pg::base_yy_extra_type state{};
    pg::core_yyscan_t scanner = pg::scanner_init(text_, &state.core_yy_extra, &pg::ScanKeywords, keywords_);
    state.core_yy_extra.standard_conforming_strings = options_.standard_conforming_strings;
    state.core_yy_extra.escape_string_warning = false;
    pg::parser_init(&state);
    has_failed_ = pg::base_yyparse(scanner) != 0;
    pg::scanner_finish(scanner);
    tree_.statements_ = Node(state.parsetree);
  }

  const char* text_;
  ParseOptions options_;
  const pg::uint16* keywords_;
  NodeTree& tree_;
  bool has_failed_ = false;
  /// In the tree's memory, unless there was none for it.
  const pg::ErrorData* error_ = nullptr;
};

namespace {

/// Tells AddressSanitizer that the stack changes. Each side calls `leave` before a jump and `arrive` after one.
struct StackSwitch {
  const void* bottom = nullptr;
  std::size_t size = 0;

#ifdef __SANITIZE_ADDRESS__
  void leave(void** saved) const { __sanitizer_start_switch_fiber(saved, bottom, size); }
  void arrive(void* saved) { __sanitizer_finish_switch_fiber(saved, &bottom, &size); }
#else
  void leave(void**) const {}
  void arrive(void*) {}
#endif
};

/// Parses on a stack of the given size, whose pages cost nothing until they are touched.
void parse_on_own_stack(Parse& parse, std::size_t size) {
  namespace context = boost::context::detail;
  void* stack = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) throw SqlError(SqlState::out_of_memory, "out of memory for parsing the statement");
  const auto run = [](context::transfer_t caller) {
    StackSwitch back;
    back.arrive(nullptr);
    static_cast<Parse*>(caller.data)->run();
    back.leave(nullptr);
    context::jump_fcontext(caller.fctx, nullptr);
  };
  StackSwitch there{stack, size};
  void* saved = nullptr;
  there.leave(&saved);
  context::jump_fcontext(context::make_fcontext(static_cast<char*>(stack) + size, size, run), &parse);
  there.arrive(saved);
  munmap(stack, size);
}

/// A thread's first call writes a global of libpg_query without a lock.
void prepare_thread() {
  thread_local bool is_prepared = false;
  if (is_prepared) return;
  static Latch<LatchRank::first_use> mutex;
  const Hold hold(mutex);
  pg_query_init();
  is_prepared = true;
}

SqlState state_of(const pg::ErrorData& error) {
  std::array<char, 5> code{};
  for (std::size_t index = 0; index < code.size(); ++index)
    code[index] = static_cast<char>(PGUNSIXBIT(error.sqlerrcode >> (6 * index)));
  return static_cast<SqlState>(pack_sql_state({code.data(), code.size()}));
}

/// The byte offset of a character position that counts from 1.
int offset_of(std::string_view text, int position) {
  if (position <= 0) return -1;
  std::size_t offset = 0;
  for (; offset < text.size(); ++offset) {
    if ((text[offset] & 0xC0) != 0x80 && --position == 0) break;
  }
  return static_cast<int>(offset);
}

void parse_here(std::string_view text, ParseOptions options, NodeTree& tree) {
  prepare_thread();
  check_stack_depth();
  Parse parse(text.data(), options, tree);
  const std::size_t stack_needed = text.size() * stack_per_byte;
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - running_task.stack_limit > stack_needed) {
    parse.run();
  } else {
    parse_on_own_stack(parse, stack_needed + base_stack);
  }
  parse.finish(text);
}

void parse_anywhere(std::string_view text, ParseOptions options, std::size_t token_count, NodeTree& tree) {
  if (text.size() <= longest_parsed_in_place) return parse_here(text, options, tree);
  const std::size_t needed = token_count * memory_per_token + text.size() * memory_per_byte;
  run_off_thread([&] {
    memory::require_room(needed);
    const memory::Correction unseen(static_cast<std::int64_t>(needed));
    parse_here(text, options, tree);
  });
}

}  // namespace

void Parse::finish(std::string_view text) const {
  if (!has_failed_) {
    tree_.counted_.emplace(static_cast<std::int64_t>(tree_.memory_->mem_allocated));
    return;
  }
  if (error_ == nullptr) throw SqlError(SqlState::out_of_memory, "out of memory for parsing the statement");
  SqlError error = SqlError(state_of(*error_), "{}", error_->message).at(offset_of(text, error_->cursorpos));
  if (error_->detail != nullptr) error.fields().detail = error_->detail;
  if (error_->hint != nullptr) error.fields().hint = error_->hint;
  throw SqlError(std::move(error));
}

NodeTree::~NodeTree() {
  if (memory_ != nullptr) pg::MemoryContextDelete(memory_);
}

std::unique_ptr<NodeTree> run_grammar(std::string_view text, ParseOptions options) {
  if (text.size() > max_text_bytes) throw too_long();
  const Screening screening = screen(text, options, max_tokens);
  if (screening.token_count > max_tokens) throw too_long();
  const std::optional<SqlError>& refusal = screening.refusal;
  auto tree = std::make_unique<NodeTree>();
  try {
    const std::string& blanked = screening.without_comments;
    parse_anywhere(blanked.empty() ? text : blanked, options, screening.token_count, *tree);
  } catch (const SqlError& error) {
    if (!refusal || error.fields().location < refusal->fields().location)
      throw as_in_version(options.version, error, text);
  }
  if (refusal) throw SqlError(*refusal);
  return tree;
}

}  // namespace pgwisp::syntax
