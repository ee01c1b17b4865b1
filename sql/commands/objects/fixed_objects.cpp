#include "sql/commands/objects/fixed_objects.h"
#include "catalog/operator_classes.h"

#include "base/ascii.h"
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
    if (written_.type == ast::ObjectType::transform) {
      return missing({SqlState::undefined_object, "transform for type {} language \"{}\" does not exist",
                      shown(written_.type_name), written_.part});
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
