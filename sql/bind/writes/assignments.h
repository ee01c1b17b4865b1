#pragma once

#include <functional>

#include "catalog/objects/relation.h"
#include "sql/bind/scope.h"

namespace pgwisp::binding {

inline bound::Overriding bound_overriding(syntax::Overriding written) {
  if (written == syntax::Overriding::nothing) return bound::Overriding::nothing;
  return written == syntax::Overriding::user_value ? bound::Overriding::user_value : bound::Overriding::system_value;
}

/// Collects what one INSERT or one SET gives the columns of a table or a view. A null value stands for DEFAULT.
class Assignments {
 public:
  /// Converts the value for the column, or for the part of it, that is being assigned.
  using Convert = std::function<ExprPtr(const ExprPtr& value)>;
  /// Gives the converted value, or null if it is DEFAULT in every row.
  using Produce = std::function<ExprPtr(const Convert& convert, const std::function<ExprPtr()>& default_value)>;

  Assignments(Scope& scope, const catalog::Relation& target, bound::Command command,
              syntax::Overriding overriding = syntax::Overriding::nothing)
      : scope_(scope), target_(target), command_(command), overriding_(bound_overriding(overriding)) {}

  void add(const syntax::ColumnTarget& column, const ExprPtr& value);
  /// For a column of VALUES, whose rows are converted one by one.
  void add(const syntax::ColumnTarget& column, const Produce& produce);

  /// In the order of the columns; for an insert, with the defaults of the others.
  std::vector<bound::Assignment> finish();

 private:
  struct Entry {
    ExprPtr value;
    ExprPtr whole;
    /// What the rows of VALUES that say DEFAULT were given, if the column has none.
    ExprPtr null_default;
    bool is_partial = false;
    std::size_t parts = 0;
    std::vector<bound::WrittenAssignment> written;
  };
  struct Part;

  /// Null if it is a plain NULL.
  ExprPtr default_of(int column) const;
  ExprPtr assign_part(const ExprPtr& whole, syntax::List<syntax::Selector> selectors, const Part& part);

  Scope& scope_;
  const catalog::Relation& target_;
  bound::Command command_;
  bound::Overriding overriding_;
  /// By the number of the column.
  std::map<int, Entry> entries_;
  int written_count_ = 0;
};

/// The number of a column of the relation that a statement names; raises 42703.
int target_column(const catalog::Relation& relation, const syntax::ColumnTarget& column);

/// Binds a row of VALUES or the right side of SET, with null for each DEFAULT.
ExprList bind_row_values(Scope& scope, syntax::ExprList values, const Clause& clause);

/// The SET list of UPDATE, ON CONFLICT or MERGE.
std::vector<bound::Assignment> bind_set_list(Scope& scope, const catalog::Relation& target,
                                             syntax::List<syntax::Assignment> list);

}  // namespace pgwisp::binding
