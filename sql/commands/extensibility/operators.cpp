#include "sql/commands/extensibility/operators.h"

#include "sql/commands/definitions/signature.h"
#include "sql/commands/extensibility/changes.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

using catalog::Operator;
using OptionalName = std::optional<catalog::QualifiedName>;

struct OperatorOptions {
  std::optional<syntax::TypeName> left;
  std::optional<syntax::TypeName> right;
  OptionalName function;
  OptionalName commutator;
  OptionalName negator;
  OptionalName restriction;
  OptionalName join;
  bool merges = false;
  bool hashes = false;
};

OperatorOptions read_operator_options(const Command& command, syntax::List<syntax::Option> written) {
  OperatorOptions options;
  const std::pair<std::string_view, OptionalName*> names[] = {
      {"function", &options.function}, {"procedure", &options.function},   {"commutator", &options.commutator},
      {"negator", &options.negator},   {"restrict", &options.restriction}, {"join", &options.join}};
  for (const syntax::Option& option : written) {
    const std::string_view name = option.name;
    const auto* named = std::ranges::find(names, name, &std::pair<std::string_view, OptionalName*>::first);
    if (named != std::end(names)) {
      *named->second = name_in_option(option);
    } else if (name == "leftarg" || name == "rightarg") {
      if ((name == "leftarg" ? options.left : options.right).emplace(type_in_option(option)).is_set)
        throw invalid_definition("SETOF type not allowed for operator argument");
    } else if (name == "merges" || name == "hashes") {
      (name == "merges" ? options.merges : options.hashes) = option.as_boolean();
    } else if (name == "sort1" || name == "sort2" || name == "ltcmp" || name == "gtcmp") {
      options.merges = true;
    } else {
      warn_of_unknown_option(command, "operator", option);
    }
  }
  return options;
}

Oid find_estimator(const Command& command, const catalog::QualifiedName& name, bool of_join) {
  constexpr Oid restriction_inputs[] = {oid::internal, oid::oid, oid::internal, oid::int4};
  constexpr Oid join_inputs[] = {oid::internal, oid::oid, oid::internal, oid::int2, oid::internal};
  const catalog::Routine& estimator =
      exact_function(command, name, of_join ? std::span<const Oid>(join_inputs) : restriction_inputs);
  if (estimator.result != oid::float8) {
    throw SqlError(SqlState::invalid_object_definition, "{} estimator function {} must return type float8",
                   of_join ? "join" : "restriction", name.text());
  }
  require_execute(command, estimator);
  return estimator.oid;
}

void require_fitting_attributes(const Command& command, const Operator& made, bool commutes, bool is_negated) {
  const auto refuse = [](std::string_view kind, std::string_view what) {
    return invalid_definition(fmt::format("only {} operators can {}", kind, what));
  };
  const bool is_binary = made.left != oid::none;
  const bool is_boolean = !made.is_shell() && command.catalog.routine(made.function).result == oid::boolean;
  if (!is_binary && commutes) throw refuse("binary", "have commutators");
  if (!is_boolean && is_negated) throw refuse("boolean", "have negators");
  if (!is_boolean && made.restriction_estimator != oid::none) throw refuse("boolean", "have restriction selectivity");
  if (is_binary && is_boolean) return;
  const std::string_view kind = is_binary ? "boolean" : "binary";
  if (made.join_estimator != oid::none) throw refuse(kind, "have join selectivity");
  if (made.merges || made.hashes) throw refuse(kind, made.merges ? "merge join" : "hash");
}

Oid operator_schema(Command& command, const catalog::QualifiedName& symbol) {
  return creation_schema(command, {symbol.database, symbol.schema, symbol.name});
}

