#include <fmt/ranges.h>
#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>

#include "base/arena.h"
#include "runtime/interrupts.h"
#include "sql/commands/statistics/summaries.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/facts/table_facts.h"
#include "storage/statistics/distribution.h"
#include "types/value_io.h"

namespace pgwisp::ddl {
namespace {

/// The sample's rows, divided into groups that agree in some elements. NULL is a value like any other.
struct RowGroups {
  /// By row.
  std::vector<std::uint32_t> group_of;
  /// By group.
  std::vector<std::uint32_t> sizes;
};

/// Groups are numbered in the order of their values, with NULL last.
RowGroups groups_by_value(const SampledValues& element, StatementContext& context) {
  const eval::KeyOrder order(element.type, {}, context);
  const storage::Distribution sorted(element.values, *order.ops, order.collation);
  RowGroups groups{.sizes = std::vector<std::uint32_t>(sorted.groups().size() + 1)};
  for (const Datum value : element.values) {
    check_interrupts();
    ++groups.sizes[groups.group_of.emplace_back(value.is_null() ? sorted.groups().size() : sorted.place_of(value))];
  }
  return groups;
}

RowGroups split(const RowGroups& groups, const RowGroups& by) {
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> numbers;
  RowGroups parts;
  for (std::size_t row = 0; row < groups.group_of.size(); ++row) {
    check_interrupts();
    const auto [entry, is_new] =
        numbers.try_emplace(std::uint64_t{groups.group_of[row]} << 32 | by.group_of[row], parts.sizes.size());
    if (is_new) parts.sizes.push_back(0);
    ++parts.sizes[parts.group_of.emplace_back(entry->second)];
  }
  return parts;
}

class JointSummary {
 public:
  JointSummary(const catalog::StatisticsObject& object, std::span<const SampledValues> elements, double table_rows,
               StatementContext& context)
      : object_(object),
        elements_(elements),
        rows_(elements.front().values.size()),
        table_rows_(table_rows),
        context_(context),
        labels_(object.columns),
        distinct_counts_(elements.size() + 1),
        dependencies_(elements.size() + 1) {
    for (int number = 1; number <= std::ssize(object.expressions); ++number) labels_.push_back(-number);
    for (const SampledValues& element : elements) singles_.push_back(groups_by_value(element, context));
  }

  void fill(catalog::JointStatistics& result, std::size_t target) {
    if (object_.has_kind('d') || object_.has_kind('f')) {
      for (std::size_t first = 0; first < singles_.size(); ++first) visit({first}, singles_[first]);
    }
    result.distinct_counts = listed(distinct_counts_);
    result.dependencies = listed(dependencies_);
    if (object_.has_kind('m')) result.common = common_combinations(target);
  }

 private:
  /// By the number of elements that they are about.
  using Entries = std::vector<std::vector<std::string>>;

  static std::string listed(const Entries& entries) {
    std::vector<std::string> all;
    for (const std::vector<std::string>& some : entries) all.insert(all.end(), some.begin(), some.end());
    return all.empty() ? "" : fmt::format("{{{}}}", fmt::join(all, ", "));
  }

  /// Notes what there is to say of these elements, and of each longer list that begins with them.
  void visit(std::vector<std::size_t> chosen, const RowGroups& groups) {
    std::vector<int> labels(chosen.size());
    std::ranges::transform(chosen, labels.begin(), [&](std::size_t element) { return labels_[element]; });
    if (object_.has_kind('d') && chosen.size() > 1) {
      const double distinct =
          storage::estimate_distinct(rows_, groups.sizes.size(), std::ranges::count(groups.sizes, 1U), table_rows_);
      distinct_counts_[chosen.size()].push_back(fmt::format("\"{}\": {:.0f}", fmt::join(labels, ", "), distinct));
    }
    for (std::size_t other = 0; object_.has_kind('f') && other < singles_.size(); ++other) {
      const double degree = std::ranges::count(chosen, other) > 0 ? 0 : decided_share(groups, singles_[other]);
      if (degree > 0) {
        dependencies_[chosen.size()].push_back(
            fmt::format("\"{} => {}\": {:f}", fmt::join(labels, ", "), labels_[other], degree));
      }
    }
    for (chosen.push_back(chosen.back() + 1); chosen.back() < singles_.size(); ++chosen.back())
      visit(chosen, split(groups, singles_[chosen.back()]));
  }

