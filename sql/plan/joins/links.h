#pragma once

#include "sql/plan/joins/item_set.h"
#include "sql/plan/planner.h"

namespace pgwisp::plan::joins {

/// An operand of an equality between items.
struct End {
  ExprPtr expr;
  ItemSet items;
  /// The one item that it reads, or -1.
  int item = -1;
  /// The register that it is, or -1; and that as a column of a table, or 0.
  Slot slot = -1;
  int column = 0;
};

/// A condition that cannot be tested while one item is read alone.
struct Link {
  /// `left = right` for two of its ends. The same two always give the same expression.
  const ExprPtr& equality(const End& left, const End& right, const Planner& planner) const;

  ExprPtr expr;
  ItemSet items;
  /// The outer, semi- or anti-join whose condition it is part of, or -1.
  int owner = -1;
  /// Empty unless it is an equality that a hash table can answer.
  std::vector<End> ends;
  Oid collation = oid::none;
  /// It stands for all equalities among its ends, which are registers of as many inner items. Any one between two sides
  /// is enough to join them.
  bool is_class = false;
  /// Filters of single items that follow from it, and so have done part of its work.
  ExprList implied;

  struct Equality {
    Slot left;
    Slot right;
    ExprPtr expr;
  };
  /// Of a class: those that were written or have been made.
  mutable std::vector<Equality> equalities;
};

/// Whether an equality of values of the one type can be turned into one of the other.
bool are_interchangeable(Oid type, Oid other);

/// An equality like `model`, but of these operands, whose types are interchangeable with those of the model's.
ExprPtr equality_like(const bound::Expr& model, const ExprPtr& left, const ExprPtr& right, const Planner& planner);

/// Makes a link between two registers part of a class among `links`, merging two classes if it must. False if it
/// connects to none, or would give one item two registers in a class. A class that is merged away is left with no
/// items.
bool join_class(const Link& link, std::vector<Link>& links);

/// Where the class has this end's register, compared in the same way; or null.
const End* find_in_class(const Link& link, const End& end, Oid collation);

}  // namespace pgwisp::plan::joins
