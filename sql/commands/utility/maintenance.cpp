#include <algorithm>

#include "catalog/activity/relation_counts.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/privileges.h"
#include "runtime/interrupts.h"
#include "sql/commands/ddl.h"
#include "sql/commands/statistics/analyze.h"
#include "sql/commands/tables/maintenance.h"
#include "sql/commands/utility/changes.h"
#include "sql/commands/utility/utility.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/setting_changes.h"
#include "storage/database.h"

#include "sql/context/settings/value.h"

namespace pgwisp::commands {
namespace {

struct VacuumOptions {
  bool analyzes = false;
  bool is_full = false;
  bool skips_locked = false;
  bool skips_main = false;
  bool limits_buffers = false;
  bool only_database = false;
  /// Some option is on that ONLY_DATABASE_STATS does not go with.
  bool has_table_option = false;
};

void check_buffer_limit(const syntax::Option& option) {
  constexpr double least = 128;
  constexpr double most = 16 << 20;
  static constexpr SettingDefinition size = setting_table::integer("", SettingContext::user, "0", 0, most, "kB");
  const std::string_view text = option.as_text();
  double kilobytes = 1;
  try {
    kilobytes = parse_setting(size, text, {}).number;
  } catch (const SqlError& error) {
    if (error.state() != SqlState::invalid_parameter_value) throw;
  }
  if (kilobytes == 0 || kilobytes >= least) return;
  throw SqlError(SqlState::invalid_parameter_value, "BUFFER_USAGE_LIMIT option must be 0 or between {} kB and {} kB",
                 least, most);
}

/// Returns whether it is one of those of `changes::vacuum_scope_options`.
bool read_scope_option(const syntax::Option& option, bool only_analyzes, VacuumOptions& options) {
  const std::string_view name = only_analyzes ? "" : option.name;
  if (option.name == "buffer_usage_limit") {
    check_buffer_limit(option);
    options.limits_buffers = true;
  } else if (name == "process_main") {
    options.skips_main = !option.as_boolean();
  } else if (name == "skip_database_stats") {
    options.has_table_option |= option.as_boolean();
  } else if (name == "only_database_stats") {
    options.only_database = option.as_boolean();
  } else {
    return false;
  }
  return true;
}

void check_scope_options(const VacuumOptions& options, bool has_targets) {
  const auto refuse_if = [](bool condition, std::string_view option, std::string_view place) {
    if (condition) throw SqlError(SqlState::feature_not_supported, "{} cannot be specified {}", option, place);
  };
  refuse_if(options.limits_buffers && options.is_full && !options.analyzes, "BUFFER_USAGE_LIMIT", "for VACUUM FULL");
  refuse_if(options.only_database && has_targets, "ONLY_DATABASE_STATS", "with a list of tables");
  refuse_if(options.only_database &&
                (options.has_table_option || options.analyzes || options.is_full || options.skips_locked),
            "ONLY_DATABASE_STATS", "with other VACUUM options");
}

VacuumOptions read_options(const syntax::Vacuum& vacuum, std::string_view command) {
  constexpr std::string_view other_flags[] = {"freeze", "disable_page_skipping", "process_toast", "truncate"};
  VacuumOptions options{.analyzes = vacuum.only_analyzes};
  for (const syntax::Option& option : vacuum.options) {
    const std::string_view name = vacuum.only_analyzes ? "" : option.name;
    if (changes::vacuum_scope_options.apply() && read_scope_option(option, vacuum.only_analyzes, options)) continue;
    if (option.name == "skip_locked") {
      options.skips_locked = option.as_boolean();
    } else if (name == "analyze") {
      options.analyzes = option.as_boolean();
    } else if (name == "full") {
      options.is_full = option.as_boolean();
    } else if (option.name == "verbose" || std::ranges::count(other_flags, name) > 0) {
      options.has_table_option |= option.as_boolean() && (name == "freeze" || name == "disable_page_skipping");
    } else if (name != "index_cleanup" && name != "parallel") {
      const bool is_later = option.name == "buffer_usage_limit" || name == "process_main" ||
                            name == "skip_database_stats" || name == "only_database_stats";
      throw SqlError(SqlState::syntax_error, "unrecognized {} option \"{}\"", command, option.name)
          .found_in(is_later ? std::optional(changes::vacuum_scope_options) : std::nullopt)
          .at(option.location);
    }
  }
  check_scope_options(options, !vacuum.targets.empty());
  return options;
}

void check_columns(const catalog::Relation& relation, syntax::Names columns) {
  for (const std::string_view column : columns) {
    if (relation.find_column(column) == 0) {
      throw SqlError(SqlState::undefined_column, "column \"{}\" of relation \"{}\" does not exist", column,
                     relation.name);
    }
    if (std::ranges::count(columns, column) > 1) {
      throw SqlError(SqlState::duplicate_column, "column \"{}\" of relation \"{}\" appears more than once", column,
                     relation.name);
    }
  }
}

/// Waits for whoever may be dropping or renaming the relation, and keeps no lock.
const catalog::Relation& resolve(const syntax::Vacuum::Target& target, const VacuumOptions& options,
                                 RoutineContext& session) {
  if (!target.columns.empty() && !options.analyzes) {
    throw SqlError(SqlState::feature_not_supported, "ANALYZE option must be specified when a column list is provided");
  }
  const catalog::QualifiedName name{target.relation.database, target.relation.schema, target.relation.name};
  if (const auto* found = options.skips_locked ? session.catalog().find_relation(name) : nullptr) return *found;
  const storage::Savepoint before = session.transaction().savepoint();
  const catalog::Relation& relation = session.catalog().open_relation(name, storage::LockMode::access_share);
  session.transaction().rollback_to(before);
  return relation;
}

void analyze(const catalog::Relation& relation, syntax::Names names, RoutineContext& session) {
  check_columns(relation, names);
  std::vector<int> columns(names.size());
  std::ranges::transform(names, columns.begin(), [&](std::string_view name) { return relation.find_column(name); });
  analyze_table(session, relation.oid, std::move(columns));
}

/// Checks and locks a table as PostgreSQL would.
void visit_target(const catalog::Relation& relation, syntax::Names columns, const VacuumOptions& options,
                  std::string_view verb, RoutineContext& session) {
  catalog::Transaction& catalog = session.catalog();
  const auto skip = [&](std::string_view why) {
    session.warn(SqlState::warning, fmt::format("skipping \"{}\" --- {}", relation.name, why));
  };
  if (!ddl::may_maintain(catalog, relation) &&
      !catalog::has_privileges_of(catalog, catalog.role(), catalog.database().owner)) {
    if (changes::permission_denied_wording.apply())
      return session.warn(SqlState::warning,
                          fmt::format("permission denied to {} \"{}\", skipping it", verb, relation.name));
    return skip(fmt::format("only table or database owner can {} it", verb));
  }
  if (verb == "analyze") require_local(catalog, relation);
  if (!relation.is_table() && relation.kind != catalog::RelationKind::materialized_view) {
    return skip(fmt::format("cannot {} non-tables or special system tables", verb));
  }
  check_columns(relation, columns);

  const auto give_up = [&](SqlState state, std::string_view why) {
    session.warn(state, fmt::format("skipping {} of \"{}\" --- {}", verb, relation.name, why));
  };
  const auto mode = options.is_full ? storage::LockMode::access_exclusive : storage::LockMode::share_update_exclusive;
  const auto tag = storage::LockTag::relation(catalog.database().oid, relation.oid);
  if (options.skips_locked && !session.transaction().locks().try_acquire(tag, mode))
    return give_up(SqlState::lock_not_available, "lock not available");
  catalog.lock_relation(relation.oid, mode);
  if (verb == "vacuum" && !options.is_full)
    catalog.counts().database().note_vacuum(relation.oid, session.statement_start());
  if (options.analyzes) catalog.counts().database().note_analysis(relation.oid, session.statement_start());
  if (catalog.find(relation.oid) == nullptr) {
    give_up(SqlState::undefined_table, "relation no longer exists");
  } else if ((options.is_full || options.analyzes) && !relation.is_system()) {
    if (options.is_full && !options.skips_main && !relation.is_partitioned()) show_table_rewrite(session, relation.oid);
    if (options.analyzes) analyze(catalog.relation(relation.oid), columns, session);
    if (verb != "vacuum") return;
    // Others must not wait for this table's definition while the next table is waited for.
    return session.control().commit_step();
  }
  // VACUUM takes each table in a transaction of its own.
  if (verb == "vacuum") session.transaction().locks().release(tag, mode);
}

/// The table, and then its descendants.
void visit_family(const catalog::Relation& relation, syntax::Names columns, const VacuumOptions& options,
                  std::string_view verb, RoutineContext& session) {
  check_stack_depth();
  visit_target(relation, columns, options, verb, session);
  if (!relation.is_partitioned() && !changes::vacuum_of_children.apply()) return;
  for (const Oid child : relation.children) {
    // A copy, since VACUUM commits after each.
    if (const auto* partition = session.catalog().find<catalog::Relation>(child))
      visit_family(catalog::Relation(*partition), columns, options, verb, session);
  }
}

/// Those that VACUUM takes when it is given none. They are copies, since it commits after each.
std::vector<catalog::Relation> tables_of_user(const catalog::Transaction& catalog) {
  const bool owns_database = catalog::has_privileges_of(catalog, catalog.role(), catalog.database().owner);
  std::vector<catalog::Relation> tables;
  for (const auto* relation : catalog.objects().all<catalog::Relation>()) {
    const bool has_rows = relation->is_table() || relation->kind == catalog::RelationKind::materialized_view;
    const bool is_in_reach = !relation->is_temporary() || relation->schema == catalog.temporary_schema();
    if (has_rows && is_in_reach && (owns_database || ddl::may_maintain(catalog, *relation)))
      tables.push_back(*relation);
  }
  return tables;
}

void discard_all(RoutineContext& session) {
  session.require_no_transaction_block("DISCARD ALL");
  session.portals().drop_all();
  change_setting(definition_of(Setting::session_authorization), std::nullopt, SettingScope::session,
                 SettingSource::session, session);
  session.settings().reset_all();
  session.statements().drop_named();
  session.own_session().listener().unlisten({});
  session.transaction().locks().release_session_locks(storage::LockKind::advisory);
}

}  // namespace

Completion run(const syntax::Vacuum& vacuum, const UtilityCall& call) {
  RoutineContext& session = call.session;
  const std::string_view command = vacuum.only_analyzes ? "ANALYZE" : "VACUUM";
  const VacuumOptions options = read_options(vacuum, command);
  if (!vacuum.only_analyzes) session.require_no_transaction_block(command);
  std::vector<catalog::Relation> relations;
  relations.reserve(vacuum.targets.size());
  for (const syntax::Vacuum::Target& target : vacuum.targets) relations.push_back(resolve(target, options, session));
  for (std::size_t index = 0; index < relations.size(); ++index) {
    const syntax::Vacuum::Target& target = vacuum.targets[index];
    if (target.relation.only && relations[index].is_partitioned() && !vacuum.only_analyzes) {
      session.warn(SqlState::warning,
                   fmt::format("VACUUM ONLY of partitioned table \"{}\" has no effect", relations[index].name));
    }
    (target.relation.only ? visit_target : visit_family)(relations[index], target.columns, options,
                                                         vacuum.only_analyzes ? "analyze" : "vacuum", session);
  }
  if ((options.is_full || options.analyzes) && relations.empty()) {
    for (const catalog::Relation& table : tables_of_user(session.catalog()))
      visit_target(table, {}, options, vacuum.only_analyzes ? "analyze" : "vacuum", session);
  }
  if (!options.is_full && !options.analyzes && relations.empty()) {
    for (const catalog::Relation& table : tables_of_user(session.catalog()))
      session.catalog().counts().database().note_vacuum(table.oid, session.statement_start());
  }
  if (!vacuum.only_analyzes) session.transaction().database().vacuum();
  return {command};
}

Completion run(const syntax::Checkpoint&, const UtilityCall& call) {
  const catalog::Transaction& catalog = call.session.catalog();
  const catalog::Role* permitted = catalog.find_role("pg_checkpoint");
  if (!catalog::is_superuser(catalog, catalog.role()) &&
      (permitted == nullptr || !catalog::has_privileges_of(catalog, catalog.role(), permitted->oid))) {
    throw SqlError(SqlState::insufficient_privilege, "{}",
                   changes::permission_denied_wording.apply()
                       ? "permission denied to execute CHECKPOINT command"
                       : "must be superuser or have privileges of pg_checkpoint to do CHECKPOINT");
  }
  return {"CHECKPOINT"};
}

/// DISCARD PLANS has nothing to do, since a plan that could be stale is never used.
Completion run(const syntax::Discard& discard, const UtilityCall& call) {
  using enum syntax::Discard::Target;
  constexpr std::string_view tags[] = {"DISCARD ALL", "DISCARD PLANS", "DISCARD SEQUENCES", "DISCARD TEMP"};
  RoutineContext& session = call.session;
  if (discard.target == all) discard_all(session);
  if (discard.target == all || discard.target == sequences) session.catalog().connection().sequences() = {};
  if ((discard.target == all || discard.target == temporary) && session.catalog().connection().has_temporary_objects) {
    drop_temporary_objects(session);
  }
  return {tags[discard.target]};
}

}  // namespace pgwisp::commands
