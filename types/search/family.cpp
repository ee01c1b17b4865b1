#include "types/define.h"
#include "types/search/values/query.h"
#include "types/search/words/support_functions.h"

namespace pgwisp {
namespace text_search {
namespace {

constexpr Oid start_parameters[] = {oid::internal, oid::int4};
constexpr Oid headline_parameters[] = {oid::internal, oid::internal, tsquery_oid};

constexpr auto functions = builtins(
    support_function("prsd_start", start_parameters), support_function("prsd_nexttoken", 3),
    support_function("prsd_end", 1, oid::void_type), support_function("prsd_headline", headline_parameters),
    support_function("prsd_lextype", 1), support_function("dsimple_init", 1), support_function("dsimple_lexize", 4),
    support_function("dsynonym_init", 1), support_function("dsynonym_lexize", 4), support_function("dispell_init", 1),
    support_function("dispell_lexize", 4), support_function("thesaurus_init", 1),
    support_function("thesaurus_lexize", 4), support_function("dsnowball_init", 1).volatile_(),
    support_function("dsnowball_lexize", 4).volatile_());

constexpr Module support_module{.functions = functions};

}  // namespace

extern const Module vector_type_module, vector_function_module, query_type_module, rewriting_module, matching_module,
    ranking_module;

}  // namespace text_search

Family search_family() {
  using namespace text_search;
  static constexpr std::array modules{&vector_type_module, &vector_function_module, &query_type_module,
                                      &rewriting_module,   &matching_module,        &ranking_module,
                                      &support_module};
  return modules;
}

}  // namespace pgwisp
