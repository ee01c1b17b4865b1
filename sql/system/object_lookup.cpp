#include "sql/system/object_lookup.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/text_search.h"
#include "catalog/transaction.h"
#include "conversion/utf8.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/system/changes.h"
#include "types/postgres/missing.h"

namespace pgwisp {
namespace {

/// A function or an operator.
struct Overload {
  Oid oid;
  std::vector<Oid> input_types;
};

SqlError invalid_name() { return {SqlState::invalid_name, "invalid name syntax"}; }

/// Takes one identifier off the front of the text.
std::string take_identifier(std::string_view& text) {
  std::string name;
  if (!text.starts_with('"')) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '.' || ascii::is_space(c); });
    name = ascii::to_lower(text.substr(0, end - text.begin()));
    if (name.empty()) throw invalid_name();
    text.remove_prefix(name.size());
    return name;
  }
  while (text.starts_with('"')) {
    const std::size_t closing = text.find('"', 1);
    if (closing == std::string_view::npos) throw invalid_name();
    name += text.substr(1, closing - 1);
    text.remove_prefix(closing + 1);
    if (text.starts_with('"')) name += '"';
  }
  return name;
}

/// A dotted name, read from text.
class DottedName {
 public:
  explicit DottedName(std::string_view text) {
    for (text = ascii::trim(text);; text = ascii::trim(text.substr(1))) {
      parts_.emplace_back(utf8::truncate(take_identifier(text), catalog::max_name_length));
      text = ascii::trim(text);
      if (text.empty()) break;
      if (!text.starts_with('.')) throw invalid_name();
    }
  }

  catalog::QualifiedName qualified() const {
    return catalog::QualifiedName::from_parts(std::vector<std::string_view>(parts_.begin(), parts_.end()));
  }
  const std::string& single() const {
    if (parts_.size() != 1) throw invalid_name();
    return parts_.front();
  }

 private:
  std::vector<std::string> parts_;
};

/// The position of the first `wanted` outside quotes, parentheses and brackets.
std::size_t find_outside_groups(std::string_view text, char wanted) {
  bool quoted = false;
  int depth = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    if (character == '"') quoted = !quoted;
    if (quoted) continue;
    if (character == wanted && depth == 0) return index;
    depth += (character == '(' || character == '[' ? 1 : 0) - (character == ')' || character == ']' ? 1 : 0);
  }
  return std::string_view::npos;
}

class Lookup {
 public:
  Lookup(StatementContext& context, std::string_view text, bool must_exist, bool blames_schema = true)
      : context_(context),
        catalog_(context.catalog()),
        text_(text),
        must_exist_(must_exist),
        blames_schema_(blames_schema) {}

  std::optional<Oid> relation() const {
    const DottedName name(text_);
    if (const auto* found = catalog_.find_relation(name.qualified())) return found->oid;
    require_schema(name);
    const catalog::QualifiedName wanted = name.qualified();
    return missing(SqlState::undefined_table, "relation", wanted.text(),
                   postgres::versions_with_relation(wanted.schema, wanted.name));
  }

  std::optional<Oid> type() const {
    if (must_exist_) return bind_type(text_, context_).oid;
    const auto found = find_type(text_, context_);
    return found ? std::optional(found->oid) : std::nullopt;
  }

  std::optional<Oid> schema() const {
    const DottedName name(text_);
    if (const auto* found = catalog_.find_schema(name.single())) return found->oid;
    return missing(SqlState::invalid_schema_name, "schema", name.single());
  }

  std::optional<Oid> role() const {
    const DottedName name(text_);
    if (const auto* found = catalog_.find_role(name.single())) return found->oid;
    return missing(SqlState::undefined_object, "role", name.single());
  }

  std::optional<Oid> collation() const {
    const DottedName name(text_);
    if (const auto* found = catalog_.find_collation(name.qualified())) return found->oid;
    require_schema(name);
    if (!must_exist_) return std::nullopt;
    throw SqlError(SqlState::undefined_object, R"(collation "{}" for encoding "UTF8" does not exist)",
                   name.qualified().text());
  }

  std::optional<Oid> in_schemas(catalog::ObjectKind kind) const {
    const DottedName name(text_);
    if (const catalog::Object* found = catalog_.find(kind, name.qualified())) return found->oid;
    require_schema(name);
    return missing(SqlState::undefined_object, catalog::kind_of(kind).noun, name.qualified().text());
  }

  /// A function or an operator, by a name that only one has.
  std::optional<Oid> only_routine(bool is_operator) const {
    const std::vector<Overload> found = overloads_named(text_, is_operator);
    const auto is_hidden = [&](const Overload& other) { return other.input_types == found.front().input_types; };
    if (found.empty()) return missing_routine(is_operator);
    if (std::ranges::all_of(found, is_hidden)) return found.front().oid;
    if (!must_exist_) return std::nullopt;
    if (is_operator) throw SqlError(SqlState::ambiguous_function, "more than one operator named {}", text_);
    throw SqlError(SqlState::ambiguous_function, "more than one function named \"{}\"", text_);
  }

