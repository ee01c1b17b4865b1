#include <array>
#include <cmath>

#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/search/matching.h"

// ts_rank and ts_rank_cd. Each step has the precision that it has in PostgreSQL, since clients see every digit.
namespace pgwisp::text_search {
namespace {

using Weights = std::array<float, 4>;
constexpr Weights usual_weights{0.1F, 0.2F, 0.4F, 1.0F};

/// The bits of the last argument: what the rank is divided by.
enum Divisor : std::uint8_t {
  log_of_length = 1,
  length = 2,
  spread_of_covers = 4,
  lexeme_count = 8,
  log_of_lexeme_count = 16,
  itself_plus_one = 32,
};

Weights read_weights(const Array& array) {
  Weights weights = usual_weights;
  if (array.rank() != 1) throw SqlError(SqlState::array_subscript_error, "array of weight must be one-dimensional");
  if (array.size() < weights.size()) throw SqlError(SqlState::array_subscript_error, "array of weight is too short");
  for (const Datum weight : array) {
    if (weight.is_null()) throw SqlError(SqlState::null_value_not_allowed, "array of weight must not contain nulls");
  }
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (array[index].real() >= 0) weights[index] = static_cast<float>(array[index].real());
    if (weights[index] > 1) throw SqlError(SqlState::invalid_parameter_value, "weight out of range");
  }
  return weights;
}

double word_count(TsVector vector) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < vector.size(); ++index)
    count += std::max<std::size_t>(vector[index].position_count, 1);
  return static_cast<double>(count);
}

double binary_log(double number) { return std::log(number) / std::log(2.0); }

/// What two words count for at each distance.
float closeness(int distance) {
  static const auto table = [] {
    std::array<float, 101> near{};
    for (std::size_t apart = 0; apart < near.size(); ++apart)
      near[apart] = static_cast<float>(1.0 / (1.005 + 0.05 * std::exp(static_cast<double>(apart) / 1.5 - 2)));
    return near;
  }();
  return static_cast<std::size_t>(distance) < table.size() ? table[distance] : 1e-30F;
}

/// Ranks by how often the query's words occur, or for AND and phrases by how near they are to each other.
class FrequencyRanker {
 public:
  float rank(const Weights& weights, TsVector vector, TsQuery query, int divisors) {
    if (vector.size() == 0 || query.empty()) return 0;
    if (query.to_datum().bytes() != query_) read_operands(query);
    weights_ = weights;
    const bool needs_all = query[0].term == Term::conjunction || query[0].term == Term::phrase;
    float rank = needs_all && operands_.size() > 1 ? by_nearness(vector, query) : by_count(vector, query);
    if (rank < 0) rank = 1e-20F;
    const auto size = static_cast<double>(vector.size());
    if ((divisors & log_of_length) != 0) rank = static_cast<float>(rank / binary_log(word_count(vector) + 1));
    if ((divisors & length) != 0) rank /= static_cast<float>(word_count(vector));
    if ((divisors & lexeme_count) != 0) rank /= static_cast<float>(size);
    if ((divisors & log_of_lexeme_count) != 0) rank = static_cast<float>(rank / binary_log(size + 1));
    return (divisors & itself_plus_one) != 0 ? rank / (rank + 1) : rank;
  }

 private:
  static std::size_t count_of(const Lexeme& lexeme) { return std::max<std::size_t>(lexeme.position_count, 1); }
  /// A lexeme with no positions counts as the last word.
  static Position position_of(const Lexeme& lexeme, std::size_t index) {
    return lexeme.position_count > 0 ? lexeme[index] : Position::at(last_place);
  }

  void read_operands(TsQuery query) {
    query_.clear();
    operands_.clear();
    for (std::size_t index = 0; index < query.size(); ++index) {
      if (query[index].term == Term::operand) operands_.push_back(query[index]);
    }
    const auto text_of = [&](const QueryItem& item) {
      check_interrupts();
      return query.text(item);
    };
    std::ranges::sort(operands_, {}, [&](const QueryItem& item) { return std::pair(text_of(item), item.offset); });
    operands_.erase(std::ranges::unique(operands_, {}, text_of).begin(), operands_.end());
    query_ = query.to_datum().bytes();
  }

