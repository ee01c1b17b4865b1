#include "sql/exec/partitions/partition_choice.h"

#include <algorithm>
#include <numeric>

#include "catalog/objects/partition.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "storage/database.h"
#include "storage/transaction.h"
#include "types/containers/array.h"

namespace pgwisp::exec {
namespace {

using catalog::KeyPoint;
using catalog::Partitioning;
using catalog::PartitionStrategy;
using plan::Pruning;
using KnownValues = std::span<const std::optional<Datum>>;

/// What one alternative says of one key.
struct KeyRestriction {
  struct End {
    Datum value;
    bool inclusive;
  };

  /// NULL if it must be.
  std::optional<Datum> only_value;
  std::optional<Datum> array;
  std::optional<End> lower;
  std::optional<End> upper;
  bool excludes_null = false;
};

/// Finds the partitions of one table that one alternative allows.
class LevelSearch {
 public:
  LevelSearch(const Partitioning& level, std::span<const int> key_numbers, std::span<const Pruning::Test> tests,
              KnownValues values, std::vector<Oid>& found)
      : level_(level), key_numbers_(key_numbers), tests_(tests), values_(values), found_(found) {}

  /// The keys before `part` have their values in `key_`. Only one key's array is tried value by value.
  void search(std::size_t part = 0, bool may_try_array = true) {
    if (part == level_.keys.size()) return found_.push_back(level_.route({key_.data(), part}));
    const KeyRestriction known = restriction_on(part);
    if (known.only_value) {
      key_[part] = *known.only_value;
      if (key_[part].is_null() && level_.strategy == PartitionStrategy::range)
        return found_.push_back(level_.default_partition);
      search(part + 1, may_try_array);
    } else if (known.array && may_try_array) {
      for (const Datum element : Array(*known.array)) {
        check_interrupts();
        key_[part] = element;
        if (!element.is_null() && !has_all_) search(part + 1, false);
      }
    } else if (level_.strategy == PartitionStrategy::range) {
      search_range(part, known);
    } else if (level_.strategy == PartitionStrategy::list) {
      search_list(known);
    } else {
      add_entries(0, level_.entries.size());
      has_all_ = true;
    }
  }

 private:
  using Key = std::array<Datum, catalog::max_index_columns>;

  KeyRestriction restriction_on(std::size_t part) const {
    KeyRestriction known;
    for (const Pruning::Test& test : tests_) {
      if (test.key != key_numbers_[part]) continue;
      if (test.kind == Pruning::Test::is_null) {
        known.only_value = Datum::null();
        continue;
      }
      known.excludes_null = true;
      if (test.kind == Pruning::Test::is_not_null || !values_[test.value]) continue;
      const Datum value = *values_[test.value];
      if (test.kind == Pruning::Test::is_in_array) {
        known.array = value;
      } else if (test.comparison == Comparison::equal) {
        known.only_value = value;
      } else {
        narrow(known, level_.keys[part], test.comparison, value);
      }
    }
    return known;
  }

  static void narrow(KeyRestriction& known, const catalog::PartitionKey& key, Comparison comparison, Datum value) {
    const bool is_upper = comparison == Comparison::less || comparison == Comparison::less_equal;
    const bool inclusive = comparison == Comparison::less_equal || comparison == Comparison::greater_equal;
    std::optional<KeyRestriction::End>& end = is_upper ? known.upper : known.lower;
    const int gain = !end ? 1 : is_upper ? key.compare(end->value, value) : key.compare(value, end->value);
    if (gain > 0 || (gain == 0 && !inclusive)) end = {value, inclusive};
  }

  void add_entries(std::size_t first, std::size_t end) {
    for (; first < end; ++first) found_.push_back(level_.entries[first].partition);
  }

  void search_list(const KeyRestriction& known) {
    const auto count_before = [&](Datum value, bool counts_equal) {
      return level_.entries.partition_point([&](const Partitioning::Entry& entry) {
        return level_.keys[0].compare(entry.value(), value) < (counts_equal ? 1 : 0);
      });
    };
    add_entries(known.lower ? count_before(known.lower->value, !known.lower->inclusive) : 0,
                known.upper ? count_before(known.upper->value, known.upper->inclusive) : level_.entries.size());
    if (!known.excludes_null) found_.push_back(level_.null_partition);
    found_.push_back(level_.default_partition);
  }

