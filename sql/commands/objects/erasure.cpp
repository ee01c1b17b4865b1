#include <map>
#include <set>

#include "sql/commands/objects/removal.h"
#include "sql/commands/tables/stored_uses.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

using catalog::Address;

/// Takes what is dropped out of the objects that stay, and then erases the rest.
class Erasure {
 public:
  Erasure(Command& command, const std::vector<Address>& doomed) : command_(command), catalog_(command.catalog) {
    for (const Address& address : doomed) {
      if (address.column == 0 && catalog_.objects().find(address.oid) != nullptr) whole_.insert(address.oid);
    }
    for (const Address& address : doomed) detach(address);
  }

  void finish() {
    for (const auto& [oid, survivor] : survivors_) catalog_.put(survivor);
    for (const Oid oid : whole_) catalog_.erase(oid);
    for (const Oid type : narrowed_types_) forget_dropped_fields(command_, type);
  }

 private:
  /// The one copy of an object that takes all its changes; null if it is dropped as a whole.
  template <class T>
  T* survivor(Oid oid) {
    if (whole_.contains(oid)) return nullptr;
    std::shared_ptr<Object>& copy = survivors_[oid];
    if (!copy) copy = catalog_.edit<T>(oid);
    return static_cast<T*>(copy.get());
  }

  void detach(const Address& address) {
    const Object* holder = catalog_.objects().find(address.oid);
    if (holder == nullptr) return detach_part(*catalog_.objects().find_holder(address.oid), address.oid);
    const auto* relation = holder->as<Relation>();
    if (relation == nullptr) return;
    if (address.column == 0) return detach_relation(*relation);
    auto* table = survivor<Relation>(address.oid);
    if (table == nullptr) return;
    table->column(address.column) = {.name = fmt::format("........pg.dropped.{}........", address.column),
                                     .dropped = true};
    narrowed_types_.insert(table->row_type);
  }

  void detach_relation(const Relation& relation) {
    if (relation.kind == RelationKind::index) {
      // A table's store takes those of its indexes with it.
      auto* table = survivor<Relation>(relation.index.table);
      if (table == nullptr) return;
      std::erase(table->indexes, relation.oid);
    } else {
      command_.require_idle(relation, "DROP TABLE");
    }
    if (relation.store != 0) command_.context.transaction().drop(relation.store);
  }

  void detach_part(const Object& holder, Oid part) {
    const auto is_part = [&](const Constraint& constraint) { return constraint.oid == part; };
    if (holder.object_kind == ObjectKind::type) {
      if (auto* domain = survivor<UserType>(holder.oid)) std::erase_if(domain->constraints, is_part);
      return;
    }
    const Constraint* key = holder.as<Relation>()->find_constraint(part);
    if (key != nullptr && key->kind == ConstraintKind::foreign_key) {
      if (auto* referenced = survivor<Relation>(key->references.table))
        std::erase(referenced->referenced_by, catalog::IncomingKey{holder.oid, part});
    }
    auto* table = survivor<Relation>(holder.oid);
    if (table == nullptr) return;
    std::erase_if(table->constraints, is_part);
    std::erase_if(table->triggers, [&](const catalog::Trigger& trigger) { return trigger.oid == part; });
    for (Column& column : table->columns) {
      if (column.default_oid != part) continue;
      column.default_oid = oid::none;
      column.default_value = nullptr;
    }
  }

  Command& command_;
  catalog::Transaction& catalog_;
  std::set<Oid> whole_;
  /// The row types that lose a field.
  std::set<Oid> narrowed_types_;
  std::map<Oid, std::shared_ptr<Object>> survivors_;
};

}  // namespace

void erase_objects(Command& command, const std::vector<Address>& doomed) { Erasure(command, doomed).finish(); }

}  // namespace pgwisp::ddl
