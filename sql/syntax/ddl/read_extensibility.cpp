// Users' aggregates, operators, casts, classes and base types, and what ALTER does with extensions.
#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

QualifiedName optional_name(Node parts, Reader& reader) {
  return parts ? reader.qualified_name(parts) : QualifiedName();
}

DdlStatement read_alter_operator(pg::AlterOperatorStmt& node, Reader& reader) {
  return {AlterOperator{read_object_name(ObjectType::operator_, take(node.opername), reader),
                        reader.options(take(node.options))},
          "ALTER OPERATOR"};
}

DdlStatement read_alter_base_type(pg::AlterTypeStmt& node, Reader& reader) {
  return {AlterBaseType{reader.qualified_name(take(node.typeName)), reader.options(take(node.options))}, "ALTER TYPE"};
}

DdlStatement read_create_cast(pg::CreateCastStmt& node, Reader& reader) {
  CreateCast cast{reader.type_name(take(node.sourcetype)), reader.type_name(take(node.targettype))};
  if (const Node function = take(node.func)) cast.function = read_object_name(ObjectType::routine, function, reader);
  cast.through_text = take(node.inout);
  const pg::CoercionContext context = take(node.context);
  if (context != pg::COERCION_EXPLICIT) cast.context = context == pg::COERCION_IMPLICIT ? 'i' : 'a';
  return {cast, "CREATE CAST"};
}

FamilyItem read_family_item(pg::CreateOpClassItem& node, Reader& reader) {
  FamilyItem item{enumerator<FamilyItem::Form>(
                      take(node.itemtype), {OPCLASS_ITEM_OPERATOR, OPCLASS_ITEM_FUNCTION, OPCLASS_ITEM_STORAGETYPE}),
                  take(node.number)};
  if (const Node name = take(node.name)) {
    item.target = read_object_name(item.form == FamilyItem::operator_ ? ObjectType::operator_ : ObjectType::function,
                                   name, reader);
  }
  item.sort_family = optional_name(take(node.order_family), reader);
  item.types = reader.list(take(node.class_args), [&](Node type) { return reader.type_name(type); });
  if (const Node stored = take(node.storedtype)) item.types = keep(std::vector{reader.type_name(stored)}, reader);
  return item;
}

DdlStatement read_create_class(pg::CreateOpClassStmt& node, Reader& reader) {
  return {CreateOperatorClass{reader.qualified_name(take(node.opclassname)), reader.text(take(node.amname)),
                              reader.type_name(take(node.datatype)), take(node.isDefault),
                              optional_name(take(node.opfamilyname), reader),
                              reader.list(take(node.items), read_family_item)},
          "CREATE OPERATOR CLASS"};
}

DdlStatement read_create_family(pg::CreateOpFamilyStmt& node, Reader& reader) {
  return {CreateOperatorFamily{reader.qualified_name(take(node.opfamilyname)), reader.text(take(node.amname))},
          "CREATE OPERATOR FAMILY"};
}

DdlStatement read_alter_family(pg::AlterOpFamilyStmt& node, Reader& reader) {
  const ObjectName target{ObjectType::operator_family, reader.qualified_name(take(node.opfamilyname)),
                          reader.text(take(node.amname))};
  return {AlterOperatorFamily{target, take(node.isDrop), reader.list(take(node.items), read_family_item)},
          "ALTER OPERATOR FAMILY"};
}

DdlStatement read_update_extension(pg::AlterExtensionStmt& node, Reader& reader) {
  return {UpdateExtension{reader.text(take(node.extname)), reader.options(take(node.options))}, "ALTER EXTENSION"};
}

DdlStatement read_extension_member(pg::AlterExtensionContentsStmt& node, Reader& reader) {
  return {AlterExtensionMember{reader.text(take(node.extname)), take(node.action) > 0,
                               read_object_name(read_object_type(take(node.objtype)), take(node.object), reader)},
          "ALTER EXTENSION"};
}

DdlStatement read_depends(pg::AlterObjectDependsStmt& node, Reader& reader) {
  const ObjectType type = read_object_type(take(node.objectType));
  const Node relation = take(node.relation);
  const Node object = take(node.object);
  ObjectName target = read_object_name(type, relation ? relation : object, reader);
  if (type == ObjectType::trigger) target.part = reader.names(object).front();
  return {DependOnExtension{target, reader.text(take(node.extname)), take(node.remove)}, tag_of("ALTER", type, reader)};
}

constexpr StatementReader extensibility_statements[] = {
    reads<read_alter_operator>(),   reads<read_alter_base_type>(),  reads<read_create_cast>(),
    reads<read_create_class>(),     reads<read_create_family>(),    reads<read_alter_family>(),
    reads<read_update_extension>(), reads<read_extension_member>(), reads<read_depends>(),
};

}  // namespace

DdlStatement read_extensible_definition(ObjectType type, pg::DefineStmt& node, Reader& reader) {
  const QualifiedName name = reader.qualified_name(take(node.defnames));
  const List<Option> options = reader.options(take(node.definition));
  if (type == ObjectType::type) return {CreateBaseType{name, options}, "CREATE TYPE"};
  if (type == ObjectType::operator_) return {CreateOperator{name, options}, "CREATE OPERATOR"};
  CreateAggregate aggregate{.name = name, .or_replace = take(node.replace), .options = options};
  if (const Node arguments = take(node.args); !take(node.oldstyle)) {
    aggregate.parameters = reader.list(arguments.at(0), read_parameter);
    aggregate.direct_count = arguments.at(1).peek<pg::Integer>()->ival;
  }
  return {aggregate, "CREATE AGGREGATE"};
}

List<StatementReader> extensibility_readers() { return extensibility_statements; }

}  // namespace pgwisp::syntax::ddl
