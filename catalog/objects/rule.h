#pragma once

#include <string>
#include <vector>

#include "catalog/bound/query.h"
#include "catalog/objects/trigger.h"

namespace pgwisp::catalog {

/// The name of the rule that stands for a view's query.
inline constexpr std::string_view view_rule_name = "_RETURN";

/// A query, or with none a NOTIFY.
struct RuleAction {
  bound::QueryPtr query;
  std::string channel;
  std::string payload;
};

/// What a table or a view does on INSERT, UPDATE or DELETE. Its condition is at the level of a query whose two sources
/// are OLD and NEW, and its actions are nested directly in that query.
struct Rule {
  static constexpr int old_source = 0;
  static constexpr int new_source = 1;

  Oid oid = oid::none;
  std::string name;
  bound::Command event = bound::Command::insert;
  bool is_instead = false;
  Firing firing = Firing::origin;
  /// Null if it has none.
  bound::ExprPtr condition;
  /// None for NOTHING.
  std::vector<RuleAction> actions;
  std::string comment;

  bool replaces_all() const { return is_instead && condition == nullptr; }
};

}  // namespace pgwisp::catalog
