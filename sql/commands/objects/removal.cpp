#include "sql/commands/objects/removal.h"

#include <map>
#include <set>

#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/kinds/key_dependencies.h"
#include "runtime/interrupts.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/objects/lookup.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using catalog::Address;
using catalog::Dependency;
using catalog::DependencyKind;
using catalog::ObjectClass;

constexpr std::size_t most_reported = 100;

std::vector<Address> extension_members(std::string_view extension) {
  std::vector<Address> members;
  for (const Type* type : registry::types()) {
    if (type->extension == extension) members.push_back({ObjectClass::type, type->oid});
  }
  for (const catalog::Object* member : catalog::extension_objects(extension)) {
    if (member->object_kind != ObjectKind::cast) members.push_back(address_of(*member));
  }
  return members;
}

/// Finds and locks all that goes with some objects.
class Closure {
 public:
  Closure(Command& command, const std::vector<Address>& targets) : command_(command), targets_(targets) {
    for (const Address& target : targets) visit(target, {target, true}, true);
    std::ranges::reverse(order_);
    for (const Address& address : order_) require_whole_doomed(address);
  }

  const std::vector<Address>& doomed() const { return order_; }

  /// Whether something that is dropped was needed by it in the ordinary way.
  bool is_ordinary_dependent(const Address& address) const { return ordinary_.contains(address); }

  /// A line for each object that only CASCADE would drop.
  std::vector<std::string> casualties(bool as_refusal) const {
    std::vector<std::string> lines;
    for (const Address& address : order_) {
      const Reason& reason = reasons_.at(address);
      if (reason.is_implied || (address.column != 0 && reasons_.contains({address.object_class, address.oid})))
        continue;
      lines.push_back(
          as_refusal ? fmt::format("{} depends on {}", describe(command_, address), describe(command_, reason.cause))
                     : "drop cascades to " + describe(command_, address));
    }
    return lines;
  }

 private:
  struct Reason {
    Address cause;
    /// It was named, or is dropped with its cause even under RESTRICT.
    bool is_implied;
  };

  struct Need {
    Address dependent;
    Reason reason;
  };

  const catalog::Catalog& objects() const { return command_.catalog.objects(); }

  const Object* holder_of(const Address& address) const {
    const Object* object = objects().find(address.oid);
    return object != nullptr ? object : objects().find_holder(address.oid);
  }

  const std::vector<Dependency>& dependencies(const Object& object) {
    const auto [entry, is_new] = dependencies_.try_emplace(&object);
    if (is_new) entry->second = catalog::all_dependencies_of(object, objects());
    return entry->second;
  }

  /// Gives the latest description of what has the address; null if somebody else has dropped it meanwhile.
  const Object* lock(const Address& address) {
    catalog::Transaction& catalog = command_.catalog;
    const Object* holder = holder_of(address);
    if (holder == nullptr) return nullptr;
    if (const auto* relation = holder->as<Relation>()) {
      const Constraint* constraint = relation->find_constraint(address.oid);
      catalog.lock_relation(relation->index.table, LockMode::access_exclusive);
      if (address == address_of(*relation) && !relation->is_index())
        catalog.lock_relation(relation->partition_parent(), LockMode::access_exclusive);
      catalog.lock_relation(relation->oid, LockMode::access_exclusive);
      if (constraint != nullptr) catalog.lock_relation(constraint->references.table, LockMode::access_exclusive);
    }
    if (address == address_of(*holder) || holder->object_kind != ObjectKind::relation)
      catalog.lock_for_drop(holder->oid);
    return holder_of(address);
  }

  /// What the address is an inseparable part of.
  std::optional<Address> owner_of(const Address& address, const Object& holder) {
    const auto* relation = holder.as<Relation>();
    if (relation != nullptr && relation->query && address.column != 0) return address_of(holder);
    if (const auto whole = needed_as(address, holder, DependencyKind::internal)) return whole;
    // An extension's own scripts may drop its members.
    if (holder.owning_extension == command_.catalog.installing_extension) return std::nullopt;
    return needed_as(address, holder, DependencyKind::extension_member);
  }

  /// The first thing that the address needs in this way.
  std::optional<Address> needed_as(const Address& address, const Object& holder, DependencyKind kind) {
    for (const Dependency& dependency : dependencies(holder)) {
      if (dependency.dependent == address && dependency.kind == kind) return dependency.referenced;
    }
    return std::nullopt;
  }

  SqlError required_by(const Address& address, const Address& owner) const {
    return SqlError(SqlState::dependent_objects_still_exist, "cannot drop {} because {} requires it",
                    describe(command_, address), describe(command_, owner))
        .hint("You can drop {} instead.", describe(command_, owner));
  }

