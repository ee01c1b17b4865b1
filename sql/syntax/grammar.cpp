#include "sql/syntax/grammar.h"

#include <pg_query.h>
#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <csetjmp>
#include <cstdlib>

#include "base/ascii.h"
#include "base/memory_ledger.h"
#include "base/sql_error.h"
#include "runtime/latch.h"
#include "runtime/time_slice.h"
#include "sql/syntax/tokens.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

/// The steps of `pg_query_parse`, which the library exports but declares only beside PostgreSQL's own headers.
extern "C" {
struct RawParse {
  void* tree;
  char* stderr_buffer;
  PgQueryError* error;
};
void* pg_query_enter_memory_context();
void pg_query_exit_memory_context(void* memory);
RawParse pg_query_raw_parse(const char* text);
char* pg_query_nodes_to_json(const void* tree);
void pg_query_free_error(PgQueryError* error);
void FlushErrorState();
/// Where an error jumps to. With none, it ends the process.
extern __thread sigjmp_buf* PG_exception_stack;
extern __thread bool standard_conforming_strings;
}

namespace pgwisp::syntax {
namespace {

/// libpg_query writes its JSON by unguarded recursion. It needs about 65 bytes of stack for each byte of `1+1+...`.
constexpr std::size_t stack_per_byte = 256;
constexpr std::size_t base_stack = 1 << 20;
/// The library cannot yield, and can take a few time slices for a text of this size.
constexpr std::size_t longest_parsed_in_place = 16 << 10;
/// It writes its JSON into one string of at most 1 GiB, where a token takes about 100 bytes, and a character up to 6.
constexpr std::size_t max_tokens = 5'000'000;
constexpr std::size_t max_text_bytes = 160 << 20;
/// About what it allocates, which the budget cannot see.
constexpr std::size_t memory_per_token = 256;
constexpr std::size_t memory_per_byte = 5;

SqlError too_long() {
  return SqlError(SqlState::program_limit_exceeded, "statement is too long")
      .hint("Send large values as parameters, or many rows with COPY.");
}

/// Refuses at once a text whose JSON might not fit.
std::size_t memory_to_parse(std::string_view text) {
  if (text.size() > max_text_bytes) throw too_long();
  std::size_t count = 0;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(tokens::first_length(rest))) {
    check_interrupts();
    if (!ascii::is_space(rest[0]) && rest[0] != ',' && ++count > max_tokens) throw too_long();
  }
  return count * memory_per_token + text.size() * memory_per_byte;
}

/// One use of the library. Its memory belongs to the thread, so nothing may suspend while this exists.
class Parse {
 public:
  explicit Parse(const char* text) : text_(text), memory_(pg_query_enter_memory_context()) {}
  Parse(const Parse&) = delete;
  Parse& operator=(const Parse&) = delete;
  ~Parse() {
    if (raw_.error != nullptr) pg_query_free_error(raw_.error);
    std::free(raw_.stderr_buffer);
    pg_query_exit_memory_context(memory_);
  }

  void run() noexcept {
    raw_ = pg_query_raw_parse(text_);
    if (raw_.error != nullptr) return;
    // The JSON can outgrow its string even for a short text: it repeats the value of `SET (a, b) = value`.
    sigjmp_buf overflow;
    if (sigsetjmp(overflow, 0) == 0) {
      PG_exception_stack = &overflow;
      json_ = pg_query_nodes_to_json(raw_.tree);
    } else {
      FlushErrorState();
    }
    PG_exception_stack = nullptr;
  }

  const PgQueryError* error() const { return raw_.error; }
  /// Null after an error, or if it was too long.
  const char* json() const { return json_; }

 private:
  const char* text_;
  void* memory_;
  RawParse raw_{};
  const char* json_ = nullptr;
};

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
  const std::lock_guard lock(mutex);
  pg_query_init();
  is_prepared = true;
}

/// libpg_query drops the SQLSTATE, so those of the grammar's errors that are not 42601 are known by their words.
SqlState state_of(const PgQueryError& error) {
  static constexpr std::pair<std::string_view, SqlState> by_words[] = {
      {"invalid byte sequence", SqlState::character_not_in_repertoire},
      {"invalid Unicode escape character", SqlState::syntax_error},
      {"precision for type float", SqlState::invalid_parameter_value},
      {"column number must be in range", SqlState::invalid_parameter_value},
      {"out of memory", SqlState::out_of_memory},
      {"LIMIT #,#", SqlState::syntax_error},
      {"frame start", SqlState::windowing_error},
      {"frame end", SqlState::windowing_error},
      {"role name", SqlState::reserved_name},
      {"specified more than once", SqlState::duplicate_object},
      {"unsafe use of \\'", SqlState::nonstandard_use_of_escape_character},
      {"unsafe use of string", SqlState::feature_not_supported},
      {"implemented", SqlState::feature_not_supported},
      {"supported", SqlState::feature_not_supported},
      {"constraints cannot be marked", SqlState::feature_not_supported},
      {"cannot include schema elements", SqlState::feature_not_supported},
      {"cannot have output arguments", SqlState::feature_not_supported},
      {"current database cannot be changed", SqlState::feature_not_supported},
      {"no longer required", SqlState::feature_not_supported},
  };
  const std::string_view message = error.message;
  // Such a message ends with the user's own words.
  if (message.find(" at or near \"") != std::string_view::npos) return SqlState::syntax_error;
  if (message == "invalid Unicode escape" && std::string_view(error.funcname) == "core_yylex") {
    return SqlState::invalid_escape_sequence;
  }
  for (const auto& [words, state] : by_words) {
    if (message.find(words) != std::string_view::npos) return state;
  }
  return SqlState::syntax_error;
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

std::unique_ptr<NodeTree> parse_here(std::string_view text, ParseOptions options) {
  prepare_thread();
  check_stack_depth();
  standard_conforming_strings = options.standard_conforming_strings;

  Parse parse(text.data());
  const std::size_t stack_needed = text.size() * stack_per_byte;
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - running_task.stack_limit > stack_needed) {
    parse.run();
  } else {
    parse_on_own_stack(parse, stack_needed + base_stack);
  }
  if (const PgQueryError* error = parse.error()) {
    throw SqlError(state_of(*error), "{}", error->message).at(offset_of(text, error->cursorpos));
  }
  if (parse.json() == nullptr) throw too_long();
  return std::make_unique<NodeTree>(parse.json());
}

}  // namespace

std::unique_ptr<NodeTree> run_grammar(std::string_view text, ParseOptions options) {
  if (text.size() <= longest_parsed_in_place) return parse_here(text, options);
  const std::size_t needed = memory_to_parse(text);
  std::unique_ptr<NodeTree> tree;
  run_off_thread([&] {
    memory::require_room(needed);
    const memory::Correction unseen(static_cast<std::int64_t>(needed));
    tree = parse_here(text, options);
  });
  return tree;
}

}  // namespace pgwisp::syntax
