#include <algorithm>
#include <cmath>

#include "runtime/interrupts.h"
#include "sql/commands/statistics/summaries.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/facts/table_facts.h"
#include "storage/statistics/distribution.h"
#include "types/containers/array.h"

namespace pgwisp::ddl {
namespace {

using storage::Distribution;
using ValueGroups = std::vector<Distribution::Group>;

/// A wider value counts as distinct, and is never listed.
constexpr std::size_t widest_listed = 1024;

/// With the header that it has in PostgreSQL, which is short only in a row.
std::size_t stored_width(Datum value, const Type& type, bool is_computed) {
  constexpr std::size_t longest_with_short_header = 126;
  if (type.length > 0) return type.length;
  const std::size_t blanks = type.ops->wire_form == WireForm::string ? value.extra() : 0;
  const std::size_t size = value.borrows() ? value.borrowed_size() + blanks : sizeof(std::int32_t);
  return size + (size <= longest_with_short_header && !is_computed ? 1 : 4);
}

class ColumnSummary {
 public:
  ColumnSummary(const SampledValues& column, double table_rows, int target, StatementContext& context)
      : type_(context.base_type(column.type.oid)),
        sampled_(static_cast<double>(column.values.size())),
        table_rows_(table_rows),
        target_(target) {
    std::size_t width = 0;
    for (const Datum value : column.values) {
      if (value.is_null()) continue;
      width += stored_width(value, type_, column.is_computed);
      ++known_;
      if (value.borrowed_size() <= widest_listed) narrow_.push_back(value);
    }
    result_.null_share = static_cast<float>(1 - static_cast<double>(known_) / sampled_);
    result_.average_width = known_ > 0 ? static_cast<int>(width / known_) : std::max<int>(0, type_.length);
  }

  void add_order(const eval::KeyOrder& order) {
    if (known_ == 0) return;
    const Distribution sorted(narrow_, *order.ops, order.collation);
    const double distinct = count_distinct(sorted);
    if (narrow_.size() > 1) result_.correlation = correlation(sorted);
    const ValueGroups common = common_groups(sorted, distinct);
    list_common(common);
    list_histogram(sorted, common);
  }

  const catalog::ColumnStatistics& result() const { return result_; }

 private:
  double count_distinct(const Distribution& sorted) {
    const std::size_t seen = sorted.groups().size() + (known_ - narrow_.size());
    const auto repeated = std::ranges::count_if(sorted.groups(), [](const auto& group) { return group.rows > 1; });
    const double known_rows = table_rows_ * static_cast<double>(known_) / sampled_;
    const double distinct =
        repeated == 0 ? known_rows : std::round(storage::estimate_distinct(known_, seen, seen - repeated, known_rows));
    // So many that they are likely to grow with the table.
    const bool is_share = repeated == 0 || distinct > 0.1 * table_rows_;
    result_.distinct = static_cast<float>(is_share ? -distinct / table_rows_ : distinct);
    return distinct;
  }

  /// Whether the last of these is more frequent than chance would make a value that is not listed.
  bool stands_out(const ValueGroups& common, double distinct) const {
    double listed = 0;
    for (std::size_t index = 0; index + 1 < common.size(); ++index) listed += static_cast<double>(common[index].rows);
    const double others = std::max(1.0, distinct - static_cast<double>(common.size() - 1));
    const double expected = std::max(0.0, static_cast<double>(known_) - listed) / others;
    const auto count = static_cast<double>(common.back().rows);
    const double variance = count * (1 - count / sampled_) * (table_rows_ - sampled_) / (table_rows_ - 1);
    return count > expected + 2 * std::sqrt(variance) + 0.5;
  }

  ValueGroups common_groups(const Distribution& sorted, double distinct) const {
    ValueGroups common;
    std::ranges::copy_if(sorted.groups(), std::back_inserter(common), [](const auto& group) { return group.rows > 1; });
    std::ranges::stable_sort(common, std::greater(), &Distribution::Group::rows);
    common.resize(std::min(common.size(), target_));
    const bool is_complete =
        common.size() == sorted.groups().size() && narrow_.size() == known_ && result_.distinct > 0;
    while (!is_complete && sampled_ < table_rows_ && !common.empty() && !stands_out(common, distinct)) {
      check_interrupts(static_cast<int>(common.size()));
      common.pop_back();
    }
    return common;
  }

  void list_common(const ValueGroups& common) {
    if (common.empty()) return;
    std::vector<Datum> values;
    std::vector<Datum> shares;
    for (const Distribution::Group& group : common) {
      values.push_back(group.value);
      shares.push_back(Datum::of_double(static_cast<float>(static_cast<double>(group.rows) / sampled_)));
    }
    Arena arena;
    result_.common_values.assign(make_array(arena, type_, values));
    result_.common_shares.assign(make_array(arena, ElementType::builtin(oid::float4), shares));
  }

  void list_histogram(const Distribution& sorted, ValueGroups common) {
    const std::size_t count = std::min(sorted.groups().size() - common.size(), target_ + 1);
    if (count < 2) return;
    std::ranges::sort(common, {}, &Distribution::Group::rows_before);
    std::vector<Datum> rest;
    for (const Distribution::Group& group : sorted.groups()) {
      if (!std::ranges::binary_search(common, group.rows_before, {}, &Distribution::Group::rows_before))
        rest.insert(rest.end(), group.rows, group.value);
    }
    std::vector<Datum> bounds(count);
    for (std::size_t index = 0; index < count; ++index) bounds[index] = rest[index * (rest.size() - 1) / (count - 1)];
    Arena arena;
    result_.histogram.assign(make_array(arena, type_, bounds));
  }

  /// Between the rows' places in the table and in the order of their values.
  float correlation(const Distribution& sorted) const {
    std::vector<std::size_t> taken(sorted.groups().size());
    const auto count = static_cast<double>(narrow_.size());
    const double mean = (count - 1) / 2;
    double covariance = 0;
    for (std::size_t place = 0; place < narrow_.size(); ++place) {
      check_interrupts();
      const std::size_t group = sorted.place_of(narrow_[place]);
      const std::size_t rank = sorted.groups()[group].rows_before + taken[group]++;
      covariance += (static_cast<double>(place) - mean) * (static_cast<double>(rank) - mean);
    }
    return static_cast<float>(covariance / (count * (count * count - 1) / 12));
  }

  const Type& type_;
  double sampled_;
  double table_rows_;
  std::size_t target_;
  /// How many values are not NULL, and those of them that may be listed.
  std::size_t known_ = 0;
  std::vector<Datum> narrow_;
  catalog::ColumnStatistics result_;
};

}  // namespace

catalog::ColumnStatistics summarize_column(const SampledValues& column, double table_rows, int target,
                                           StatementContext& context) {
  ColumnSummary summary(column, table_rows, target, context);
  const eval::KeyOrder order(column.type, {}, context);
  if (plan::is_sortable(column.type.oid, context)) summary.add_order(order);
  return summary.result();
}

}  // namespace pgwisp::ddl
