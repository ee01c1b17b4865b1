#include "sql/commands/objects/fixed_objects.h"

#include "base/ascii.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/operator_classes.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

class FixedLookup {
 public:
  using Found = std::optional<catalog::Address>;

  FixedLookup(Command& command, const ast::ObjectName& written, bool if_exists)
      : command_(command),
        catalog_(command.catalog),
        written_(written),
        name_{written.name.database, written.name.schema, written.name.name},
        if_exists_(if_exists) {}

  Found find() const {
    if (!catalog_.has_schema_for(name_))
      return missing({SqlState::invalid_schema_name, "schema \"{}\" does not exist", name_.schema});
    if (const syntax::TypeName* type = if_exists_ ? missing_type() : nullptr)
      return missing({SqlState::undefined_object, "type \"{}\" does not exist", written_type_name(*type)});
    switch (written_.type) {
      case ast::ObjectType::cast: return find_cast();
      case ast::ObjectType::operator_: return find_operator();
      case ast::ObjectType::operator_class:
      case ast::ObjectType::operator_family: return find_class_or_family();
      case ast::ObjectType::transform:
        return missing({SqlState::undefined_object, "transform for type {} language \"{}\" does not exist",
                        shown(written_.type_name), written_.part});
      default: break;
    }
    if (const Oid method = access_method_named(name_.name);
        written_.type == ast::ObjectType::access_method && has_access_method(catalog_, method))
      return catalog::Address{catalog::ObjectClass::access_method, method};
    return missing({SqlState::undefined_object, "{} \"{}\" does not exist", noun(), name_.text()});
  }

 private:
  Found missing(const SqlError& error) const {
    command_.skip_or_raise(if_exists_, error);
    return std::nullopt;
  }

  std::string noun() const { return ascii::to_lower(keyword_of(written_.type)); }

  const syntax::TypeName* missing_type() const {
    for (const syntax::TypeName* type : written_.arguments.value_or(std::span(&written_.type_name, 1))) {
      if (type != nullptr && !find_type(*type, command_.context)) return type;
    }
    return nullptr;
  }

  Oid type_of(const syntax::TypeName* type) const {
    return type != nullptr ? bind_type(*type, command_.context).oid : oid::none;
  }

  std::string shown(const syntax::TypeName* type) const {
    return if_exists_ ? written_type_name(*type) : deparse::type_name(catalog_, type_of(type));
  }

  Found find_cast() const {
    const auto sides = *written_.arguments;
    if (const catalog::Cast* cast = catalog_.find_cast(type_of(sides[0]), type_of(sides[1]))) return address_of(*cast);
    return missing(
        {SqlState::undefined_object, "cast from type {} to type {} does not exist", shown(sides[0]), shown(sides[1])});
  }

  Found find_operator() const {
    const auto sides = *written_.arguments;
    if (sides[1] == nullptr) throw SqlError(SqlState::syntax_error, "postfix operators are not supported");
    const Oid left = type_of(sides[0]);
    const Oid right = type_of(sides[1]);
    for (const catalog::Operator* candidate : catalog_.find_operators(name_)) {
      if (candidate->left == left && candidate->right == right) return address_of(*candidate);
    }
    if (if_exists_) return missing({SqlState::undefined_function, "operator {} does not exist", name_.text()});
    throw SqlError(SqlState::undefined_function, "operator does not exist: {}{} {}",
                   left != oid::none ? shown(sides[0]) + " " : "", name_.text(), shown(sides[1]));
  }

  Found find_class_or_family() const {
    const Oid method = access_method_named(written_.part);
    if (!has_access_method(catalog_, method))
      throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", written_.part);
    if (written_.type == ast::ObjectType::operator_class) {
      if (const Object* found = find_operator_class(catalog_, method, name_)) return address_of(*found);
    } else {
      for (const Object* object : catalog::registry_objects(ObjectKind::operator_class)) {
        const auto& member = *object->as<catalog::OperatorClass>();
        if (member.method == method && member.family_name == name_.name &&
            find_operator_class(catalog_, method, {name_.database, name_.schema, member.name}) == &member)
          return catalog::Address{catalog::ObjectClass::operator_family, member.family};
      }
    }
    return missing({SqlState::undefined_object, "{} \"{}\" does not exist for access method \"{}\"", noun(),
                    name_.text(), written_.part});
  }

  Command& command_;
  const catalog::Transaction& catalog_;
  const ast::ObjectName& written_;
  catalog::QualifiedName name_;
  bool if_exists_;
};

}  // namespace

std::optional<catalog::Address> find_fixed_object(Command& command, const ast::ObjectName& name, bool if_exists) {
  return FixedLookup(command, name, if_exists).find();
}

std::string written_type_name(const syntax::TypeName& name) {
  return name_of(name).text() + (name.array_dimensions > 0 ? "[]" : "");
}

}  // namespace pgwisp::ddl
