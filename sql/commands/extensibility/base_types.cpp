#include "sql/commands/extensibility/base_types.h"

#include "base/ascii.h"
#include "sql/commands/definitions/types.h"
#include "sql/commands/extensibility/borrowed_ops.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/deparse/names.h"
#include "sql/exec/footprint/type_traits.h"
#include "types/registry/io_functions.h"
#include "types/value_io.h"

/// Shells, and base types whose functions are those of a built-in type under other names.
namespace pgwisp::ddl {
namespace {

using catalog::BaseType;
using catalog::Routine;

/// The first seven can be altered.
constexpr std::string_view base_type_options[] = {
    "receive", "send",    "typmod_in", "typmod_out", "analyze",       "subscript",     "storage",
    "input",   "output",  "like",      "category",   "preferred",     "delimiter",     "element",
    "default", "analyse", "alignment", "collatable", "passedbyvalue", "internallength"};
constexpr std::size_t alterable_option_count = 7;

SqlError invalid_base_type(std::string_view why) { return {SqlState::invalid_object_definition, "{}", why}; }

/// The first letter of the one of these words that the option has.
char letter_of_choice(const syntax::Option& option, std::span<const std::pair<std::string_view, char>> choices) {
  for (const auto& [word, letter] : choices) {
    if (ascii::equal_ignoring_case(option.as_text(), word)) return letter;
  }
  throw SqlError(SqlState::invalid_parameter_value, "{} \"{}\" not recognized", option.name, option.text);
}

char storage_in(const syntax::Option& option) {
  constexpr std::pair<std::string_view, char> choices[] = {
      {"plain", 'p'}, {"external", 'e'}, {"extended", 'x'}, {"main", 'm'}};
  return letter_of_choice(option, choices);
}

char alignment_in(const syntax::Option& option) {
  constexpr std::pair<std::string_view, char> choices[] = {{"double", 'd'}, {"float8", 'd'}, {"int4", 'i'},
                                                           {"int2", 's'},   {"char", 'c'},   {"bpchar", 'c'}};
  return letter_of_choice(option, choices);
}

/// Finds a type's functions, and checks that each does what the lender's does.
class TypeFunctions {
 public:
  TypeFunctions(const Command& command, Oid type, BaseType& base) : command_(command), type_(type), base_(base) {}

  void set_input(const syntax::Option& option) {
    const Routine& input = reader(option, oid::cstring);
    base_.input = input.oid;
    const Type* lender = input.wrapped != nullptr ? &command_.catalog.type(input.wrapped->result) : nullptr;
    if (lender == nullptr || lender->kind != TypeKind::base || lender->is_array()) throw unborrowed(option);
    base_.lender = lender->oid;
    require_lenders(option, input, "in");
  }

  void set(const syntax::Option& option) {
    const std::string_view name = option.name;
    const bool is_none = option.kind == syntax::Option::none;
    if (name == "output") base_.output = require_lenders(option, taking(option, type_, oid::cstring), "out");
    if (name == "receive")
      base_.receive = is_none ? oid::none : require_lenders(option, reader(option, oid::internal), "recv");
    if (name == "send")
      base_.send = is_none ? oid::none : require_lenders(option, taking(option, type_, oid::bytea), "send");
    if (name == "typmod_in") {
      base_.modifier_input =
          is_none ? oid::none : require_lenders(option, taking(option, oid::cstring_array, oid::int4), "typmodin");
    }
    if (name == "typmod_out") {
      base_.modifier_output =
          is_none ? oid::none : require_lenders(option, taking(option, oid::int4, oid::cstring), "typmodout");
    }
    if (!is_none && (name == "analyze" || name == "analyse" || name == "subscript" || name == "element"))
      throw not_supported(fmt::format("a base type with {}", ascii::to_upper(name)));
  }

 private:
  static SqlError unborrowed(const syntax::Option& option) {
    return not_supported(fmt::format(
        "a base type whose {} function is not that of the built-in type that it is stored as", option.name));
  }

