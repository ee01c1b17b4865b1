#include "catalog/objects/foreign_data.h"
#include "catalog/objects/publication.h"
#include "sql/commands/access/changes.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/objects/fixed_objects.h"
#include "sql/commands/objects/identity.h"
#include "types/value_io.h"

namespace pgwisp::ddl {
namespace {

/// The types that are not simply the noun of a kind with one word.
constexpr std::pair<std::string_view, ast::ObjectType> identity_words[] = {
    {"table", ast::ObjectType::table},
    {"index", ast::ObjectType::index},
    {"sequence", ast::ObjectType::sequence},
    {"view", ast::ObjectType::view},
    {"materialized view", ast::ObjectType::materialized_view},
    {"foreign table", ast::ObjectType::foreign_table},
    {"table column", ast::ObjectType::column},
    {"foreign table column", ast::ObjectType::column},
    {"table constraint", ast::ObjectType::table_constraint},
    {"function", ast::ObjectType::function},
    {"procedure", ast::ObjectType::procedure},
    {"aggregate", ast::ObjectType::aggregate},
    {"cast", ast::ObjectType::cast},
    {"operator", ast::ObjectType::operator_},
    {"operator class", ast::ObjectType::operator_class},
    {"operator family", ast::ObjectType::operator_family},
    {"access method", ast::ObjectType::access_method},
    {"conversion", ast::ObjectType::conversion},
    {"subscription", ast::ObjectType::subscription},
    {"transform", ast::ObjectType::transform},
    {"text search configuration", ast::ObjectType::text_search_configuration},
    {"text search dictionary", ast::ObjectType::text_search_dictionary},
    {"text search parser", ast::ObjectType::text_search_parser},
    {"text search template", ast::ObjectType::text_search_template},
};

std::optional<ast::ObjectType> word_for_identity(std::string_view type) {
  for (const auto& [name, word] : identity_words) {
    if (name == type) return word;
  }
  for (const ObjectKind kind : catalog::object_kinds) {
    if (catalog::kind_of(kind).noun != type || kind == ObjectKind::relation || kind == ObjectKind::constraint) continue;
    for (int number = 0; number < Words::limit; ++number) {
      const auto word = static_cast<ast::ObjectType>(number);
      if (commands_of(kind).words.has(word)) return word;
    }
  }
  return std::nullopt;
}

class Locator {
 public:
  Locator(Command& command, syntax::Names names, syntax::Names arguments)
      : command_(command), names_(names), arguments_(arguments) {}

  catalog::Address locate(std::string_view type) {
    if (names_.empty()) throw SqlError(SqlState::invalid_parameter_value, "name list length must be at least 1");
    if (type == "type") return {catalog::ObjectClass::type, bind_type(only_name(), command_.context).oid};
    if (type == "domain constraint")
      return by_name(
          {.type = ast::ObjectType::domain_constraint, .part = only_argument(), .type_name = parse(only_name())});
    if (type == "large object") return of_large_object();
    if (type == "default value") return of_default();
    if (type == "default acl") return of_default_privileges();
    if (type == "user mapping") return of_mapping();
    if (type == "publication relation") return of_published<catalog::PublishedTable>(ast::ObjectType::table);
    if (type == "publication namespace") return of_published<catalog::PublishedSchema>(ast::ObjectType::schema);
    if (type == "parameter ACL")
      return stored(ObjectKind::parameter_acl, oid::none, catalog::parameter_acl_name(only_name()));
    if (const auto word = word_for_identity(type)) return by_name(written_name(*word));
    throw SqlError(SqlState::invalid_parameter_value, "unrecognized object type \"{}\"", type);
  }

 private:
  static void require_length(syntax::Names list, std::string_view which, std::size_t length) {
    if (list.size() != length)
      throw SqlError(SqlState::invalid_parameter_value, "{} list length must be exactly {}", which, length);
  }

  std::string_view only_name() const {
    require_length(names_, "name", 1);
    return names_.front();
  }

  std::string_view only_argument() const {
    require_length(arguments_, "argument", 1);
    return arguments_.front();
  }

  const syntax::TypeName* parse(std::string_view type) { return &parse_type_name(type, arena_); }

  static syntax::QualifiedName qualified(syntax::Names parts) {
    const auto name = catalog::QualifiedName::from_parts(parts);
    return {name.database, name.schema, name.name};
  }

  ast::ObjectName part_name(ast::ObjectType word) const {
    if (names_.size() < 2) throw SqlError(SqlState::syntax_error, "must specify relation and object name");
    return {word, qualified(names_.first(names_.size() - 1)), names_.back()};
  }