  /// The share of the rows whose group has only one value of the element.
  double decided_share(const RowGroups& groups, const RowGroups& element) const {
    constexpr std::int64_t unseen = -1;
    constexpr std::int64_t mixed = -2;
    std::vector<std::int64_t> values(groups.sizes.size(), unseen);
    for (std::size_t row = 0; row < rows_; ++row) {
      check_interrupts();
      std::int64_t& value = values[groups.group_of[row]];
      value = value == unseen || value == element.group_of[row] ? std::int64_t{element.group_of[row]} : mixed;
    }
    double decided = 0;
    for (std::size_t group = 0; group < values.size(); ++group)
      decided += values[group] != mixed ? groups.sizes[group] : 0;
    return decided / static_cast<double>(rows_);
  }

  std::vector<catalog::JointStatistics::Combination> common_combinations(std::size_t target) const {
    RowGroups groups = singles_.front();
    for (const RowGroups& single : std::span(singles_).subspan(1)) groups = split(groups, single);
    // In a part of a table, a count tells the share within a fifth only from here on.
    const auto sampled = static_cast<double>(rows_);
    const double unseen = table_rows_ - sampled;
    const double fewest = unseen <= 0 ? 0 : sampled * unseen / (unseen + 0.04 * sampled * (table_rows_ - 1));
    std::vector<std::size_t> examples;
    for (std::size_t row = 0, next = 0; row < rows_; ++row) {
      if (groups.group_of[row] == next && groups.sizes[next++] >= fewest) examples.push_back(row);
    }
    const auto size_of = [&](std::size_t row) { return groups.sizes[groups.group_of[row]]; };
    std::ranges::sort(examples, [&](std::size_t left, std::size_t right) {
      check_interrupts();
      if (size_of(left) != size_of(right)) return size_of(left) > size_of(right);
      const auto differs = [&](const RowGroups& single) { return single.group_of[left] != single.group_of[right]; };
      const auto deciding = std::ranges::find_if(singles_, differs);
      return deciding != singles_.end() && deciding->group_of[left] < deciding->group_of[right];
    });
    examples.resize(std::min(examples.size(), target));
    std::vector<catalog::JointStatistics::Combination> common(examples.size());
    std::ranges::transform(examples, common.begin(), [&](std::size_t row) { return combination(row, size_of(row)); });
    return common;
  }

  catalog::JointStatistics::Combination combination(std::size_t row, double count) const {
    const auto sampled = static_cast<double>(rows_);
    catalog::JointStatistics::Combination found{.share = count / sampled, .base_share = 1};
    Arena arena;
    for (std::size_t element = 0; element < elements_.size(); ++element) {
      const Datum value = elements_[element].values[row];
      found.values.emplace_back();
      if (!value.is_null()) found.values.back() = ValueIo(context_, arena, elements_[element].type.oid).text(value);
      found.base_share *= singles_[element].sizes[singles_[element].group_of[row]] / sampled;
    }
    return found;
  }

  const catalog::StatisticsObject& object_;
  std::span<const SampledValues> elements_;
  std::size_t rows_;
  double table_rows_;
  StatementContext& context_;
  /// What each element is called: a column by its number, and an expression by a negative one.
  std::vector<int> labels_;
  std::vector<RowGroups> singles_;
  Entries distinct_counts_;
  Entries dependencies_;
};

}  // namespace

catalog::JointStatistics summarize_jointly(const catalog::StatisticsObject& object,
                                           std::span<const SampledValues> elements, double table_rows, int target,
                                           StatementContext& context) {
  catalog::JointStatistics result;
  const auto is_sortable = [&](const SampledValues& element) { return plan::is_sortable(element.type.oid, context); };
  if (elements.size() > 1 && std::ranges::all_of(elements, is_sortable))
    JointSummary(object, elements, table_rows, context).fill(result, target);
  for (const SampledValues& expression : elements.subspan(object.columns.size()))
    result.expressions.push_back(summarize_column(expression, table_rows, target, context));
  return result;
}

}  // namespace pgwisp::ddl