/// The commutator or negator that a name stands for, of which a shell is made if need be.
Oid related_operator(Command& command, const Operator& made, const catalog::QualifiedName& symbol, Oid left,
                     Oid right) {
  if (const Operator* found = find_exact_operator(command, symbol, left, right)) {
    catalog::require_ownership(command.catalog, *found);
    return found->oid;
  }
  const Oid schema = operator_schema(command, symbol);
  if (schema == made.schema && symbol.name == made.name && left == made.left && right == made.right) return made.oid;
  if (symbol.name.empty() || symbol.name.size() > catalog::max_name_length ||
      symbol.name.find_first_not_of("+-*/<>=~!@#%^&|`?") != std::string_view::npos)
    throw SqlError(SqlState::invalid_name, "\"{}\" is not a valid operator name", symbol.name);
  command.catalog.reserve_name(ObjectKind::operator_, schema, symbol.name);
  const catalog::QualifiedName in_schema{.schema = command.catalog.schema_name(schema), .name = symbol.name};
  if (const Operator* found = find_exact_operator(command, in_schema, left, right)) return found->oid;
  const auto shell = command.make<Operator>(schema, symbol.name);
  shell->left = left;
  shell->right = right;
  command.catalog.put(shell);
  return shell->oid;
}

void require_no_other_link(const Command& command, const Operator& made, Oid OperatorDefinition::* link) {
  const auto* other = command.catalog.find<Operator>(made.*link);
  if (other == nullptr || other->*link == oid::none || other->*link == made.oid) return;
  const std::string_view role = link == &OperatorDefinition::commutator ? "commutator" : "negator";
  throw invalid_definition(fmt::format("{0} operator {1} is already the {0} of operator {2}", role, other->name,
                                       command.catalog.get<Operator>(other->*link).name));
}

/// Makes the other operator name this one in turn, unless it names one already.
void link_back(Command& command, const Operator& made, Oid OperatorDefinition::* link) {
  const auto* other = command.catalog.objects().find<Operator>(made.*link);
  if (other != nullptr && other->*link == oid::none)
    command.change<Operator>(other->oid, [&](Operator& changed) { changed.*link = made.oid; });
}

/// Sets an attribute that, once set, stays as it is. False if the option names none of those.
bool complete_operator(Command& command, Operator& changed, const syntax::Option& option) {
  const auto set_once = [&](auto& attribute, auto value) {
    if (attribute && attribute != value)
      throw invalid_definition(
          fmt::format("operator attribute \"{}\" cannot be changed if it has already been set", option.name));
    attribute = value;
  };
  if (option.name == "merges" || option.name == "hashes") {
    set_once(option.name == "merges" ? changed.merges : changed.hashes, option.as_boolean());
    return true;
  }
  const bool commutes = option.name == "commutator";
  if (!commutes && option.name != "negator") return false;
  const Operator& other = exact_operator(command, name_in_option(option), commutes ? changed.right : changed.left,
                                         commutes ? changed.left : changed.right);
  if (other.is_shell()) throw SqlError(SqlState::undefined_function, "operator is only a shell: {}", other.name);
  catalog::require_ownership(command.catalog, other);
  if (!commutes && other.oid == changed.oid) throw invalid_definition("operator cannot be its own negator");
  set_once(commutes ? changed.commutator : changed.negator, other.oid);
  require_fitting_attributes(command, changed, commutes, !commutes);
  require_no_other_link(command, changed, commutes ? &OperatorDefinition::commutator : &OperatorDefinition::negator);
  return true;
}

/// A new operator takes the OID and the links of its shell.
void claim_operator(Command& command, Operator& made) {
  command.catalog.reserve_name(ObjectKind::operator_, made.schema, made.name);
  const Operator* found = find_exact_operator(
      command, {.schema = command.catalog.schema_name(made.schema), .name = made.name}, made.left, made.right);
  if (found == nullptr) return;
  if (!found->is_shell()) throw SqlError(SqlState::duplicate_function, "operator {} already exists", made.name);
  command.require_owner(*found);
  const std::shared_ptr<const Operator> shell = command.catalog.edit<Operator>(found->oid);
  static_cast<Object&>(made) = *shell;
  made.commutator = shell->commutator;
  made.negator = shell->negator;
}

}  // namespace

