#pragma once

#include "sql/commands/command.h"

/// Who is a member of which role. All of these check the user's right to do so.
namespace pgwisp::ddl {

struct MembershipChange {
  Oid group = oid::none;
  std::vector<Oid> members;
  ast::GrantRole::Options options;
  /// None unless GRANTED BY names one.
  Oid grantor = oid::none;
  bool cascade = false;
};

void add_members(Command& command, const MembershipChange& change);
void remove_members(Command& command, const MembershipChange& change);
/// Gives a user who is no superuser what it gets of a role that it has just made.
void grant_to_creator(Command& command, Oid role);
/// Takes away the memberships that pass the test, and nothing that depends on them. It checks no right.
void erase_memberships(Command& command, const std::function<bool(Oid member, const catalog::Role::Membership&)>& test);

}  // namespace pgwisp::ddl
