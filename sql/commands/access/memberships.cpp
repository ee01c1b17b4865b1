#include "sql/commands/access/memberships.h"

#include "base/ascii.h"
#include "catalog/changes.h"
#include "runtime/interrupts.h"
#include "sql/commands/access/changes.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/statements.h"
#include "sql/context/settings/value.h"

namespace pgwisp::ddl {
namespace {

using catalog::Role;

/// Follows memberships alone, where `is_member_of` also passes a superuser.
bool reaches(const Command& command, Oid from, Oid to) {
  std::vector<Oid> reached{from};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto* role = command.catalog.find<Role>(reached[next]);
    if (role == nullptr) continue;
    for (const Role::Membership& membership : role->member_of) {
      if (std::ranges::count(reached, membership.role) == 0) reached.push_back(membership.role);
    }
  }
  return std::ranges::count(reached, to) != 0;
}

/// All the grants of one role, which are edited together and then put back in their members.
class Roster {
 public:
  Roster(Command& command, Oid group) : command_(command), group_(group) {
    for (const Role* member : command.catalog.cluster_objects().all<Role>()) {
      for (const Role::Membership& membership : member->member_of) {
        if (membership.role == group) grants_.push_back({member->oid, membership, membership});
      }
    }
  }

  void grant(Oid member, Oid grantor, const ast::GrantRole::Options& options) {
    Grant* found = find(member, grantor);
    if (found == nullptr) {
      const Role::Membership made{.role = group_,
                                  .grantor = grantor,
                                  .inherit_option = command_.catalog.get<Role>(member).inherit,
                                  .oid = has_grantors() ? command_.catalog.new_oid() : oid::none};
      return apply(options, *grants_.emplace_back(Grant{member, std::nullopt, made}).now);
    }
    const Role::Membership before = *found->now;
    apply(options, *found->now);
    if (*found->now == before) report(member, grantor, "has already been", "is already", Severity::notice);
  }

  void revoke(Oid member, Oid grantor, const ast::GrantRole::Options& options, bool cascade) {
    Grant* found = find(member, grantor);
    if (found == nullptr) return report(member, grantor, "has not been", "is not", Severity::warning);
    if (options.inherit || options.set) return apply(options, *found->now);
    withdraw(*found, options.admin.has_value(), cascade);
  }

  /// Whether the grantor would still administer the role if these members lost it, with all that they passed on.
  bool is_independent(Oid grantor, std::span<const Oid> members) const {
    Roster without = *this;
    for (Grant& grant : without.grants_) {
      if (grant.now && std::ranges::count(members, grant.member) != 0) without.withdraw(grant, false, true);
    }
    return without.is_admin(grantor);
  }

  void store() const {
    for (const Grant& grant : grants_) {
      if (grant.before == grant.now) continue;
      command_.change<Role>(grant.member, [&](Role& changed) {
        const auto place = std::ranges::find(changed.member_of, grant.before.value_or(Role::Membership()));
        if (place == changed.member_of.end()) {
          if (grant.now) changed.member_of.push_back(*grant.now);
        } else if (grant.now) {
          *place = *grant.now;
        } else {
          changed.member_of.erase(place);
        }
      });
    }
  }

 private:
  struct Grant {
    Oid member;
    std::optional<Role::Membership> before;
    std::optional<Role::Membership> now;
  };

  static bool has_grantors() { return changes::role_grant_options.apply(); }

  static void apply(const ast::GrantRole::Options& options, Role::Membership& membership) {
    membership.admin_option = options.admin.value_or(membership.admin_option);
    membership.inherit_option = options.inherit.value_or(membership.inherit_option);
    membership.set_option = options.set.value_or(membership.set_option);
  }

  Grant* find(Oid member, Oid grantor) {
    const auto found = std::ranges::find_if(grants_, [&](const Grant& grant) {
      return grant.now && grant.member == member && (grant.now->grantor == grantor || !has_grantors());
    });
    return found != grants_.end() ? &*found : nullptr;
  }

  bool is_admin(Oid member) const {
    return std::ranges::any_of(
        grants_, [&](const Grant& grant) { return grant.member == member && grant.now && grant.now->admin_option; });
  }

  /// What a member has passed on stands only while it administers the role.
  void withdraw(Grant& grant, bool only_admin_option, bool cascade) {
    check_stack_depth();
    const bool was_admin = std::exchange(grant.now->admin_option, false);
    if (!only_admin_option) grant.now.reset();
    if (!was_admin || !has_grantors() || is_admin(grant.member)) return;
    for (Grant& passed_on : grants_) {
      if (!passed_on.now || passed_on.now->grantor != grant.member) continue;
      if (!cascade) {
        throw SqlError(SqlState::dependent_objects_still_exist, "dependent privileges exist")
            .hint("Add CASCADE to revoke them as well.");
      }
      withdraw(passed_on, false, true);
    }
  }

  void report(Oid member, Oid grantor, std::string_view granted, std::string_view is, Severity severity) const {
    const auto name = [&](Oid role) { return command_.catalog.get<Role>(role).name; };
    const SqlState state = severity == Severity::notice ? SqlState::successful_completion : SqlState::warning;
    command_.notify(has_grantors()
                        ? SqlError(state, R"(role "{}" {} granted membership in role "{}" by role "{}")", name(member),
                                   granted, name(group_), name(grantor))
                        : SqlError(state, R"(role "{}" {} a member of role "{}")", name(member), is, name(group_)),
                    severity);
  }

