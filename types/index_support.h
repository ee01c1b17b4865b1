#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "types/type.h"

/// What an operator class tells an index that does not keep its keys in order. A strategy is the number of an operator
/// within its class. No value or operand is NULL, and no latch is held.
namespace pgwisp {

struct DistanceSupport;

/// How the values of an index's column compare; for a range, how its bounds do.
struct KeyType {
  const TypeOps* ops;
  const Collation* collation;
  /// The rest is only for tokens. The database's own collation, whose alphabet says what a word is.
  const Collation* locale = nullptr;
  /// The value of the class's first option, if it has any.
  double option = 0;
  /// The session that asks a query, if a statement does.
  CallContext* context = nullptr;
};

/// A part of a value, such as an element of an array: the part itself if it fits, or else its hash.
using IndexToken = std::uint64_t;

/// Asks for the values that have a token of every clause, and meet every quorum. With neither, that is all values.
struct TokenQuery {
  /// At least so many, and at least one, of some different tokens.
  struct Quorum {
    std::vector<IndexToken> tokens;
    std::size_t least;
  };

  std::vector<std::vector<IndexToken>> clauses;
  /// All those values satisfy the condition. Otherwise each must be tested.
  bool is_exact = false;
  std::vector<Quorum> quorums = {};
};

struct TokenSupport {
  /// Appends the value's tokens, in any order. They may repeat.
  void (*tokens)(Datum value, KeyType type, std::vector<IndexToken>& tokens);
  /// It must find every value for which `value OPERATOR operand` holds.
  TokenQuery (*query)(int strategy, Datum operand, KeyType type);
};

/// A box along one dimension, ends included; at first it is empty. Neither end is NaN.
struct BoxExtent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

/// Asks for the extents that reach both points; at first for all, even empty ones. Those that overlap [a, b] reach down
/// to b and up to a, and those that contain it reach down to a and up to b.
struct BoxReach {
  double down_to = std::numeric_limits<double>::infinity();
  double up_to = -std::numeric_limits<double>::infinity();
  /// It also asks for all that reach down to minus infinity.
  bool admits_lowest = false;

  bool is_met_by(BoxExtent extent) const {
    return (extent.low <= down_to && extent.high >= up_to) ||
           (admits_lowest && extent.low == -std::numeric_limits<double>::infinity());
  }
};

/// Boxes are rounded, so whatever they find is tested again. Each pointer below is to one element for each dimension.
struct BoxSupport {
  static constexpr std::size_t max_dimensions = 2;

  std::size_t dimensions;
  void (*box)(Datum value, KeyType type, BoxExtent* box);
  /// It must admit the box of every value for which `value OPERATOR operand` holds.
  void (*reach)(int strategy, Datum operand, KeyType type, BoxReach* reach);
  /// No more than the distance from `origin` of any value whose box lies within this one, which may be empty, and
  /// never negative. Null if there are no distances.
  double (*least_distance)(const BoxExtent* box, Datum origin) = nullptr;
};

/// An operator that an index can search by, with the key on its left.
struct SearchOperator {
  /// Values of `share`: it is a comparison, which the planner can judge by itself; a few rows pass; it narrows nothing.
  static constexpr double as_comparison = 0;
  static constexpr double few = 0.005;
  static constexpr double all = 1;

  std::string_view symbol;
  int strategy;
  /// About which part of the rows a search by it finds.
  double share = few;
  /// The type on its right; none if that is the key's.
  Oid operand = oid::none;
};

/// A number that may follow a class's name in the definition of an index, as in `(siglen = 32)`.
struct ClassOption {
  std::string_view name;
  double minimum;
  double maximum;
  double usual;
  /// What an integer must be a multiple of; 0 for a real number.
  int step = 1;
};

/// The option that sizes PostgreSQL's signatures. Tokens need none.
inline constexpr ClassOption signature_length[] = {{"siglen", 1, 2024, 16}};

/// Of a class that has tokens or boxes. An index has boxes if all its keys do, and else the tokens of those with any.
struct SearchSupport {
  std::span<const SearchOperator> operators;
  const TokenSupport* tokens = nullptr;
  const BoxSupport* boxes = nullptr;
  std::span<const ClassOption> options = {};
  const DistanceSupport* distances = nullptr;
};

}  // namespace pgwisp
