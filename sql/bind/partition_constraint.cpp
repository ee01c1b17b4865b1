#include "sql/bind/partition_constraint.h"

#include "base/sql_error.h"
#include "catalog/objects/operator.h"
#include "catalog/objects/operator_class.h"
#include "catalog/objects/partition.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace {

constexpr Oid satisfies_hash_partition_oid = 5028;

bound::ExprPtr joined_by(bound::Logic::Kind kind, bound::ExprList operands) {
  if (operands.size() == 1 && kind != bound::Logic::negation) return operands.front();
  return bound::make_expr(bound::Logic{kind}, {oid::boolean}, std::move(operands));
}

class BoundSpeller {
 public:
  BoundSpeller(const catalog::Relation& parent, StatementContext& context)
      : parent_(parent), level_(*parent.partitioning), catalog_(context.catalog()) {}

  bound::ExprList conditions(const catalog::PartitionBound& own) const {
    if (level_.strategy == catalog::PartitionStrategy::hash) return {of_hash(own)};
    if (own.is_default) {
      bound::ExprList others = level_.strategy == catalog::PartitionStrategy::list ? of_all_lists() : of_all_ranges();
      if (others.empty()) return others;
      return {joined_by(bound::Logic::negation, {conjunction_of(std::move(others))})};
    }
    if (level_.strategy == catalog::PartitionStrategy::range) {
      bound::ExprList all = not_null_tests();
      std::ranges::copy(of_range(own), std::back_inserter(all));
      return all;
    }
    std::vector<Datum> values(own.values.size());
    std::ranges::transform(own.values, values.begin(), &OwnedDatum::get);
    const bool has_null = std::erase_if(values, [](Datum value) { return value.is_null(); }) > 0;
    return of_list(values, has_null);
  }

 private:
  bound::ExprPtr null_test(std::size_t part, bool negated) const {
    return bound::make_expr(bound::Test{bound::Test::null, negated}, {oid::boolean}, {level_.keys[part].expr});
  }

  bound::ExprList not_null_tests() const {
    bound::ExprList tests(level_.keys.size());
    for (std::size_t part = 0; part < tests.size(); ++part) tests[part] = null_test(part, true);
    return tests;
  }

  /// The type that the key's operators take.
  Oid operand_type(const catalog::PartitionKey& key) const {
    return class_of_key(catalog_, oid::btree_method, catalog_.base_type(key.expr->type.oid), key.operator_class).type;
  }

  bound::ExprPtr operand(const catalog::PartitionKey& key) const {
    const Oid type = operand_type(key);
    const bool is_converted = type != key.expr->type.oid && catalog_.type(type).kind != TypeKind::pseudo;
    if (!is_converted && key.collation == key.expr->type.collation) return key.expr;
    return bound::make_expr(bound::Cast{bound::Cast::relabel, bound::Spelling::explicit_cast},
                            {is_converted ? type : key.expr->type.oid, -1, key.collation}, {key.expr});
  }

  const catalog::Operator& operator_for(const catalog::PartitionKey& key, Comparison comparison) const {
    const Oid type = operand_type(key);
    const auto* named = catalog_.find<catalog::OperatorClass>(key.operator_class);
    if (named != nullptr && !named->is_system()) {
      if (const auto* found = class_operator(catalog_, *named, static_cast<int>(comparison))) return *found;
    } else if (named != nullptr && named->comparison == KeyComparison::characters_bytewise &&
               comparison != Comparison::equal) {
      constexpr std::string_view symbols[] = {"", "~<~", "~<=~", "", "~>=~", "~>~"};
      for (const auto* found :
           catalog_.find_operators({.schema = "pg_catalog", .name = symbols[static_cast<int>(comparison)]})) {
        if (found->left == type) return *found;
      }
    } else if (const auto* found =
                   catalog_.find<catalog::Operator>(catalog::comparison_operator(comparison, type, type)))
      return *found;
    throw not_supported("showing a partition constraint on this type");
  }

  static bound::ExprPtr constant_of(const catalog::PartitionKey& key, Datum value) {
    return bound::make_constant(value, {key.expr->type.oid, key.expr->type.typmod, key.collation});
  }

  bound::ExprPtr compared(std::size_t part, Comparison comparison, Datum value) const {
    const catalog::PartitionKey& key = level_.keys[part];
    const catalog::Operator& test = operator_for(key, comparison);
    return bound::make_expr(bound::Call{.function = test.function,
                                        .input_collation = key.collation,
                                        .spelling = bound::Spelling::symbol,
                                        .operator_oid = test.oid},
                            {oid::boolean}, {operand(key), constant_of(key, value)});
  }