  ast::ObjectName written_name(ast::ObjectType word) {
    using enum ast::ObjectType;
    if (word == transform) return {.type = word, .part = only_argument(), .type_name = parse(only_name())};
    if (word == cast) {
      types_ = {parse(only_name()), parse(only_argument())};
      return {.type = word, .arguments = types_};
    }
    if (word == operator_class || word == operator_family) {
      if (names_.size() < 2) throw SqlError(SqlState::invalid_parameter_value, "name list length must be at least 2");
      return {word, qualified(names_.subspan(1)), names_.front()};
    }
    const std::optional<ObjectKind> kind = find_kind_named(word);
    if (word == operator_ || kind == ObjectKind::routine) {
      if (word == operator_) require_length(arguments_, "argument", 2);
      for (const std::string_view argument : arguments_) types_.push_back(parse(argument));
      return {.type = word, .name = qualified(names_), .arguments = types_};
    }
    const catalog::Home home = kind ? catalog::kind_of(*kind).home : catalog::Home::schema;
    if (word == column || home == catalog::Home::holder) return part_name(word);
    return {word, home == catalog::Home::schema ? qualified(names_) : syntax::QualifiedName{.name = only_name()}};
  }

  catalog::Address by_name(const ast::ObjectName& name) {
    if (!find_kind_named(name.type)) return *find_fixed_object(command_, name, false);
    const Target target = find_target(command_, name, LockMode::access_share);
    require_kind(*target.object, name.type);
    return target_address(target, name.type);
  }

  catalog::Address stored(ObjectKind kind, Oid schema, std::string_view name) const {
    if (const Object* found = command_.catalog.find(kind, schema, name)) return address_of(*found);
    throw SqlError(SqlState::undefined_object, "{} for \"{}\" does not exist", catalog::kind_of(kind).noun,
                   names_.back());
  }

  catalog::Address of_large_object() {
    const Datum number = ValueIo(command_.context, arena_, oid::oid).input(only_name());
    const catalog::Address address{catalog::ObjectClass::large_object, static_cast<Oid>(number.integer())};
    if (exists(command_.catalog, address)) return address;
    throw SqlError(SqlState::undefined_object, "large object {} does not exist", address.oid);
  }

  catalog::Address of_default() {
    const catalog::Address column = by_name(part_name(ast::ObjectType::column));
    const Oid found = command_.catalog.relation(column.oid).column(column.column).default_oid;
    if (found == oid::none)
      throw SqlError(SqlState::undefined_column, "default value for column \"{}\" does not exist", names_.back());
    return {catalog::ObjectClass::column_default, found};
  }

  catalog::Address of_default_privileges() const {
    const std::string_view letter = only_argument().substr(0, 1);
    const auto is_it = [&](const auto& subject) { return letter == std::string_view(&subject.first, 1); };
    if (std::ranges::none_of(default_privilege_subjects, is_it) ||
        (letter == "L" && !changes::large_object_defaults.apply()))
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized default ACL object type \"{}\"", letter);
    const Oid role = command_.role({ast::RoleName::named, names_.front()}).oid;
    return stored(ObjectKind::default_privileges,
                  names_.size() > 1 ? command_.catalog.named_schema({.schema = names_[1]}).oid : oid::none,
                  catalog::DefaultPrivileges::name_for(role, letter.front()));
  }

  catalog::Address of_mapping() {
    const Oid user =
        only_name() == "public" ? catalog::public_role : command_.role({ast::RoleName::named, only_name()}).oid;
    const Oid server = by_name({ast::ObjectType::foreign_server, {.name = only_argument()}}).oid;
    return stored(ObjectKind::user_mapping, oid::none, catalog::UserMapping::name_for(user, server));
  }

  template <class Entry>
  catalog::Address of_published(ast::ObjectType word) {
    const Oid member = by_name(written_name(word)).oid;
    const Oid publication = by_name({ast::ObjectType::publication, {.name = only_argument()}}).oid;
    return stored(Entry::tag, oid::none, Entry::name_for(publication, member));
  }

  Command& command_;
  syntax::Names names_;
  syntax::Names arguments_;
  Arena arena_;
  std::vector<const syntax::TypeName*> types_;
};

}  // namespace

catalog::Address locate(Command& command, std::string_view type, syntax::Names names, syntax::Names arguments) {
  return Locator(command, names, arguments).locate(type);
}

}  // namespace pgwisp::ddl