  Command& command_;
  Oid group_;
  std::vector<Grant> grants_;
};

SqlError refused_for_database_owner(std::string_view what) {
  return {changes::classed_database_owner_errors.apply() ? SqlState::feature_not_supported : SqlState::internal_error,
          "role \"pg_database_owner\" cannot {}", what};
}

void require_admin_of(const Command& command, const Role& group, bool grants) {
  const bool is_admin = !group.superuser && catalog::is_admin_of(command.catalog, command.catalog.role(), group.oid);
  if (!changes::role_grant_options.apply()) {
    if (!is_admin) require_right_to_manage(command, group, "alter");
    return;
  }
  if (grants && group.oid == catalog::database_owner_role) throw refused_for_database_owner("have explicit members");
  if (is_admin || command.is_superuser()) return;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to {} role \"{}\"", grants ? "grant" : "revoke",
                 group.name)
      .detail("It takes {}.", group.superuser ? "a superuser" : "the ADMIN option on the role");
}

/// The role in whose name the membership is given or taken.
Oid acting_grantor(const Command& command, const MembershipChange& change, bool grants) {
  const catalog::Transaction& catalog = command.catalog;
  if (!changes::role_grant_options.apply()) {
    if (change.grantor == oid::none || change.grantor == catalog.role() || !grants) return catalog.role();
    if (command.is_superuser()) return change.grantor;
    throw SqlError(SqlState::insufficient_privilege, "must be superuser to set grantor");
  }
  if (change.grantor == oid::none) {
    if (command.is_superuser()) return catalog::bootstrap_superuser;
    if (const Oid admin = nearest_admin(catalog, catalog.role(), change.group); admin != oid::none) return admin;
    throw SqlError(SqlState::internal_error, "no possible grantors");
  }
  const bool can_grant = change.grantor == catalog::bootstrap_superuser ||
                         nearest_admin(catalog, change.grantor, change.group) == change.grantor;
  if (has_privileges_of(catalog, catalog.role(), change.grantor) && (can_grant || !grants)) return change.grantor;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to {} role \"{}\"",
                 grants ? "grant privileges as" : "revoke privileges granted by",
                 catalog.get<Role>(change.grantor).name)
      .detail("It takes the privileges of the grantor, who must have the ADMIN option to grant the role.");
}

void require_possible_member(const Command& command, const Role& group, const Role& member) {
  if (group.oid == catalog::database_owner_role) throw refused_for_database_owner("have explicit members");
  if (member.oid == catalog::database_owner_role) throw refused_for_database_owner("be a member of any role");
  if (reaches(command, group.oid, member.oid))
    throw SqlError(SqlState::invalid_grant_operation, R"(role "{}" is a member of role "{}")", group.name, member.name);
}

}  // namespace

void add_members(Command& command, const MembershipChange& change) {
  if (change.members.empty()) return;
  const Role& group = command.catalog.get<Role>(change.group);
  require_admin_of(command, group, true);
  const Oid grantor = acting_grantor(command, change, true);
  for (const Oid member : change.members) require_possible_member(command, group, command.catalog.get<Role>(member));
  Roster roster(command, change.group);
  if (changes::role_grant_options.apply() && change.options.admin == true && grantor != catalog::bootstrap_superuser &&
      (std::ranges::count(change.members, catalog::bootstrap_superuser) != 0 ||
       !roster.is_independent(grantor, change.members)))
    throw SqlError(SqlState::invalid_grant_operation, "ADMIN option cannot be granted back to your own grantor");
  for (const Oid member : change.members) roster.grant(member, grantor, change.options);
  roster.store();
}

void remove_members(Command& command, const MembershipChange& change) {
  require_admin_of(command, command.catalog.get<Role>(change.group), false);
  const Oid grantor = acting_grantor(command, change, false);
  Roster roster(command, change.group);
  for (const Oid member : change.members) roster.revoke(member, grantor, change.options, change.cascade);
  roster.store();
}

void grant_to_creator(Command& command, Oid role) {
  if (!changes::role_grant_options.apply() || command.is_superuser()) return;
  const Oid creator = command.catalog.role();
  require_possible_member(command, command.catalog.get<Role>(role), command.catalog.get<Role>(creator));
  Roster roster(command, role);
  roster.grant(creator, catalog::bootstrap_superuser, {.admin = true, .inherit = false, .set = false});
  const std::vector<std::string> options =
      split_identifiers(ascii::to_lower(command.context.setting("createrole_self_grant")))
          .value_or(std::vector<std::string>());
  const auto has = [&](std::string_view option) { return std::ranges::count(options, option) != 0; };
  if (!options.empty()) roster.grant(creator, creator, {.inherit = has("inherit"), .set = has("set")});
  roster.store();
}

void erase_memberships(Command& command, const std::function<bool(Oid, const Role::Membership&)>& test) {
  for (const Role* member : command.catalog.cluster_objects().all<Role>()) {
    const auto goes = [&, oid = member->oid](const Role::Membership& membership) { return test(oid, membership); };
    if (std::ranges::any_of(member->member_of, goes))
      command.change<Role>(member->oid, [&](Role& changed) { std::erase_if(changed.member_of, goes); });
  }
}

void run(const ast::GrantRole& statement, Command& command) {
  // Where a membership has only one grantor, REVOKE does not look at the one that is named.
  const bool has_grantor =
      statement.grantor.form != ast::RoleName::absent && (statement.grants || changes::role_grant_options.apply());
  MembershipChange change{.options = statement.options,
                          .grantor = has_grantor ? command.role(statement.grantor).oid : oid::none,
                          .cascade = statement.cascade};
  for (const ast::RoleName& member : statement.members) change.members.push_back(command.role(member).oid);
  for (const std::string_view name : statement.roles) {
    change.group = command.role({ast::RoleName::named, name}).oid;
    (statement.grants ? add_members : remove_members)(command, change);
  }
}

}  // namespace pgwisp::ddl
