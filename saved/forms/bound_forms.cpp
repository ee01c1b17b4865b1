#include "saved/forms/bound_forms.h"

#include "catalog/bound/json_forms.h"
#include "saved/forms/hooks.h"

/// Every part of a bound tree. A part comes before what holds it.
namespace pgwisp::saved {

PGWISP_RECORD("ValueType", bound::ValueType, oid, typmod, collation)
PGWISP_RECORD("SortOrder", bound::SortOrder, descending, nulls_first, using_operator)
PGWISP_ENUM("Spelling", bound::Spelling, function, symbol, explicit_cast, implicit_cast, keyword, user, current_role)

PGWISP_RECORD("Constant", bound::Constant, value)
PGWISP_RECORD("Parameter", bound::Parameter, index)
PGWISP_RECORD("ColumnReference", bound::Column, levels_up, source, number)
PGWISP_RECORD_WITH("Register", bound::Register, (), (index))
PGWISP_RECORD_WITH("Subplan", bound::Subplan, (), (index))
PGWISP_RECORD("WrittenArgument", bound::WrittenArgument, position, name)
PGWISP_RECORD("Call", bound::Call, function, input_collation, variadic_array, spelling, written, operator_oid)
PGWISP_ENUM("ConversionMethod", bound::Cast::Method, relabel, through_text, array_elements, domain, parent_row,
            stored_bytes)
PGWISP_RECORD("Conversion", bound::Cast, method, spelling)
PGWISP_RECORD("Collate", bound::Collate)
PGWISP_RECORD("Subject", bound::Subject)
PGWISP_ENUM("LogicKind", bound::Logic::Kind, conjunction, disjunction, negation)
PGWISP_RECORD("Logic", bound::Logic, kind)
PGWISP_ENUM("TestKind", bound::Test::Kind, null, null_row, is_true, is_false, unknown)
PGWISP_RECORD("Test", bound::Test, kind, negated)
PGWISP_RECORD("Distinct", bound::Distinct)
PGWISP_RECORD("NullIf", bound::NullIf)
PGWISP_RECORD("Case", bound::Case, has_subject)
PGWISP_ENUM("ChoiceKind", bound::Choice::Kind, coalesce, greatest, least)
PGWISP_RECORD("Choice", bound::Choice, kind, is_merged_column)
PGWISP_RECORD("ArrayCompare", bound::ArrayCompare, function, input_collation, all, operator_oid)
PGWISP_RECORD("RowCompare", bound::RowCompare)
PGWISP_RECORD("ArrayConstructor", bound::ArrayConstructor, of_arrays)
PGWISP_RECORD("RowConstructor", bound::RowConstructor, names)
PGWISP_RECORD("FieldSelect", bound::FieldSelect, number)
PGWISP_RECORD("FieldStore", bound::FieldStore, number)
PGWISP_RECORD("SubscriptBounds", bound::Subscript::Bounds, has_lower, has_upper)
PGWISP_RECORD("Subscript", bound::Subscript, dimensions, is_slice, assigns)
PGWISP_RECORD("AggregateCall", bound::AggregateCall, function, input_collation, levels_up, distinct, has_filter,
              variadic_array, order)
PGWISP_RECORD("WindowCall", bound::WindowCall, function, input_collation, window, has_filter)
PGWISP_RECORD("Grouping", bound::Grouping, levels_up)
PGWISP_ENUM("ReturnedKind", bound::Returned::Kind, old_row, new_row, action)
PGWISP_RECORD("Returned", bound::Returned, kind)
PGWISP_ENUM("SubqueryKind", bound::Subquery::Kind, exists, scalar, array, any, all, row_compare, row)
PGWISP_RECORD("Subquery", bound::Subquery, kind, query)
PGWISP_RECORD("SubqueryColumn", bound::SubqueryColumn, index)
PGWISP_UNION("Node", bound::Node)
// What the catalog stores has no locations, and none of what the rewrite stage adds.
PGWISP_RECORD_WITH("Expr", bound::Expr, (), (location), node, type, args)

PGWISP_ENUM("JsonSyntax", sql_json::Syntax, object, array, object_aggregate, array_aggregate, parse, scalar, serialize,
            exists, query, value, is_any, is_object, is_array, is_scalar)
PGWISP_ENUM("JsonFormat", sql_json::Format, none, json, utf8, utf16, utf32)
PGWISP_ENUM("JsonWrapper", sql_json::Wrapper, unspecified, none, conditional, unconditional)
PGWISP_ENUM("JsonBehavior", sql_json::Behavior, null, error, is_true, is_false, unknown, empty_array, empty_object,
            default_value)
PGWISP_RECORD("JsonOptions", sql_json::Options, syntax, format, absent_on_null, unique_keys, wrapper, omits_quotes,
              on_empty, on_error)

namespace {

using JsonOptions = std::optional<sql_json::Options>;

/// The first operand of a form of SQL/JSON is the bytes of its options. A file has NULL there, and then those by name.
class JsonOptionsForm final : public Form {
  void write(Writer& writer, const void* value) const override {
    const auto& expr = *static_cast<const bound::Expr*>(value);
    const JsonOptions options =
        json_form_of(expr) != Intrinsic::none ? JsonOptions(json_options_of(expr)) : std::nullopt;
    form_of<JsonOptions>().write(writer, &options);
  }
  void read(Reader& reader, void* value) const override {
    auto& expr = *static_cast<bound::Expr*>(value);
    JsonOptions options;
    form_of<JsonOptions>().read(reader, &options);
    expect(options.has_value() == (json_form_of(expr) != Intrinsic::none) && (!options || !expr.args.empty()),
           "a form of SQL/JSON is malformed");
    if (options) expr.args.front() = bound::make_constant(options->to_datum(), {oid::int8});
  }
  std::string spell(Vocabulary& vocabulary) const override { return form_of<JsonOptions>().spell(vocabulary); }
};

const Form& whole_expr_form() {
  constexpr auto itself = [](void* expr) { return expr; };
  static constexpr Member members[] = {
      {"base", itself, form_of<bound::Expr>},
      {"json_options", itself, []() -> const Form& { return the_form<JsonOptionsForm>; }},
      {}};
  static constexpr RecordForm form(Tag<void*>(), "Expression", members);
  return form;
}

}  // namespace

const Form& form_for(Tag<bound::ExprPtr>) { return the_form<SharedForm<bound::Expr, whole_expr_form>>; }

PGWISP_RECORD("SourceColumn", bound::SourceColumn, name, type)
PGWISP_RECORD("Sample", bound::Sample, by_page, percentage, seed)
PGWISP_RECORD_WITH("RelationSource", bound::RelationSource, (), (expansion, is_barrier, security_levels), relation,
                   only, sample)
PGWISP_RECORD("SubquerySource", bound::SubquerySource, query)
PGWISP_RECORD("CommonTableSource", bound::CommonTableSource, levels_up, index, is_recursive)
PGWISP_RECORD("FunctionItem", bound::FunctionSource::Item, expr, column_count, is_composite)
PGWISP_RECORD("FunctionSource", bound::FunctionSource, items, with_ordinality)
PGWISP_RECORD("ValuesSource", bound::ValuesSource, rows)
PGWISP_RECORD("TransitionSource", bound::TransitionSource, relation, is_new)
PGWISP_UNION("SourceKind", decltype(bound::Source::what))
PGWISP_RECORD("Source", bound::Source, what, alias, columns, aliased_columns, lateral)
PGWISP_ENUM("JoinKind", bound::JoinKind, inner, left, right, full)
PGWISP_RECORD("MergedColumn", bound::FromItem::Merged, value, left, right)
PGWISP_RECORD("FromItem", bound::FromItem, source, kind, sides, condition, using_columns, alias, merged, column_aliases,
              using_alias)

PGWISP_RECORD("Target", bound::Target, name, expr, origin_table, origin_column)
PGWISP_RECORD("SortKey", bound::SortKey, expr, order)
PGWISP_ENUM("FrameBoundKind", bound::FrameBound::Kind, unbounded_preceding, preceding, current_row, following,
            unbounded_following)
PGWISP_RECORD("FrameBound", bound::FrameBound, kind, offset, in_range_function)
PGWISP_ENUM("FrameUnit", bound::Window::Unit, range, rows, groups)
PGWISP_ENUM("FrameExclusion", bound::Window::Exclusion, no_others, current_row, group, ties)
PGWISP_RECORD("Window", bound::Window, name, partition_by, order_by, has_frame_clause, unit, start, end, exclusion,
              base, inherits_order, has_between)
PGWISP_ENUM("Materialization", bound::CommonTable::Materialization, by_default, always, never)
PGWISP_RECORD("Tracking", bound::CommonTable::Tracking, query, search_columns, breadth_first, sequence_column,
              cycle_columns, mark_column, mark_value, mark_default, path_column)
PGWISP_RECORD("CommonTable", bound::CommonTable, name, column_aliases, query, is_recursive, materialization, tracking)
PGWISP_ENUM("GroupingForm", bound::GroupingItem::Form, list, rollup, cube, sets)
PGWISP_RECORD("GroupingItem", bound::GroupingItem, form, keys, items)
PGWISP_ENUM("SetOperationKind", bound::SetOperation::Kind, set_union, intersect, except)
PGWISP_RECORD("SetOperation", bound::SetOperation, kind, all, left_columns, right_columns)
PGWISP_ENUM("LockStrength", bound::LockStrength, key_share, share, no_key_update, update)
PGWISP_ENUM("LockWait", bound::LockWait, block, skip_locked, no_wait)
PGWISP_RECORD("RowLock", bound::RowLock, source, strength, wait)

PGWISP_RECORD("WrittenAssignment", bound::WrittenAssignment, position, steps, value)
PGWISP_ENUM("AssignmentOrigin", bound::Assignment::Origin, written, omitted, default_keyword)
PGWISP_RECORD("Assignment", bound::Assignment, column, value, origin, whole, pending_default, written_as)
PGWISP_RECORD("ConflictKey", bound::OnConflict::Key, expr, collation, operator_class)
PGWISP_RECORD("OnConflict", bound::OnConflict, keys, indexes, index_predicate, updates, excluded_source, assignments,
              where, constraint)
PGWISP_ENUM("Command", bound::Command, select, insert, update, delete_rows, merge)
PGWISP_ENUM("Overriding", bound::Overriding, nothing, user_value, system_value)
PGWISP_RECORD("MergeAction", bound::MergeAction, matched, condition, command, assignments, overriding, lacks_source)
PGWISP_RECORD_WITH("Modification", bound::Modification, (), (view_checks, policy_checks, views), target, assignments,
                   on_conflict, merge_actions, overriding, is_stored, old_alias, new_alias)

PGWISP_RECORD("Query", bound::Query, command, common_tables, sources, from, set_operation, where, is_grouped, group_by,
              grouping_sets, grouping_items, groups_distinct, having, windows, targets, distinct, distinct_on, order_by,
              offset, limit, with_ties, row_locks, modification)

}  // namespace pgwisp::saved