  float by_count(TsVector vector, TsQuery query) const {
    constexpr double sum_of_inverse_squares = 1.64493406685;
    const auto square_after = [](std::size_t index) { return static_cast<float>((index + 1) * (index + 1)); };
    float rank = 0;
    for (const QueryItem& item : operands_) {
      for (auto [entry, end] = vector.find(query.text(item), item.is_prefix); entry < end; ++entry) {
        check_interrupts();
        const Lexeme lexeme = vector[entry];
        float sum = 0;
        float best = -1;
        std::size_t best_index = 0;
        for (std::size_t index = 0; index < count_of(lexeme); ++index) {
          const float weight = weights_[position_of(lexeme, index).weight()];
          sum += weight / square_after(index);
          if (weight > best) best_index = index;
          best = std::max(best, weight);
        }
        rank = static_cast<float>(rank + (best + sum - best / square_after(best_index)) / sum_of_inverse_squares);
      }
    }
    return rank / static_cast<float>(operands_.size());
  }

  /// Negative if no two of the words occur.
  float by_nearness(TsVector vector, TsQuery query) {
    float rank = -1;
    earlier_.clear();
    for (const QueryItem& item : operands_) {
      const auto [begin, end] = vector.find(query.text(item), item.is_prefix);
      for (std::size_t entry = begin; entry < end; ++entry) {
        for (const Lexeme& other : earlier_) rank = with_pairs(rank, vector[entry], other);
      }
      if (begin < end) earlier_.push_back(vector[end - 1]);
    }
    return rank;
  }

  float with_pairs(float rank, const Lexeme& one, const Lexeme& other) const {
    for (std::size_t outer = 0; outer < count_of(one); ++outer) {
      check_interrupts(static_cast<int>(count_of(other)));
      for (std::size_t inner = 0; inner < count_of(other); ++inner) {
        const Position first = position_of(one, outer);
        const Position second = position_of(other, inner);
        const int distance = std::abs(first.place() - second.place());
        if (distance == 0 && one.position_count > 0 && other.position_count > 0) continue;
        const float share = std::sqrt(weights_[first.weight()] * weights_[second.weight()] *
                                      closeness(distance != 0 ? distance : max_distance));
        rank = rank < 0 ? share : static_cast<float>(1.0 - (1.0 - rank) * (1.0 - share));
      }
    }
    return rank;
  }

  Weights weights_{};
  /// The query that `operands_` are of: each of its texts once, in order.
  std::string query_;
  ChargedVector<QueryItem> operands_;
  ChargedVector<Lexeme> earlier_;
};

/// Ranks by covers: the shortest stretches of the document that satisfy the query.
class CoverRanker {
 public:
  float rank(const Weights& weights, TsVector vector, TsQuery query, int divisors) {
    find_hits(vector, query);
    if (slots_.empty()) return 0;
    double rank = 0;
    double nearness = 0;
    double previous_middle = 0;
    int count = 0;
    for (std::size_t first = 0, last = 0; find_cover(query, first, last); ++first, ++count) {
      rank += density(weights, first, last);
      const double middle = (slots_[first].place() + slots_[last].place()) / 2.0;
      if (count > 0 && middle > previous_middle) nearness += 1.0 / (middle - previous_middle);
      previous_middle = middle;
    }
    const auto size = static_cast<double>(vector.size());
    if ((divisors & log_of_length) != 0) rank /= std::log(word_count(vector) + 1);
    if ((divisors & length) != 0) rank /= word_count(vector);
    if ((divisors & spread_of_covers) != 0 && nearness > 0) rank /= count / nearness;
    if ((divisors & lexeme_count) != 0) rank /= size;
    if ((divisors & log_of_lexeme_count) != 0) rank /= binary_log(size + 1);
    return static_cast<float>((divisors & itself_plus_one) != 0 ? rank / (rank + 1) : rank);
  }

