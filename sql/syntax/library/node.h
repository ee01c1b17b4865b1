#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include "base/assertion.h"
#include "sql/syntax/library/postgres.h"

namespace pgwisp::syntax {

template <class Fields>
struct NodeKind;

/// The kinds of node that something reads.
// clang-format off
#define PGWISP_NODE_KINDS(KIND) \
  KIND(A_ArrayExpr) KIND(A_Const) KIND(A_Expr) KIND(A_Indices) KIND(A_Indirection) KIND(A_Star) \
  KIND(AlterCollationStmt) \
  KIND(ATAlterConstraint) KIND(AccessPriv) KIND(Alias) KIND(AlterDatabaseRefreshCollStmt) KIND(AlterDatabaseSetStmt) \
  KIND(AlterDatabaseStmt) KIND(AlterDefaultPrivilegesStmt) KIND(AlterDomainStmt) KIND(AlterEnumStmt) \
  KIND(AlterFunctionStmt) KIND(AlterObjectSchemaStmt) KIND(AlterOwnerStmt) KIND(AlterRoleSetStmt) KIND(AlterRoleStmt) \
  KIND(AlterSeqStmt) KIND(AlterTableCmd) KIND(AlterTableStmt) KIND(BoolExpr) KIND(Boolean) KIND(BooleanTest) \
  KIND(CTECycleClause) KIND(CTESearchClause) KIND(CallStmt) KIND(CaseExpr) KIND(CaseWhen) KIND(CheckPointStmt) \
  KIND(ClosePortalStmt) KIND(ClusterStmt) KIND(CoalesceExpr) KIND(CollateClause) KIND(ColumnDef) KIND(ColumnRef) \
  KIND(CommentStmt) KIND(CommonTableExpr) KIND(CompositeTypeStmt) KIND(Constraint) KIND(ConstraintsSetStmt) \
  KIND(CopyStmt) KIND(CreateDomainStmt) KIND(CreateEnumStmt) KIND(CreateExtensionStmt) KIND(CreateFunctionStmt) \
  KIND(CreateRangeStmt) KIND(CreateRoleStmt) KIND(CreateSchemaStmt) KIND(CreateSeqStmt) KIND(CreateStmt) \
  KIND(CreateTableAsStmt) KIND(CreateTrigStmt) KIND(CreatedbStmt) KIND(CurrentOfExpr) KIND(DeallocateStmt) \
  KIND(DeclareCursorStmt) KIND(DefElem) KIND(DefineStmt) KIND(DeleteStmt) KIND(DiscardStmt) KIND(DoStmt) \
  KIND(DropOwnedStmt) KIND(DropRoleStmt) KIND(DropStmt) KIND(DropdbStmt) KIND(ExecuteStmt) KIND(ExplainStmt) \
  KIND(FetchStmt) KIND(Float) KIND(FuncCall) KIND(FunctionParameter) KIND(GrantRoleStmt) KIND(GrantStmt) \
  KIND(GroupingFunc) KIND(GroupingSet) KIND(IndexElem) KIND(IndexStmt) KIND(InferClause) KIND(InsertStmt) \
  KIND(AlterEventTrigStmt) KIND(AlterFdwStmt) KIND(AlterForeignServerStmt) KIND(AlterPublicationStmt) \
  KIND(AlterUserMappingStmt) KIND(CreateEventTrigStmt) KIND(CreateFdwStmt) KIND(CreateForeignServerStmt) \
  KIND(CreateForeignTableStmt) KIND(CreatePublicationStmt) KIND(CreateUserMappingStmt) KIND(DropSubscriptionStmt) \
  KIND(DropTableSpaceStmt) KIND(DropUserMappingStmt) KIND(ImportForeignSchemaStmt) KIND(PublicationObjSpec) \
  KIND(PublicationTable) \
  KIND(AlterExtensionContentsStmt) KIND(AlterExtensionStmt) KIND(AlterObjectDependsStmt) KIND(AlterOpFamilyStmt) \
  KIND(AlterOperatorStmt) KIND(AlterTypeStmt) KIND(CreateCastStmt) KIND(CreateOpClassItem) KIND(CreateOpClassStmt) \
  KIND(CreateOpFamilyStmt) \
  KIND(Integer) KIND(IntoClause) KIND(JoinExpr) KIND(List) KIND(ListenStmt) KIND(LockStmt) KIND(LockingClause) \
  KIND(MergeStmt) KIND(MergeWhenClause) KIND(MinMaxExpr) KIND(MultiAssignRef) KIND(NamedArgExpr) KIND(NotifyStmt) \
  KIND(NullTest) KIND(ObjectWithArgs) KIND(OnConflictClause) KIND(ParamRef) KIND(PrepareStmt) KIND(RangeFunction) \
  KIND(PartitionBoundSpec) KIND(PartitionCmd) KIND(PartitionElem) KIND(PartitionSpec) \
  KIND(RangeSubselect) KIND(RangeTableSample) KIND(RangeVar) KIND(RawStmt) KIND(ReassignOwnedStmt) \
  KIND(RefreshMatViewStmt) KIND(ReindexStmt) KIND(RenameStmt) KIND(ReplicaIdentityStmt) KIND(ResTarget) \
  KIND(ReturnStmt) KIND(ReturningClause) KIND(RoleSpec) KIND(RowExpr) KIND(SQLValueFunction) KIND(SelectStmt) \
  KIND(SetToDefault) KIND(SortBy) KIND(String) KIND(SubLink) KIND(TableLikeClause) KIND(TransactionStmt) \
  KIND(AlterStatsStmt) KIND(CreateStatsStmt) KIND(StatsElem) \
  KIND(TriggerTransition) KIND(TruncateStmt) KIND(TypeCast) KIND(TypeName) KIND(UnlistenStmt) KIND(UpdateStmt) \
  KIND(AlterSystemStmt) KIND(MergeSupportFunc) KIND(ReturningOption) \
  KIND(AlterTSConfigurationStmt) KIND(AlterTSDictionaryStmt) \
  KIND(VacuumRelation) KIND(VacuumStmt) KIND(VariableSetStmt) KIND(VariableShowStmt) KIND(ViewStmt) KIND(WindowDef) \
  KIND(AlterPolicyStmt) KIND(CreatePolicyStmt) KIND(RuleStmt) \
  KIND(JsonAggConstructor) KIND(JsonArgument) KIND(JsonArrayAgg) KIND(JsonArrayConstructor) \
  KIND(JsonArrayQueryConstructor) KIND(JsonBehavior) KIND(JsonFormat) KIND(JsonFuncExpr) KIND(JsonIsPredicate) \
  KIND(JsonKeyValue) KIND(JsonObjectAgg) KIND(JsonObjectConstructor) KIND(JsonOutput) KIND(JsonParseExpr) \
  KIND(JsonReturning) KIND(JsonScalarExpr) KIND(JsonSerializeExpr) KIND(JsonTable) KIND(JsonTableColumn) \
  KIND(JsonTablePathSpec) KIND(JsonValueExpr) \
  KIND(RangeTableFunc) KIND(RangeTableFuncCol) KIND(XmlExpr) KIND(XmlSerialize) \
  KIND(WithClause)
// clang-format on

#define PGWISP_DESCRIBE_KIND(Name)                   \
  template <>                                        \
  struct NodeKind<pg::Name> {                        \
    static constexpr pg::NodeTag tag = pg::T_##Name; \
    static constexpr std::string_view name = #Name;  \
  };
PGWISP_NODE_KINDS(PGWISP_DESCRIBE_KIND)
#undef PGWISP_DESCRIBE_KIND
#undef PGWISP_NODE_KINDS

/// A node of the grammar's tree, a list of them, or nothing, which is also the empty list. It borrows from its
/// `NodeTree`, and `Reader::read` opens it.
class Node {
 public:
  class Iterator {
   public:
    explicit Iterator(const pg::ListCell* cell) : cell_(cell) {}
    Node operator*() const { return Node(cell_->ptr_value); }
    void operator++() { ++cell_; }
    bool operator==(const Iterator&) const = default;