  const Routine& giving(const syntax::Option& option, const Routine* function, Oid result) const {
    if (function->result == result) return *function;
    throw invalid_base_type(fmt::format("type {} function {} must return type {}", option.name, function->name,
                                        deparse::type_name(command_.catalog, result)));
  }

  const Routine& taking(const syntax::Option& option, Oid input, Oid result) const {
    return giving(option, &exact_function(command_, name_in_option(option), {&input, 1}), result);
  }

  /// It may also take the type's OID and a modifier.
  const Routine& reader(const syntax::Option& option, Oid input) const {
    const Routine* wide = find_exact_function(command_, name_in_option(option), std::array{input, oid::oid, oid::int4});
    if (wide == nullptr) return taking(option, input, type_);
    if (find_exact_function(command_, name_in_option(option), {&input, 1}) != nullptr)
      throw SqlError(SqlState::ambiguous_function, "type {} function {} has multiple matches", option.name, wide->name);
    return giving(option, wide, type_);
  }

  Oid require_lenders(const syntax::Option& option, const Routine& function, std::string_view suffix) const {
    const Builtin* code = function.wrapped != nullptr ? function.wrapped : function.builtin;
    const Type& lender = command_.catalog.type(base_.lender);
    const auto is_of = [&](std::string_view prefix) { return code->name == std::string(prefix).append(suffix); };
    const bool is_text = lender.oid == oid::text || lender.oid == oid::varchar;
    if (code != nullptr && (is_of(registry::io_prefix(lender)) || is_of(lender.name) ||
                            (is_text && !suffix.starts_with("typmod") && (is_of("text") || is_of("varchar")))))
      return function.oid;
    throw unborrowed(option);
  }

