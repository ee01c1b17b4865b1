#pragma once

#include "catalog/class_functions.h"
#include "catalog/objects/operator.h"
#include "catalog/objects/operator_class.h"

/// What users' B-tree and hash classes mean. One whose operators are its type's own comparisons needs no function to be
/// called; any other has an order of its own. No `Type` here is a domain.
namespace pgwisp::catalog {

class Transaction;

/// Between two values of the class's type; null if there is none.
const Operator* class_operator(const Transaction& catalog, const OperatorClass& operator_class, int strategy);
/// The functions of a user's class, for values of the type.
ClassOrder functions_of_class(const Transaction& catalog, const OperatorClass& operator_class, const Type& type);
/// Whether it is a user's B-tree or hash class that compares otherwise than the type's `TypeOps` do.
bool has_own_order(const Transaction& catalog, const OperatorClass& operator_class, const Type& type);

/// How queries sort, group and hash the type, if a default class gives it an order of its own.
ClassOrder user_order_of(const Transaction& catalog, const Type& type);
/// Raises 0A000 for an array or a row with a part of such a type, since those compare with no catalog.
void require_usual_parts(const Transaction& catalog, const Type& type);

/// The operator's place in a user's B-tree family; null if it has none.
const FamilyOperator* find_in_btree_family(const Transaction& catalog, Oid operator_oid);
/// The order in which that family has the operator.
ClassOrder order_of_member(const Transaction& catalog, const FamilyOperator& member, const Type& type);

}  // namespace pgwisp::catalog
