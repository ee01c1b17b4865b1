// The operator classes of HNSW and IVFFlat. Such an index keeps no graph and no lists, since searches are exact. It
// checks what pgvector checks, and knows which rows pgvector's would hold.
#include "base/sql_error.h"
#include "extensions/vector/values.h"
#include "types/call_context.h"
#include "types/define_comparisons.h"
#include "types/distance_support.h"
#include "types/index_key_type.h"
#include "types/index_support.h"
#include "types/text/bit_string.h"

namespace pgwisp::pgvector {
namespace {

/// An entry must fit a page, which allows this many bytes of elements.
constexpr std::int32_t most_entry_bytes = 8'000;
constexpr std::int32_t most_sparse_elements = 1'000;

template <class Value>
constexpr std::int32_t most_dimensions = Sparse::max_dimensions;
template <class Kind>
constexpr std::int32_t most_dimensions<Dense<Kind>> = most_entry_bytes / sizeof(typename Kind::Stored);
template <>
constexpr std::int32_t most_dimensions<BitString> = most_entry_bytes * 8;

enum class Measure : std::uint8_t { length, inner_product, angle };

template <class Value>
bool has_direction(Datum value) {
  const Value vector = Value::from(value);
  for (std::int32_t place = 0; place < vector.size(); ++place) {
    if (vector[place] != 0) return true;
  }
  return false;
}

template <class Value, Measure Kind>
void add_tokens(Datum value, KeyType, std::vector<IndexToken>& tokens) {
  if (std::is_same_v<Value, Sparse> && Sparse::from(value).size() > most_sparse_elements) {
    throw SqlError(SqlState::program_limit_exceeded,
                   "sparsevec cannot have more than {} non-zero elements for hnsw index", most_sparse_elements);
  }
  if constexpr (Kind == Measure::angle) {
    if (!has_direction<Value>(value)) return;
  }
  tokens.push_back(0);
}

TokenQuery held_rows(int, Datum, KeyType) { return {.clauses = {{0}}}; }

template <class Value>
void check_column(const DistanceIndex& index, std::string_view method) {
  if (index.type == oid::varbit)
    throw SqlError(SqlState::feature_not_supported, "type not supported for {} index", method);
  if (index.typmod < 0) throw SqlError(SqlState::invalid_parameter_value, "column does not have dimensions");
  if (index.typmod > most_dimensions<Value>) {
    throw SqlError(SqlState::program_limit_exceeded, "column cannot have more than {} dimensions for {} index",
                   most_dimensions<Value>, method);
  }
}

template <class Value>
void check_hnsw(const DistanceIndex& index) {
  check_column<Value>(index, "hnsw");
  if (index.option("ef_construction", 64) < 2 * index.option("m", 16))
    throw SqlError(SqlState::invalid_parameter_value, "ef_construction must be greater than or equal to 2 * m");
}

/// pgvector finds its lists by direction unless the distance is a length.
template <class Value, Measure Kind>
void check_ivfflat(const DistanceIndex& index) {
  check_column<Value>(index, "ivfflat");
  bool (*is_sample)(Datum) = [](Datum) { return true; };
  if constexpr (Kind != Measure::length) {
    if (index.typmod == 1)
      throw SqlError(SqlState::invalid_parameter_value, "dimensions must be greater than one for this opclass");
    is_sample = has_direction<Value>;
  }
  if (index.has_keys(index.option("lists", 100), is_sample)) return;
  index.context.notice({.severity = Severity::notice,
                        .state = SqlState::successful_completion,
                        .message = "ivfflat index created with little data",
                        .detail = "Searches are exact here, but pgvector's would miss many rows."});
}

template <class Value, Measure Kind>
constexpr TokenSupport tokens{add_tokens<Value, Kind>, held_rows};

template <Oid Method, class Value, Measure Kind>
void check(const DistanceIndex& index) {
  if constexpr (Method == hnsw_method) {
    check_hnsw<Value>(index);
  } else {
    check_ivfflat<Value, Kind>(index);
  }
}

template <Oid Method, class Value, FixedName Symbol, Measure Kind>
constexpr DistanceSupport distances{joined_name<Symbol>, check<Method, Value, Kind>};

template <Oid Method, class Value, FixedName Symbol, Measure Kind>
constexpr SearchSupport search{.tokens = &tokens<Value, Kind>, .distances = &distances<Method, Value, Symbol, Kind>};

template <Oid Method, class Value, FixedName Symbol, Measure Kind = Measure::length>
constexpr BuiltinClass ordering_class(std::string_view name, bool is_default = false) {
  return searched_class(Method, name, Value::type_oid, oid::none, search<Method, Value, Symbol, Kind>, is_default);
}

constexpr BuiltinClass classes[] = {
    ordering_class<ivfflat_method, Vector, "<->">("vector_l2_ops", true),
    ordering_class<ivfflat_method, Vector, "<#>", Measure::inner_product>("vector_ip_ops"),
    ordering_class<ivfflat_method, Vector, "<=>", Measure::angle>("vector_cosine_ops"),
    ordering_class<ivfflat_method, HalfVector, "<->">("halfvec_l2_ops"),
    ordering_class<ivfflat_method, HalfVector, "<#>", Measure::inner_product>("halfvec_ip_ops"),
    ordering_class<ivfflat_method, HalfVector, "<=>", Measure::angle>("halfvec_cosine_ops"),
    ordering_class<ivfflat_method, BitString, "<~>">("bit_hamming_ops"),
    ordering_class<hnsw_method, Vector, "<->">("vector_l2_ops"),
    ordering_class<hnsw_method, Vector, "<#>", Measure::inner_product>("vector_ip_ops"),
    ordering_class<hnsw_method, Vector, "<=>", Measure::angle>("vector_cosine_ops"),
    ordering_class<hnsw_method, Vector, "<+>">("vector_l1_ops"),
    ordering_class<hnsw_method, HalfVector, "<->">("halfvec_l2_ops"),
    ordering_class<hnsw_method, HalfVector, "<#>", Measure::inner_product>("halfvec_ip_ops"),
    ordering_class<hnsw_method, HalfVector, "<=>", Measure::angle>("halfvec_cosine_ops"),
    ordering_class<hnsw_method, HalfVector, "<+>">("halfvec_l1_ops"),
    ordering_class<hnsw_method, Sparse, "<->">("sparsevec_l2_ops"),
    ordering_class<hnsw_method, Sparse, "<#>", Measure::inner_product>("sparsevec_ip_ops"),
    ordering_class<hnsw_method, Sparse, "<=>", Measure::angle>("sparsevec_cosine_ops"),
    ordering_class<hnsw_method, Sparse, "<+>">("sparsevec_l1_ops"),
    ordering_class<hnsw_method, BitString, "<~>">("bit_hamming_ops"),
    ordering_class<hnsw_method, BitString, "<%>">("bit_jaccard_ops"),
};

}  // namespace

constinit const Module index_module{.classes = classes};

}  // namespace pgwisp::pgvector
