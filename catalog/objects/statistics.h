#pragma once

#include "catalog/bound/expression.h"
#include "catalog/objects/object.h"

/// What ANALYZE has found, for clients to read. The planner has fresher facts of its own.
namespace pgwisp::catalog {

/// A row of `pg_stats`.
struct ColumnStatistics {
  /// 0 for an expression.
  int column = 0;
  /// It is about the rows of the table's descendants too.
  bool inherited = false;
  float null_share = 0;
  int average_width = 0;
  /// A negative number is a share of the rows; 0 if it is unknown.
  float distinct = 0;
  /// These three are arrays, or NULL.
  OwnedDatum common_values;
  OwnedDatum common_shares;
  OwnedDatum histogram;
  std::optional<float> correlation;
  /// Only a restored dump gives the rest. The first three are about the elements of arrays, and the others about
  /// ranges.
  OwnedDatum common_elements;
  OwnedDatum element_shares;
  OwnedDatum element_count_histogram;
  OwnedDatum range_length_histogram;
  std::optional<float> empty_range_share;
  OwnedDatum range_bounds_histogram;
  bool operator==(const ColumnStatistics&) const = default;
};

/// The figures of `pg_class`.
struct StatedSize {
  std::int32_t pages = 0;
  float rows = -1;
  std::int32_t visible_pages = 0;
  std::int32_t frozen_pages = 0;
};

struct TableStatistics {
  std::vector<ColumnStatistics> columns;
  /// What a restored dump gave. Until the next ANALYZE it is shown in place of the present size.
  std::optional<StatedSize> size;
};

/// A row of `pg_statistic_ext_data`. What was not asked for is empty.
struct JointStatistics {
  /// A common combination of values.
  struct Combination {
    std::vector<std::optional<std::string>> values;
    double share = 0;
    /// What that would be if the values were independent.
    double base_share = 0;
    bool operator==(const Combination&) const = default;
  };

  bool inherited = false;
  /// These two as PostgreSQL prints them.
  std::string distinct_counts;
  std::string dependencies;
  std::vector<Combination> common;
  std::vector<ColumnStatistics> expressions;
  bool operator==(const JointStatistics&) const = default;
};

/// What CREATE STATISTICS makes.
struct StatisticsObject : ObjectOf<ObjectKind::statistics> {
  struct KindName {
    /// As in `pg_statistic_ext.stxkind`.
    char letter;
    std::string_view word;
  };
  static constexpr KindName kind_names[] = {{'d', "ndistinct"}, {'f', "dependencies"}, {'m', "mcv"}};

  Oid table = oid::none;
  /// In ascending order.
  std::vector<int> columns;
  /// Over the table's row.
  bound::ExprList expressions;
  /// Letters of `kind_names`, in their order.
  std::string kinds;
  int target = -1;
  std::vector<JointStatistics> data;

  bool has_kind(char letter) const { return kinds.find(letter) != std::string::npos; }
};

class Catalog;
/// Those of a table, in the order of their OIDs.
std::vector<const StatisticsObject*> statistics_objects_of(const Catalog& objects, Oid table);

}  // namespace pgwisp::catalog
