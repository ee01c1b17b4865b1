#pragma once

#include <string>

#include "catalog/name_log.h"
#include "sql/context/settings/plan_methods.h"
#include "types/call_context.h"
#include "types/controlled_sources.h"

namespace pgwisp {

/// All that a query's meaning and plan may depend on beside its text and its parameters' types.
struct BindingEnvironment {
  std::uint64_t catalog_version = 0;
  std::uint64_t lasting_version = 0;
  /// Of the session's temporary objects; 0 if it has no schema for them.
  std::uint64_t temporary_version = 0;
  std::string database;
  Oid role = oid::none;
  bool restricts_views = false;
  PlanMethods plan_methods;
  /// It decides what the body of an inlined function means.
  bool has_standard_strings = true;
  bool applies_policies = true;
  /// It decides which rules fire.
  bool is_replica = false;
  /// It decides what a literal such as 'today' means, unless the statement is known to have none.
  std::int64_t frozen_time = ControlledSources::running;
  bool may_read_clock = true;
  FormatSettings formats;
  std::string search_path;

  /// Takes the versions, the role and the database as the transaction has them now.
  void follow(const catalog::Transaction& catalog);
  /// Whether names that reach so far mean the same in both, unless a temporary object hides one.
  bool agrees_with(const BindingEnvironment& other, catalog::NameReach reach) const;
  bool operator==(const BindingEnvironment& other) const { return agrees_with(other, catalog::NameReach::everything); }
};

}  // namespace pgwisp