const Operator* find_exact_operator(const Command& command, const catalog::QualifiedName& symbol, Oid left, Oid right) {
  for (const Operator* candidate : command.catalog.find_operators(symbol)) {
    if (candidate->left == left && candidate->right == right) return candidate;
  }
  return nullptr;
}

const Operator& exact_operator(const Command& command, const catalog::QualifiedName& symbol, Oid left, Oid right) {
  if (const Operator* found = find_exact_operator(command, symbol, left, right)) return *found;
  throw SqlError(SqlState::undefined_function, "operator does not exist: {}{} {}",
                 left != oid::none ? deparse::type_name(command.catalog, left) + " " : "", symbol.text(),
                 deparse::type_name(command.catalog, right));
}

void run(const ast::CreateOperator& statement, Command& command) {
  const auto made = command.make<Operator>(creation_schema(command, statement.name), statement.name.name);
  const OperatorOptions options = read_operator_options(command, statement.options);
  if (!options.function) throw invalid_definition("operator function must be specified");
  if (options.left) made->left = bind_type(*options.left, command.context).oid;
  if (!options.right) {
    throw invalid_definition(options.left ? "operator right argument type must be specified"
                                          : "operator argument types must be specified");
  }
  made->right = bind_type(*options.right, command.context).oid;
  for (const Oid type : made->operand_types()) catalog::require_type_usage(command.catalog, type);
  const catalog::Routine& function = exact_function(command, *options.function, made->operand_types());
  if (function.kind != catalog::RoutineKind::function) throw not_supported("an operator that calls an aggregate");
  require_execute(command, function);
  catalog::require_type_usage(command.catalog, function.result);
  made->function = function.oid;
  made->merges = options.merges;
  made->hashes = options.hashes;
  if (options.restriction) made->restriction_estimator = find_estimator(command, *options.restriction, false);
  if (options.join) made->join_estimator = find_estimator(command, *options.join, true);
  require_fitting_attributes(command, *made, options.commutator.has_value(), options.negator.has_value());

  claim_operator(command, *made);
  command.note_subject(address_of(*made));
  if (options.commutator)
    made->commutator = related_operator(command, *made, *options.commutator, made->right, made->left);
  if (options.negator) made->negator = related_operator(command, *made, *options.negator, made->left, made->right);
  if (made->negator == made->oid) throw invalid_definition("operator cannot be its own negator or sort operator");
  if (changes::later_operator_links.apply()) {
    require_no_other_link(command, *made, &OperatorDefinition::commutator);
    require_no_other_link(command, *made, &OperatorDefinition::negator);
  }
  command.catalog.put(made);
  link_back(command, *made, &OperatorDefinition::commutator);
  link_back(command, *made, &OperatorDefinition::negator);
}

void run(const ast::AlterOperator& statement, Command& command) {
  constexpr std::string_view fixed[] = {"leftarg",    "rightarg", "function", "procedure",
                                        "commutator", "negator",  "hashes",   "merges"};
  const Object& found = *find_owned_target(command, statement.target, LockMode::access_share).object;
  const Operator& altered = command.change<Operator>(found.oid, [&](Operator& changed) {
    for (const syntax::Option& option : statement.options) {
      if (changes::later_operator_links.apply() && complete_operator(command, changed, option)) continue;
      const bool of_join = option.name == "join";
      if (!of_join && option.name != "restrict") {
        throw SqlError(SqlState::syntax_error, "operator attribute \"{}\" {}", option.name,
                       std::ranges::count(fixed, option.name) != 0 ? "cannot be changed" : "not recognized");
      }
      (of_join ? changed.join_estimator : changed.restriction_estimator) =
          option.kind == syntax::Option::none ? oid::none : find_estimator(command, name_in_option(option), of_join);
    }
    require_fitting_attributes(command, changed, false, false);
  });
  if (!changes::later_operator_links.apply()) return;
  const Operator linked = altered;
  link_back(command, linked, &OperatorDefinition::commutator);
  link_back(command, linked, &OperatorDefinition::negator);
}

}  // namespace pgwisp::ddl