  /// The same by its name and the types of its inputs.
  std::optional<Oid> routine_by_signature(bool is_operator) const {
    const std::size_t opening = find_outside_groups(text_, '(');
    if (opening == std::string_view::npos) throw bad_signature("expected a left parenthesis");
    const std::string_view list = ascii::trim(text_.substr(opening + 1));
    if (!list.ends_with(')')) throw bad_signature("expected a right parenthesis");
    const std::vector<Oid> types = read_types(ascii::trim(list.substr(0, list.size() - 1)), is_operator);
    for (const Overload& overload : overloads_named(text_.substr(0, opening), is_operator)) {
      if (overload.input_types == types) return overload.oid;
    }
    return missing_routine(is_operator);
  }

 private:
  static SqlError bad_signature(std::string_view problem) {
    return {SqlState::invalid_text_representation, "{}", problem};
  }

  std::optional<Oid> missing(SqlState state, std::string_view kind, std::string_view name,
                             std::optional<Versions> others = {}) const {
    if (must_exist_) throw SqlError(state, "{} \"{}\" does not exist", kind, name).found_in(others);
    return std::nullopt;
  }

  std::optional<Oid> missing_routine(bool is_operator) const {
    if (must_exist_ && is_operator) throw SqlError(SqlState::undefined_function, "operator does not exist: {}", text_);
    return missing(SqlState::undefined_function, "function", text_);
  }

  void require_schema(const DottedName& name) const {
    if (must_exist_ && blames_schema_ && !name.qualified().schema.empty()) catalog_.named_schema(name.qualified());
  }

  std::vector<Overload> overloads_named(std::string_view text, bool is_operator) const {
    const DottedName name(text);
    require_schema(name);
    std::vector<Overload> found;
    if (is_operator) {
      for (const auto* each : catalog_.find_operators(name.qualified()))
        found.push_back({each->oid, each->operand_types()});
    } else {
      for (const auto* each : catalog_.find_routines(name.qualified())) found.push_back({each->oid, each->input_types});
    }
    return found;
  }

  /// An operator has two, and NONE stands for the left one of a prefix operator.
  std::vector<Oid> read_types(std::string_view list, bool is_operator) const {
    std::vector<Oid> types;
    for (bool more = !list.empty(); more;) {
      const std::size_t comma = find_outside_groups(list, ',');
      const std::string_view name = ascii::trim(list.substr(0, comma));
      if (name.empty()) throw bad_signature("expected a type name");
      const bool is_none = is_operator && ascii::equal_ignoring_case(name, "none");
      types.push_back(is_none ? oid::none : bind_type(name, context_).oid);
      more = comma != std::string_view::npos;
      if (more) list.remove_prefix(comma + 1);
    }
    if (!is_operator) return types;
    if (types.size() == 1) throw SqlError(SqlState::undefined_parameter, "missing argument");
    if (types.size() != 2) throw SqlError(SqlState::too_many_arguments, "too many arguments");
    if (types.front() == oid::none) types.erase(types.begin());
    return types;
  }

  StatementContext& context_;
  const catalog::Transaction& catalog_;
  std::string_view text_;
  bool must_exist_;
  /// A schema that does not exist is an error of its own.
  bool blames_schema_;
};

std::optional<Oid> look_up(const Lookup& lookup, Oid kind) {
  switch (kind) {
    case oid::regclass: return lookup.relation();
    case oid::regtype: return lookup.type();
    case oid::regnamespace: return lookup.schema();
    case oid::regrole: return lookup.role();
    case oid::regcollation: return lookup.collation();
    case catalog::regconfig_oid: return lookup.in_schemas(catalog::ObjectKind::text_configuration);
    case catalog::regdictionary_oid: return lookup.in_schemas(catalog::ObjectKind::text_dictionary);
    case oid::regproc:
    case oid::regoper: return lookup.only_routine(kind == oid::regoper);
    default: return lookup.routine_by_signature(kind == oid::regoperator);
  }
}

}  // namespace

Oid look_up_in_schemas(StatementContext& context, catalog::ObjectKind kind, std::string_view text) {
  return Lookup(context, text, true).in_schemas(kind).value_or(oid::none);
}

std::optional<Oid> look_up_object(StatementContext& context, Oid kind, std::string_view text, bool must_exist) {
  return look_up(Lookup(context, text, must_exist), kind);
}

Oid read_object_identifier(StatementContext& context, Oid kind, std::string_view text) {
  return look_up(Lookup(context, text, true, !changes::lenient_object_identifiers.apply()), kind).value_or(oid::none);
}

}  // namespace pgwisp