 private:
  struct Hit {
    auto key() const { return std::tuple(position.place(), position.weight(), entry); }

    Position position;
    std::uint32_t entry;
    std::uint32_t operand;
  };

  /// Makes a slot of each position of each lexeme that the query names.
  void find_hits(TsVector vector, TsQuery query) {
    hits_.clear();
    for (std::uint32_t operand = 0; operand < query.size(); ++operand) {
      const QueryItem item = query[operand];
      if (item.term != Term::operand) continue;
      for (auto [entry, end] = vector.find(query.text(item), item.is_prefix); entry < end; ++entry) {
        check_interrupts();
        const Lexeme lexeme = vector[entry];
        for (std::size_t each = 0; each < lexeme.position_count; ++each) {
          if (item.admits(lexeme[each])) hits_.push_back({lexeme[each], static_cast<std::uint32_t>(entry), operand});
        }
      }
    }
    std::ranges::sort(hits_, [](const Hit& left, const Hit& right) {
      check_interrupts();
      return left.key() < right.key();
    });
    slots_.clear();
    matcher_.clear();
    for (std::size_t index = 0; index < hits_.size(); ++index) {
      const Hit& hit = hits_[index];
      if (index == 0 || hit.key() != hits_[index - 1].key()) slots_.push_back(hit.position);
      matcher_.add(hit.operand, slots_.size() - 1, hit.position.place());
    }
    matcher_.prepare(query);
  }

  /// The cover that ends soonest among those that begin at `first` or later.
  bool find_cover(TsQuery query, std::size_t& first, std::size_t& last) {
    last = first;
    while (last < slots_.size() && !matcher_.satisfies(query, first, last)) ++last;
    if (last == slots_.size()) return false;
    std::size_t start = last;
    while (start > first && !matcher_.satisfies(query, start, last)) --start;
    first = start;
    return true;
  }

  double density(const Weights& weights, std::size_t first, std::size_t last) const {
    double inverse_sum = 0;
    for (std::size_t slot = first; slot <= last; ++slot) inverse_sum += 1.0 / weights[slots_[slot].weight()];
    const auto steps = static_cast<int>(last - first);
    const int other_words = slots_[last].place() - slots_[first].place() - steps;
    return (steps + 1) / inverse_sum / (1 + (other_words >= 0 ? other_words : steps / 2));
  }

  ChargedVector<Hit> hits_;
  ChargedVector<Position> slots_;
  WindowMatcher matcher_;
};

/// The weights before the vector, and the divisors after the query, may be left out.
template <class Ranker>
Datum call_ranker(CallFrame& frame) {
  if (std::ranges::any_of(frame.arguments(), &Datum::is_null)) return Datum::null();
  const std::size_t vector = frame.argument_type(0).oid == tsvector_oid ? 0 : 1;
  const int divisors = frame.arity() > vector + 2 ? static_cast<int>(frame[vector + 2].integer()) : 0;
  return Datum::of_double(frame.cache<Ranker>().rank(vector > 0 ? read_weights(Array(frame[0])) : usual_weights,
                                                     TsVector::from(frame[vector]), TsQuery::from(frame[vector + 1]),
                                                     divisors));
}

constexpr Oid all_parameters[] = {oid::float4_array, tsvector_oid, tsquery_oid, oid::int4};

constexpr std::array<Builtin, 4> forms_of(std::string_view name, Datum (*call)(CallFrame&)) {
  const auto form = [&](std::size_t first, std::size_t count) {
    return Builtin{.name = name, .result = oid::float4, .parameters = {all_parameters + first, count}, .call = call};
  };
  return {form(0, 4), form(0, 3), form(1, 3), form(1, 2)};
}

constexpr auto functions =
    builtins(forms_of("ts_rank", call_ranker<FrequencyRanker>), forms_of("ts_rank_cd", call_ranker<CoverRanker>));

}  // namespace

extern constinit const Module ranking_module{.functions = functions};

}  // namespace pgwisp::text_search