  void search_range(std::size_t part, const KeyRestriction& known) {
    const bool is_last = part + 1 == level_.keys.size();
    Key high_key;
    std::copy_n(key_.begin(), part, high_key.begin());
    KeyPoint low{{key_.data(), part}, KeyPoint::before};
    KeyPoint high{{high_key.data(), part}, KeyPoint::after};
    if (known.lower) {
      key_[part] = known.lower->value;
      low = {{key_.data(), part + 1},
             !known.lower->inclusive ? KeyPoint::after
             : is_last               ? KeyPoint::at
                                     : KeyPoint::before};
    }
    if (known.upper) {
      high_key[part] = known.upper->value;
      high = {{high_key.data(), part + 1}, known.upper->inclusive ? KeyPoint::after : KeyPoint::before};
    }
    const std::size_t first = level_.entries.partition_point(
        [&](const Partitioning::Entry& entry) { return level_.compare(entry.bound->upper, low) <= 0; });
    const std::size_t end = level_.entries.partition_point(
        [&](const Partitioning::Entry& entry) { return level_.compare(entry.bound->lower, high) < 0; });
    add_entries(first, end);
    // A row with NULL in any key is in the default partition.
    if (level_.default_partition != oid::none && !(is_last && known.excludes_null && covers(first, end, low, high)))
      found_.push_back(level_.default_partition);
  }

  /// Whether these entries leave no gap between the points.
  bool covers(std::size_t first, std::size_t end, KeyPoint low, KeyPoint high) const {
    if (first >= end || level_.compare(level_.entries[first].bound->lower, low) > 0) return false;
    for (; first + 1 < end; ++first) {
      if (level_.compare(level_.entries[first].bound->upper, level_.entries[first + 1].bound->lower) != 0) return false;
    }
    return level_.compare(level_.entries[first].bound->upper, high) >= 0;
  }

  const Partitioning& level_;
  std::span<const int> key_numbers_;
  std::span<const Pruning::Test> tests_;
  KnownValues values_;
  std::vector<Oid>& found_;
  Key key_;
  bool has_all_ = false;
};

template <class T>
void sort_distinct(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

bool keeps_everything(const catalog::StoreSet& stores, const Pruning& pruning) {
  return std::ranges::any_of(pruning.alternatives, &std::vector<Pruning::Test>::empty) &&
         std::ranges::all_of(stores.levels(), [](const catalog::Relation* level) {
           return level->partitioning->detaching == oid::none;
         });
}

PartitionChoice every_partition(const catalog::StoreSet& stores) {
  PartitionChoice choice;
  choice.members.resize(stores.members().size());
  choice.levels.resize(stores.levels().size() - 1);
  std::iota(choice.members.begin(), choice.members.end(), 0);
  std::iota(choice.levels.begin(), choice.levels.end(), 1);
  return choice;
}

}  // namespace

PartitionChoice choose_partitions(const catalog::StoreSet& stores, const Pruning& pruning, KnownValues values,
                                  StatementContext& context) {
  if (keeps_everything(stores, pruning)) return every_partition(stores);
  const auto compares_with_null = [&](const Pruning::Test& test) {
    return test.value >= 0 && values[test.value] && values[test.value]->is_null();
  };
  PartitionChoice choice;
  std::vector<Oid> found;
  for (std::size_t next = 0; next <= choice.levels.size(); ++next) {
    const std::uint32_t place = next == 0 ? 0 : choice.levels[next - 1];
    const Partitioning& level = *stores.levels()[place]->partitioning;
    found.clear();
    for (const std::vector<Pruning::Test>& tests : pruning.alternatives) {
      check_interrupts();
      if (std::ranges::none_of(tests, compares_with_null))
        LevelSearch(level, pruning.keys->of_level[place], tests, values, found).search();
    }
    sort_distinct(found);
    for (const Oid partition : found) {
      if (partition == oid::none || (partition == level.detaching && !reaches_detaching(partition, context))) continue;
      const catalog::StoreSet::Position position = stores.position_of(partition);
      (position.is_level ? choice.levels : choice.members).push_back(position.place);
    }
  }
  std::ranges::sort(choice.members);
  std::ranges::sort(choice.levels);
  return choice;
}

bool reaches_detaching(Oid partition, StatementContext& context) {
  return context.transaction().isolation() != storage::Isolation::read_committed &&
         has_used_partition(partition, context);
}

bool has_used_partition(Oid partition, StatementContext& context) {
  using enum storage::LockMode;
  storage::Transaction& transaction = context.transaction();
  const auto tag = storage::LockTag::relation(transaction.database().oid(), partition);
  return std::ranges::any_of(std::array{access_share, row_share, row_exclusive},
                             [&](storage::LockMode mode) { return transaction.locks().holds(tag, mode); });
}

}  // namespace pgwisp::exec