   private:
    const pg::ListCell* cell_;
  };

  Node() = default;
  explicit Node(const void* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  pg::NodeTag tag() const { return node_ != nullptr ? *static_cast<const pg::NodeTag*>(node_) : pg::T_Invalid; }

  template <class Fields>
  bool is() const {
    return tag() == NodeKind<Fields>::tag;
  }
  /// Null if it is of another kind. It is for deciding how to read a node, and does not count as reading it.
  template <class Fields>
  const Fields* peek() const {
    return is<Fields>() ? static_cast<const Fields*>(node_) : nullptr;
  }

  std::size_t size() const { return node_ != nullptr ? list().length : 0; }
  Iterator begin() const { return Iterator(node_ != nullptr ? list().elements : nullptr); }
  Iterator end() const { return Iterator(node_ != nullptr ? list().elements + size() : nullptr); }
  /// Nothing past the end.
  Node at(std::size_t index) const { return index < size() ? Node(list().elements[index].ptr_value) : Node(); }

 private:
  const pg::List& list() const {
    PGWISP_ASSERT(is<pg::List>(), "only a list has elements");
    return *static_cast<const pg::List*>(node_);
  }

  const void* node_ = nullptr;
};

/// Gives the value of a field, and clears it to show that it was read. A node inside comes as a `Node`.
template <class Field>
[[nodiscard]] auto take(Field& field) {
  if constexpr (std::is_class_v<std::remove_pointer_t<Field>>) {
    return Node(std::exchange(field, nullptr));
  } else {
    return std::exchange(field, Field{});
  }
}

/// For fields that change nothing that a statement does.
template <class... Fields>
void ignore(Fields&... fields) {
  ((fields = Fields{}), ...);
}

}  // namespace pgwisp::syntax
