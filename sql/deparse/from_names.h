#pragma once

#include <map>
#include <set>

#include "catalog/bound/query.h"

namespace pgwisp::catalog {
class Transaction;
}

namespace pgwisp::deparse {

/// Names the columns of one query's sources and joins so that its text reads back with the same meaning, although
/// its tables may have gained, lost and renamed columns since it was bound.
class FromNames {
 public:
  struct Column {
    /// Empty once it has been dropped.
    std::string name;
    /// As the query reads it; null if it came after the query was bound, or had gone before.
    bound::ExprPtr value;
    /// The join computes it from its sides.
    bool is_computed = false;
  };
  struct Item {
    /// A source has them by their numbers.
    std::vector<Column> columns;
    std::vector<std::string> using_names;
    /// Some column is not called what it would be without a list of aliases.
    bool is_renamed = false;
  };

  FromNames(const bound::Query& query, const catalog::Transaction& catalog);

  const Item& of_source(int source) const { return sources_[source]; }
  const Item& of(const bound::FromItem& item) const {
    return item.source >= 0 ? sources_[item.source] : joins_.at(&item);
  }
  /// Whether any column is reached through a join's alias, or only through a join.
  bool has_join_columns() const { return has_join_columns_; }

 private:
  /// By the place of a column among those that the item had when the query was bound.
  using Required = std::map<int, std::string>;
  using Names = std::set<std::string>;
  struct Demands {
    Required required;
    /// The USING names of the joins around it.
    Names avoided;
  };

  void survey(const bound::FromItem& item);
  void choose_using_names(const bound::FromItem& item, Demands demands);
  void pass_down(const bound::FromItem& join, const Required& required, Demands& left, Demands& right) const;
  std::string unused(const std::string& wanted, const Names& taken, const Demands& demands) const;
  std::vector<std::string> own_names(int source) const;
  void name_source(int source);
  void name_join(const bound::FromItem& join);
  void rename(Item& item, const std::vector<std::string>& wanted, const Demands& demands) const;

  const bound::Query& query_;
  const catalog::Transaction& catalog_;
  std::vector<Item> sources_;
  std::vector<Demands> source_demands_;
  std::map<const bound::FromItem*, Item> joins_;
  std::map<const bound::FromItem*, Demands> join_demands_;
  /// How many columns each item had when the query was bound.
  std::map<const bound::FromItem*, int> widths_;
  bool has_join_columns_ = false;
  /// A merged column can be written only by its bare name, so every USING name is kept apart from all others.
  bool reserves_using_names_ = false;
  Names reserved_;
};

/// Whether an expression, written `levels` queries further in, is a column's value.
bool is_column_value(const bound::Expr& expr, int levels, const bound::Expr& value);

}  // namespace pgwisp::deparse
