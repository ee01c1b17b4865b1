#include "sql/bind/writes/assignments.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/expressions/subqueries.h"
#include "sql/bind/writes/write_rules.h"

namespace pgwisp::binding {
namespace {

using bound::Command;
using syntax::Selector;

constexpr Clause set_clause{"UPDATE"};

/// A domain is checked once, after the last assignment to a part of its value.
ExprPtr before_domain_check(Binder& binder, const ExprPtr& value) {
  const auto* cast = value->as<bound::Cast>();
  return cast != nullptr && cast->method == bound::Cast::domain ? value->args[0] : strip_domain(binder, value);
}

ExprList bind_multiple(Scope& scope, const syntax::Assignment& assignment) {
  const syntax::Expr& source = *assignment.value;
  const auto* subquery = source.as<syntax::Subquery>();
  ExprList values;
  if (const auto* row = source.as<syntax::Row>()) {
    values = bind_row_values(scope, row->fields, set_clause);
  } else if (subquery != nullptr && subquery->form == syntax::Subquery::scalar) {
    values = bind_subquery_row(scope, *subquery);
  } else {
    throw SqlError(SqlState::feature_not_supported,
                   "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression")
        .at(start_of(source));
  }
  if (values.size() == assignment.columns.size()) return values;
  throw SqlError(SqlState::syntax_error, "number of columns does not match number of values").at(source.location);
}

}  // namespace

/// What is being assigned, as messages call it.
struct Assignments::Part {
  std::string_view name;
  /// Such as "column \"{}\" is of type".
  ErrorFormat<const std::string_view&> subject;
  const syntax::ColumnTarget& column;
  const Produce& produce;
  const std::function<ExprPtr()>& default_value;
  bound::WrittenAssignment& written;
};

void Assignments::add(const syntax::ColumnTarget& column, const ExprPtr& value) {
  add(column, [&](const Convert& convert, const std::function<ExprPtr()>& default_value) -> ExprPtr {
    if (value != nullptr) return convert(value);
    if (!column.selectors.empty()) default_value();
    return nullptr;
  });
}

void Assignments::add(const syntax::ColumnTarget& column, const Produce& produce) {
  const int number = target_column(target_, column);
  const catalog::Column& described = target_.column(number);
  const bool is_partial = !column.selectors.empty();
  const auto [position, is_new] = entries_.try_emplace(number);
  Entry& entry = position->second;
  if (!is_new && !(is_partial && entry.is_partial)) {
    throw SqlError(SqlState::syntax_error, "multiple assignments to same column \"{}\"", column.name);
  }
  entry.is_partial = is_partial;
  entry.parts += column.selectors.size();
  if (entry.parts > max_chain_length) throw too_deep();

  const bool is_ignored = described.identity != catalog::Identity::none && overriding_ == bound::Overriding::user_value;
  const std::function<ExprPtr()> default_value = [&] {
    if (is_partial) {
      const bool is_field = column.selectors[0].form == Selector::field;
      throw SqlError(SqlState::feature_not_supported, "cannot set {} to DEFAULT",
                     is_field ? "a subfield" : "an array element")
          .at(column.location);
    }
    ExprPtr value = is_ignored ? nullptr : default_of(number);
    if (value != nullptr) return value;
    return entry.null_default = null_of(described.type);
  };
  ExprPtr whole = entry.value;
  if (whole == nullptr) {
    whole =
        command_ == Command::insert ? null_of(described.type) : make_expr(bound::Column{0, 0, number}, described.type);
    if (is_partial) entry.whole = whole;
  }
  bound::WrittenAssignment written{.position = written_count_++};
  entry.value = assign_part(whole, column.selectors,
                            {column.name, "column \"{}\" is of type", column, produce, default_value, written});
  if (scope_.binder.options.is_stored) entry.written.push_back(std::move(written));

  if (is_ignored) entry.value = nullptr;
  if (entry.value != nullptr) require_assignable(described, command_, overriding_);
}

ExprPtr Assignments::assign_part(const ExprPtr& whole, syntax::List<Selector> selectors, const Part& part) {
  check_stack_depth();
  Binder& binder = scope_.binder;
  const int location = part.column.location;
  if (selectors.empty()) {
    const Convert convert_value = [&](const ExprPtr& value) {
      if (ExprPtr converted = convert(binder, value, whole->type, CastContext::assignment)) return converted;
      const SqlError subject(SqlState::datatype_mismatch, part.subject, part.name);
      throw SqlError(SqlState::datatype_mismatch, "{} {} but expression is of type {}", subject.what(),
                     binder.name_of(whole->type.oid), binder.name_of(value->type.oid))
          .hint("You will need to rewrite or cast the expression.")
          .in_routine(part.column.selectors.empty() ? "transformAssignedExpr" : "")
          .at(part.column.selectors.empty() ? start_of(*value) : location);
    };
    return part.written.value = part.produce(convert_value, part.default_value);
  }
  if (selectors[0].form == Selector::star) {
    throw SqlError(SqlState::feature_not_supported, "row expansion via \"*\" is not supported here").at(location);
  }
  const ExprPtr container = before_domain_check(binder, whole);
  Part inner = part;
  ExprPtr changed;
  if (const std::size_t count = count_subscripts(selectors)) {
    if (container->type.oid == oid::name) throw not_supported("assignment to a character of a name").at(location);
    const ExprPtr element = bind_subscripts(scope_, container, selectors.first(count));
    part.written.steps.push_back(element);
    inner.subject = "subscripted assignment to \"{}\" requires type";
    bound::Subscript store = *element->as<bound::Subscript>();
    store.assigns = true;
    ExprList args = element->args;
    args.push_back(assign_part(element, selectors.subspan(count), inner));
    changed = make_expr(std::move(store), container->type, std::move(args));
  } else {
    inner.name = selectors[0].name;
    inner.subject = "subfield \"{}\" is of type";
    const Type& type = binder.type(container->type.oid);
    const auto field =
        std::ranges::find_if(type.fields, [&](const Field& each) { return each.name == inner.name && !each.dropped; });
    if (field == type.fields.end()) {
      const bool is_composite = type.kind == TypeKind::composite;
      throw SqlError(is_composite ? SqlState::undefined_column : SqlState::datatype_mismatch,
                     "cannot assign to field \"{}\" of column \"{}\" because {}", inner.name, part.name,
                     is_composite ? "there is no such column in data type " + binder.name_of(type.oid)
                                  : "its type " + binder.name_of(type.oid) + " is not a composite type")
          .at(location);
    }
    const int number = static_cast<int>(field - type.fields.begin()) + 1;
    const ExprPtr old =
        make_expr(bound::FieldSelect{number}, {field->type, field->typmod, field->collation}, {container});
    part.written.steps.push_back(old);
    changed = make_expr(bound::FieldStore{number}, container->type,
                        {container, assign_part(old, selectors.subspan(1), inner)});
  }
  return convert(binder, changed, whole->type, CastContext::assignment);
}

ExprPtr Assignments::default_of(int column) const {
  if (scope_.binder.options.is_stored) return nullptr;
  return default_for_write(target_, column, command_, scope_.binder.context);
}

std::vector<bound::Assignment> Assignments::finish() {
  const bool is_stored = scope_.binder.options.is_stored;
  const bool leaves_defaults = command_ == Command::insert && (is_stored || passes_writes_on(target_, command_));
  std::vector<bound::Assignment> assignments;
  for (int number = 1; number <= target_.column_count(); ++number) {
    const catalog::Column& column = target_.column(number);
    const auto entry = entries_.find(number);
    const bool is_named = entry != entries_.end();
    if (column.dropped || (!is_named && command_ != Command::insert)) continue;
    std::shared_ptr<const std::vector<bound::WrittenAssignment>> written;
    if (is_named && is_stored) written = std::make_shared<std::vector<bound::WrittenAssignment>>(entry->second.written);
    if (is_named && entry->second.value != nullptr) {
      assignments.push_back({number, entry->second.value, bound::Assignment::written, entry->second.whole,
                             leaves_defaults ? entry->second.null_default : nullptr, written});
      continue;
    }
    bound::Assignment assignment{number, default_of(number),
                                 is_named ? bound::Assignment::default_keyword : bound::Assignment::omitted};
    if (assignment.value == nullptr && is_named && (is_stored || !column.generated)) {
      if (leaves_defaults || command_ != Command::insert) assignment.value = null_of(column.type);
      if (leaves_defaults) assignment.pending_default = assignment.value;
    }
    assignment.written_as = std::move(written);
    if (assignment.value != nullptr) assignments.push_back(std::move(assignment));
  }
  return assignments;
}

int target_column(const catalog::Relation& relation, const syntax::ColumnTarget& column) {
  if (const int number = relation.find_column(column.name)) return number;
  throw SqlError(SqlState::undefined_column, "column \"{}\" of relation \"{}\" does not exist", column.name,
                 relation.name)
      .at(column.location);
}

ExprList bind_row_values(Scope& scope, syntax::ExprList values, const Clause& clause) {
  const Override inside(scope.clause, clause);
  ExprList row;
  row.reserve(values.size());
  for (const syntax::Expr* value : values) {
    if (const auto expanded = expand_star(scope, *value)) {
      for (const bound::Target& target : *expanded) row.push_back(target.expr);
    } else {
      row.push_back(value->is<syntax::Default>() ? nullptr : bind_value(scope, *value));
    }
  }
  return row;
}

std::vector<bound::Assignment> bind_set_list(Scope& scope, const catalog::Relation& target,
                                             syntax::List<syntax::Assignment> list) {
  const Override inside(scope.clause, set_clause);
  // All the values are bound before any is converted, which decides the types of parameters.
  ExprList values;
  for (const syntax::Assignment& assignment : list) {
    if (assignment.is_multiple) {
      std::ranges::move(bind_multiple(scope, assignment), std::back_inserter(values));
    } else {
      values.push_back(assignment.value->is<syntax::Default>() ? nullptr : bind_value(scope, *assignment.value));
    }
  }
  Assignments assignments(scope, target, Command::update);
  auto value = values.begin();
  for (const syntax::Assignment& assignment : list) {
    for (const syntax::ColumnTarget& column : assignment.columns) {
      if (target.kind != catalog::RelationKind::view && is_system_column(column.name)) {
        throw SqlError(SqlState::feature_not_supported, "cannot assign to system column \"{}\"", column.name)
            .at(column.location);
      }
      assignments.add(column, *value++);
    }
  }
  return assignments.finish();
}

}  // namespace pgwisp::binding