  void require_whole_doomed(const Address& address) {
    const Object* holder = holder_of(address);
    const auto* relation = holder != nullptr ? holder->as<Relation>() : nullptr;
    if (relation == nullptr || !relation->is_partition) return;
    const std::optional<Address> whole = needed_as(address, *holder, DependencyKind::partition_whole);
    if (whole && !is_doomed(*whole) && !is_doomed(*needed_as(address, *holder, DependencyKind::partition_table)))
      throw required_by(address, *whole);
  }

  bool is_doomed(const Address& address) const {
    return reasons_.contains(address) || reasons_.contains({address.object_class, address.oid});
  }

  void visit(const Address& address, Reason reason, bool is_named = false) {
    check_stack_depth();
    check_interrupts();
    if (!reason.is_implied && command_.events != nullptr) ordinary_.insert(address);
    if (const auto known = reasons_.find(address); known != reasons_.end()) {
      known->second.is_implied = known->second.is_implied || reason.is_implied;
      return;
    }
    if (is_doomed(address)) return;
    const Object* holder = lock(address);
    if (holder == nullptr) return;
    if (const std::optional<Address> owner = owner_of(address, *holder); owner && !is_doomed(*owner)) {
      // The index of an exclusion constraint goes with a column that it computes with, but only CASCADE drops its
      // owner.
      if (owner->object_class == ObjectClass::constraint && !is_named) return visit(*owner, {reason.cause, false});
      if (owner->object_class == ObjectClass::extension && !is_named) return visit(*owner, {reason.cause, false});
      if (!is_named || std::ranges::count(targets_, *owner) != 0) return visit(*owner, reason);
      throw required_by(address, needed_as(address, *holder, DependencyKind::partition_whole).value_or(*owner));
    }
    reasons_.emplace(address, reason);
    std::vector<Need> needs;
    find_needs(address, address.oid, address, needs);
    if (address.object_class == ObjectClass::constraint) find_needs(address, holder->oid, address, needs);
    if (const auto* relation = holder->as<Relation>(); relation != nullptr && address.column != 0)
      find_needs({ObjectClass::type, relation->row_type, address.column}, relation->row_type, address, needs);
    if (const auto* extension = holder->as<catalog::Extension>()) {
      for (const Address& member : extension_members(extension->name)) find_needs(member, member.oid, member, needs);
    }
    // The newest first, so that messages list the oldest first and blame the same causes as PostgreSQL's.
    std::ranges::stable_sort(needs, {},
                             [](const Need& need) { return std::pair(~need.dependent.oid, need.dependent.column); });
    for (const Need& need : needs) visit(need.dependent, need.reason);
    order_.push_back(address);
  }

  /// Finds what needs the address among the dependents of `neighbour`.
  void find_needs(const Address& address, Oid neighbour, const Address& cause, std::vector<Need>& needs) {
    for (const Object* object : objects().dependents(neighbour)) {
      for (const Dependency& dependency : dependencies(*object)) {
        if (dependency.referenced.oid == address.oid &&
            (address.column == 0 || dependency.referenced.column == address.column))
          needs.push_back({dependency.dependent, {cause, dependency.kind != DependencyKind::normal}});
      }
    }
  }

  Command& command_;
  const std::vector<Address>& targets_;
  std::map<Address, Reason> reasons_;
  std::set<Address> ordinary_;
  std::vector<Address> order_;
  std::map<const Object*, std::vector<Dependency>> dependencies_;
};

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (std::size_t index = 0; index < std::min(lines.size(), most_reported); ++index)
    text.append(index == 0 ? "" : "\n").append(lines[index]);
  if (lines.size() > most_reported) text += fmt::format("\nand {} other objects", lines.size() - most_reported);
  return text;
}

}  // namespace

void remove(Command& command, const std::vector<Address>& targets, Dependents dependents) {
  const Closure closure(command, targets);
  const bool is_reported = dependents == Dependents::refuse || dependents == Dependents::drop;
  const bool refuses = dependents == Dependents::refuse || dependents == Dependents::refuse_quietly;
  const std::vector<std::string> lines =
      dependents != Dependents::drop_quietly ? closure.casualties(refuses) : std::vector<std::string>();
  if (!lines.empty() && refuses) {
    const bool is_one = targets.size() == 1;
    throw SqlError(SqlState::dependent_objects_still_exist, "cannot drop {} because other objects depend on {}",
                   is_one ? describe(command, targets.front()) : "desired object(s)", is_one ? "it" : "them")
        .detail("{}", joined(lines))
        .hint("Use DROP ... CASCADE to drop the dependent objects too.");
  }
  if (lines.size() == 1) command.notify({SqlState::successful_completion, "{}", lines.front()});
  if (lines.size() > 1)
    command.notify(SqlError(SqlState::successful_completion, "drop cascades to {} other objects", lines.size())
                       .detail("{}", joined(lines)));
  if (command.events != nullptr && is_reported) {
    for (const Address& address : closure.doomed())
      note_dropped(command, address, std::ranges::count(targets, address) != 0, closure.is_ordinary_dependent(address));
  }
  Erasure::run(command, closure.doomed());
}

}  // namespace pgwisp::ddl