  bound::ExprPtr of_hash(const catalog::PartitionBound& own) const {
    bound::ExprList arguments{bound::make_constant(Datum::of_integer(parent_.oid), {oid::oid}),
                              bound::make_constant(Datum::of_integer(own.modulus), {oid::int4}),
                              bound::make_constant(Datum::of_integer(own.remainder), {oid::int4})};
    std::ranges::transform(level_.keys, std::back_inserter(arguments), &catalog::PartitionKey::expr);
    return bound::make_expr(bound::Call{.function = satisfies_hash_partition_oid}, {oid::boolean},
                            std::move(arguments));
  }

  bound::ExprPtr is_among(const std::vector<Datum>& values) const {
    const catalog::PartitionKey& key = level_.keys[0];
    const Type& type = catalog_.type(key.expr->type.oid);
    const bool makes_array = values.size() > 1 && !type.is_array();
    bound::ExprList items(values.size());
    std::ranges::transform(values, items.begin(), [&](Datum value) {
      return makes_array ? constant_of(key, value) : compared(0, Comparison::equal, value);
    });
    if (!makes_array) return joined_by(bound::Logic::disjunction, std::move(items));
    const catalog::Operator& test = operator_for(key, Comparison::equal);
    return bound::make_expr(
        bound::ArrayCompare{test.function, key.collation, false, test.oid}, {oid::boolean},
        {operand(key),
         bound::make_expr(bound::ArrayConstructor{}, {type.array, -1, key.expr->type.collation}, std::move(items))});
  }

  bound::ExprList of_list(const std::vector<Datum>& values, bool has_null) const {
    bound::ExprList parts{null_test(0, !has_null)};
    if (!values.empty()) parts.push_back(is_among(values));
    return has_null ? bound::ExprList{joined_by(bound::Logic::disjunction, std::move(parts))} : parts;
  }

  bound::ExprList of_all_lists() const {
    std::vector<Datum> values(level_.entries.size());
    for (std::size_t position = 0; position < values.size(); ++position)
      values[position] = level_.entries[position].value();
    const bool has_null = level_.null_partition != oid::none;
    return values.empty() && !has_null ? bound::ExprList() : of_list(values, has_null);
  }

  /// One side of a range, from the key `first` on, as an alternative for each key in which a row may first differ.
  void add_side(const catalog::RangeLimits& limits, std::size_t first, bool is_lower,
                bound::ExprList& conditions) const {
    using catalog::RangeLimit;
    bound::ExprList alternatives;
    bound::ExprList equalities;
    for (std::size_t part = first; part < limits.size() && limits[part].kind == RangeLimit::finite; ++part) {
      const RangeLimit::Kind next = part + 1 < limits.size() ? limits[part + 1].kind : RangeLimit::lowest;
      const Comparison comparison = is_lower
                                        ? (next == RangeLimit::lowest ? Comparison::greater_equal : Comparison::greater)
                                        : (next == RangeLimit::highest ? Comparison::less_equal : Comparison::less);
      bound::ExprList tests = equalities;
      tests.push_back(compared(part, comparison, limits[part].value.get()));
      alternatives.push_back(conjunction_of(std::move(tests)));
      equalities.push_back(compared(part, Comparison::equal, limits[part].value.get()));
    }
    if (!alternatives.empty()) conditions.push_back(joined_by(bound::Logic::disjunction, std::move(alternatives)));
  }

  bound::ExprList of_range(const catalog::PartitionBound& own) const {
    check_interrupts();
    const auto is_fixed = [&](std::size_t part) {
      return own.lower[part].kind == catalog::RangeLimit::finite &&
             own.upper[part].kind == catalog::RangeLimit::finite &&
             level_.keys[part].compare(own.lower[part].value.get(), own.upper[part].value.get()) == 0;
    };
    bound::ExprList tests;
    std::size_t first = 0;
    for (; is_fixed(first); ++first) tests.push_back(compared(first, Comparison::equal, own.lower[first].value.get()));
    add_side(own.lower, first, true, tests);
    add_side(own.upper, first, false, tests);
    return tests;
  }

  bound::ExprList of_all_ranges() const {
    bound::ExprList ranges(level_.entries.size());
    for (std::size_t position = 0; position < ranges.size(); ++position) {
      const bound::ExprList tests = of_range(*level_.entries[position].bound);
      ranges[position] = conjunction_of(tests.empty() ? not_null_tests() : tests);
    }
    if (ranges.empty()) return ranges;
    bound::ExprList all = not_null_tests();
    all.push_back(joined_by(bound::Logic::disjunction, std::move(ranges)));
    return all;
  }

  const catalog::Relation& parent_;
  const catalog::Partitioning& level_;
  const catalog::Transaction& catalog_;
};

}  // namespace

bound::ExprList partition_conditions(const catalog::Relation& partition, StatementContext& context) {
  return BoundSpeller(context.catalog().relation(partition.partition_parent()), context)
      .conditions(*partition.partition_bound);
}

bound::ExprPtr conjunction_of(bound::ExprList conditions) {
  return joined_by(bound::Logic::conjunction, std::move(conditions));
}

}  // namespace pgwisp