  const Command& command_;
  Oid type_;
  BaseType& base_;
};

void apply_layout_option(const syntax::Option& option, Type& type, BaseType& base) {
  const std::string_view name = option.name;
  if (name == "internallength") {
    const bool varies =
        option.kind != syntax::Option::integer && ascii::equal_ignoring_case(option.as_text(), "variable");
    type.length = static_cast<std::int16_t>(varies ? -1 : std::clamp<std::int64_t>(option.as_integer(), -3, INT16_MAX));
  }
  if (name == "passedbyvalue") base.by_value = option.as_boolean();
  if (name == "alignment") base.alignment = alignment_in(option);
  if (name == "storage") base.storage = storage_in(option);
  if (name == "preferred") type.preferred = option.as_boolean();
  if (name == "collatable") type.collation = option.as_boolean() ? oid::default_collation : oid::none;
  if (name == "default") base.default_text = option.as_text();
  if (name == "delimiter" && option.as_text() != ",")
    throw not_supported("a base type with another delimiter than a comma");
  if (name != "category") return;
  const char letter = option.as_text().empty() ? '\0' : option.text.front();
  if (letter < ' ' || letter > '~')
    throw SqlError(SqlState::invalid_parameter_value, "invalid type category \"{}\": must be simple ASCII",
                   option.text);
  if (std::string_view("ACEPRX").find(letter) != std::string_view::npos)
    throw not_supported(fmt::format("a base type in category {}", letter));
  type.category = static_cast<TypeCategory>(letter);
}

void check_layout(const Command& command, const Type& type, const BaseType& base) {
  const int length = type.length;
  if (length == 0 || length < -2) throw invalid_base_type(fmt::format("invalid type internal size {}", length));
  const char word_alignment = length == 1 ? 'c' : length == 2 ? 's' : length == 4 ? 'i' : length == 8 ? 'd' : '\0';
  if (base.by_value && word_alignment == '\0')
    throw invalid_base_type(fmt::format("internal size {} is invalid for passed-by-value type", length));
  if (base.by_value ? base.alignment != word_alignment : length == -1 && base.alignment != 'i' && base.alignment != 'd')
    throw invalid_base_type(fmt::format("alignment \"{}\" is invalid for a type of size {}", base.alignment, length));
  if (base.storage != 'p' && length != -1) throw invalid_base_type("fixed-size types must have storage PLAIN");
  const StorageTraits lent = storage_traits(command.catalog, base.lender);
  if (lent.length != length || lent.by_value != base.by_value)
    throw not_supported("a base type of another size than the built-in type whose functions it has");
}

void define_base_type(Command& command, UserType& made, syntax::List<syntax::Option> options) {
  BaseType base;
  made.type = {};
  if (const syntax::Option* like = find_option(options, "like")) {
    const StorageTraits model = storage_traits(command.catalog, bind_type(type_in_option(*like), command.context).oid);
    made.type.length = model.length;
    base = {.by_value = model.by_value, .alignment = model.alignment, .storage = model.storage};
  }
  for (const syntax::Option& option : options) {
    if (std::ranges::count(base_type_options, option.name) == 0) warn_of_unknown_option(command, "type", option);
    apply_layout_option(option, made.type, base);
  }
  for (const std::string_view needed : {"input", "output"}) {
    if (find_option(options, needed) == nullptr)
      throw invalid_base_type(fmt::format("type {} function must be specified", needed));
  }
  if (find_option(options, "typmod_out") != nullptr && find_option(options, "typmod_in") == nullptr)
    throw invalid_base_type("type modifier output function is useless without a type modifier input function");
  TypeFunctions functions(command, made.oid, base);
  functions.set_input(*find_option(options, "input"));
  for (const syntax::Option& option : options) functions.set(option);
  check_layout(command, made.type, base);
  made.type.ops = &borrowed_ops(base);
  if (Arena arena; base.default_text) {
    made.default_value = bound::make_constant(ValueIo(command.context, arena, base.lender).input(*base.default_text),
                                              {made.oid, -1, made.type.collation});
  }
  made.base = std::make_shared<const BaseType>(std::move(base));
}

}  // namespace

Oid make_shell_type(Command& command, const syntax::QualifiedName& name) {
  claim_name(command, ObjectKind::type, creation_schema(command, name), name.name);
  const std::shared_ptr<UserType> shell = make_type(command, name);
  shell->is_shell = true;
  shell->type = {.kind = TypeKind::pseudo,
                 .category = TypeCategory::pseudo,
                 .length = 4,
                 .ops = command.catalog.type(oid::internal).ops};
  command.catalog.put(shell);
  return shell->oid;
}

void run(const ast::CreateBaseType& statement, Command& command) {
  require_superuser_to(command, "create a base type");
  if (statement.options.empty()) {
    make_shell_type(command, statement.name);
    return;
  }
  const std::shared_ptr<UserType> type = make_type(command, statement.name);
  if (command.catalog.find(type->oid) == nullptr) {
    throw SqlError(SqlState::duplicate_object, "type \"{}\" does not exist", type->name)
        .hint("Make it as a shell first, then its input and output functions, and then the whole type.");
  }
  require_distinct(statement.options);
  define_base_type(command, *type, statement.options);
  command.catalog.put(type);
}

void run(const ast::AlterBaseType& statement, Command& command) {
  const UserType& found = owned_type(command, statement.name);
  if (!found.base) throw SqlError(SqlState::wrong_object_type, "{} is not a base type", found.name);
  command.change<UserType>(found.oid, [&](UserType& changed) {
    BaseType base = *changed.base;
    for (const syntax::Option& option : statement.options) {
      const auto* known = std::ranges::find(base_type_options, option.name);
      if (known >= base_type_options + alterable_option_count) {
        throw SqlError(SqlState::syntax_error, "type attribute \"{}\" {}", option.name,
                       known != std::end(base_type_options) ? "cannot be changed" : "not recognized");
      }
      if (option.name != "storage") require_superuser_to(command, "alter a type");
      if (option.name == "storage") base.storage = storage_in(option);
      TypeFunctions(command, changed.oid, base).set(option);
    }
    if (base.storage == 'p' && changed.base->storage != 'p')
      throw invalid_base_type("cannot change type's storage to PLAIN");
    check_layout(command, changed.type, base);
    changed.type.ops = &borrowed_ops(base);
    changed.base = std::make_shared<const BaseType>(std::move(base));
  });
}

}  // namespace pgwisp::ddl
