#include "sql/bind/scope.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp::binding {
namespace {

/// A Bind message counts its parameters in 16 bits.
constexpr int max_parameters = 65535;

bool is_untyped(Oid type) { return type == oid::none || type == oid::unknown; }

}  // namespace

Binder::Binder(StatementContext& statement, const BindOptions& bind_options)
    : context(statement), catalog(statement.catalog()), options(bind_options) {}

const Type& Binder::type(Oid type) const { return catalog.type(type); }
const Type& Binder::base_type(Oid type) const { return catalog.base_type(type); }
ValueType Binder::value_type(Oid type, std::int32_t typmod) const { return {type, typmod, this->type(type).collation}; }
std::string Binder::name_of(Oid type) const { return context.type_name(type, -1); }

ValueType Binder::base_of(ValueType type) const {
  for (const Type* domain = &this->type(type.oid); domain->kind == TypeKind::domain; domain = &this->type(type.oid)) {
    type.oid = domain->element;
    type.typmod = domain->base_typmod;
  }
  return type;
}

Oid Binder::array_of(Oid element, int location) const {
  if (const Oid array = type(element).array; array != oid::none) return array;
  throw SqlError(SqlState::undefined_object, "could not find array type for data type {}", name_of(element))
      .at(location);
}

ExprPtr Binder::parameter(int number, int location) {
  if (options.variables != nullptr) {
    const std::string text = fmt::format("${}", number);
    const std::string_view name = text;
    if (ExprPtr variable = options.variables->find({&name, 1}, location)) return variable;
  }
  ParameterTypes* known = options.parameters;
  const int limit = known == nullptr ? 0 : known->infers ? max_parameters : static_cast<int>(known->types.size());
  if (number < 1 || number > limit) {
    throw SqlError(SqlState::undefined_parameter, "there is no parameter ${}", number).at(location);
  }
  if (std::cmp_greater(number, known->types.size())) known->types.resize(number, oid::none);
  Oid& type = known->types[number - 1];
  if (is_untyped(type)) {
    type = oid::unknown;
    if (known->infers) untyped_parameters_[location] = number - 1;
  }
  return make_expr(bound::Parameter{number - 1}, value_type(type), {}, location);
}

ExprPtr Binder::infer_parameter(const Expr& parameter, Oid type) {
  if (options.parameters == nullptr || !options.parameters->infers) return nullptr;
  const int index = parameter.as<bound::Parameter>()->index;
  Oid& known = options.parameters->types[index];
  if (known != oid::unknown && known != type) {
    throw SqlError(SqlState::ambiguous_parameter, "inconsistent types deduced for parameter ${}", index + 1)
        .detail("{} versus {}", name_of(known), name_of(type))
        .at(parameter.location);
  }
  known = type;
  untyped_parameters_.erase(parameter.location);
  return make_expr(parameter.node, value_type(type), {}, parameter.location);
}

ExprPtr Binder::reuse(const ExprPtr& expr) {
  const auto* known = expr->as<bound::Parameter>();
  return known != nullptr && expr->type.oid == oid::unknown ? parameter(known->index + 1, expr->location) : expr;
}

void Binder::finish_parameters() const {
  if (options.parameters == nullptr || !options.parameters->infers) return;
  const std::vector<Oid>& types = options.parameters->types;
  for (const auto& [location, index] : untyped_parameters_) {
    if (is_untyped(types[index])) continue;
    throw SqlError(SqlState::ambiguous_parameter, "could not determine data type of parameter ${}", index + 1)
        .at(location);
  }
  if (const auto untyped = std::ranges::find_if(types, is_untyped); untyped != types.end()) {
    throw SqlError(SqlState::indeterminate_datatype, "could not determine data type of parameter ${}",
                   untyped - types.begin() + 1);
  }
}

Scope::Scope(Binder& statement, Scope* outer)
    : binder(statement),
      parent(outer),
      depth(outer != nullptr ? outer->depth + 1 : 0),
      outer_with(outer != nullptr && outer->common_tables.empty() ? outer->outer_with : outer),
      interrupted(statement.innermost),
      query(std::make_shared<bound::Query>()) {
  check_stack_depth();
  check_interrupts();
  binder.innermost = this;
}

Scope& Scope::outer(int levels) {
  Scope* scope = this;
  for (; levels > 0; --levels) scope = scope->parent;
  return *scope;
}

int Scope::level_within_action(int levels) {
  if (levels == 0 || !outer(levels).surrounds_action) return levels;
  const Scope& action = outer(levels - 1);
  const bool is_inserted = levels > 1 && action.query->command == bound::Command::insert && action.clause.name.empty();
  return levels - (is_inserted ? 2 : 1);
}

RangeVariable& Scope::add_source(bound::Source source, std::string_view name) {
  RangeVariable& variable = variables.emplace_back();
  variable.name = name;
  variable.source = static_cast<int>(query->sources.size());
  // The names stay where they are when the list of sources grows, since a source moves its columns as a block.
  static_assert(std::is_nothrow_move_constructible_v<bound::Source>);
  const std::vector<bound::SourceColumn>& columns = query->sources.emplace_back(std::move(source)).columns;
  variable.columns.reserve(columns.size());
  int number = 0;
  for (const bound::SourceColumn& column : columns) {
    ++number;
    if (column.type.oid != oid::none) variable.columns.push_back({column.name, variable.source, number});
  }
  return variable;
}

int start_of(const Expr& expr) {
  // As unsigned numbers, an unknown location is the greatest.
  auto start = static_cast<unsigned>(expr.location);
  for (const Expr* part = &expr; !part->args.empty();) {
    part = part->args[0].get();
    start = std::min(start, static_cast<unsigned>(part->location));
  }
  return static_cast<int>(start);
}

catalog::QualifiedName catalog_name(const syntax::QualifiedName& name) {
  return {name.database, name.schema, name.name, name.location};
}

std::string dotted(const syntax::QualifiedName& name) { return catalog_name(name).text(); }

}  // namespace pgwisp::binding
