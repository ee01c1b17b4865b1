#pragma once

#include "catalog/objects/cast.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/objects/operator_class.h"
#include "catalog/objects/partition.h"
#include "catalog/objects/publication.h"
#include "catalog/objects/routine.h"
#include "catalog/objects/statistics.h"
#include "catalog/objects/text_search.h"
#include "catalog/objects/user_type.h"
#include "saved/forms/describe.h"

/// What some records need besides their members.
namespace pgwisp::saved {

// These note the types of the values that they hold.

void before_writing(Tag<bound::Expr>, const bound::Expr& expr, Writer& writer);
void before_writing(Tag<catalog::Column>, const catalog::Column& column, Writer& writer);
void before_writing(Tag<catalog::ColumnStatistics>, const catalog::ColumnStatistics& statistics, Writer& writer);
void before_writing(Tag<catalog::Relation>, const catalog::Relation& relation, Writer& writer);

// These fail if a member that is left out for being empty is not.

void before_writing(Tag<bound::RelationSource>, const bound::RelationSource& source, Writer& writer);
void before_writing(Tag<bound::Modification>, const bound::Modification& write, Writer& writer);
void before_writing(Tag<Type>, const Type& type, Writer& writer);
void before_writing(Tag<catalog::OperatorClass>, const catalog::OperatorClass& made, Writer& writer);

// These refuse what the catalog could not safely be given: a missing operand, or a number that leads nowhere.

void after_reading(Tag<bound::Expr>, const bound::Expr& expr);
void after_reading(Tag<bound::Query>, const bound::Query& query);
void after_reading(Tag<catalog::Relation>, const catalog::Relation& relation);
void after_reading(Tag<catalog::Routine>, const catalog::Routine& routine);

// These have names that are made of OIDs, which may have changed.

void after_reading(Tag<catalog::Amendment>, catalog::Amendment& amendment);
void after_reading(Tag<catalog::Cast>, catalog::Cast& cast);
void after_reading(Tag<catalog::DefaultPrivileges>, catalog::DefaultPrivileges& privileges);
void after_reading(Tag<catalog::UserMapping>, catalog::UserMapping& mapping);

template <std::derived_from<catalog::FamilyMember> T>
  requires std::derived_from<T, catalog::Object>
void after_reading(Tag<T>, T& member) {
  member.name = member.place_name();
}
template <catalog::ObjectKind Kind>
void after_reading(Tag<catalog::Published<Kind>>, catalog::Published<Kind>& entry) {
  entry.name = entry.name_for(entry.publication, entry.member);
}

// The forms of what a description points to outside any catalog.

const Form& form_for(Tag<const Builtin*>);
const Form& form_for(Tag<const text_search::Template*>);
/// It is the name of a built-in extension, or empty.
const Form& form_for(Tag<std::string_view>);

}  // namespace pgwisp::saved
