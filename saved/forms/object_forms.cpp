#include <algorithm>

#include "catalog/objects/aggregate.h"
#include "catalog/objects/event_trigger.h"
#include "catalog/objects/operator.h"
#include "saved/forms/bound_forms.h"
#include "saved/forms/hooks.h"
#include "saved/forms/image.h"

/// Every kind of object, and the images that hold them. A part comes before what holds it. What is left out here is
/// made again by `saved/links.cpp`, unless a comment says why it need not be.
namespace pgwisp::saved {

using namespace catalog;

// Its constructor hides its members from the macro, so this counts them.
template <>
inline constexpr bool is_counted_elsewhere<Object> = [](const Object* object = nullptr) {
  if (object != nullptr) {
    [[maybe_unused]] const auto& [object_kind, oid, schema, name, owner, changed_in, acl, comment, extension,
                                  owning_extension, needed_extensions] = *object;
  }
  return true;
}();

PGWISP_RECORD("AclItem", AclItem, grantee, grantor, privileges, grant_options)
PGWISP_RECORD("Option", catalog::Option, name, value)
// No `xmin` is kept.
PGWISP_RECORD_WITH("Object", Object, (), (object_kind, changed_in), oid, schema, name, owner, acl, comment, extension,
                   owning_extension, needed_extensions)
PGWISP_ENUM("ObjectKind", ObjectKind, schema, extension, collation, type, routine, operator_, cast, operator_class,
            operator_family, family_operator, family_function, language, access_method, foreign_data_wrapper,
            foreign_server, user_mapping, publication, published_table, published_schema, text_parser, text_template,
            text_dictionary, text_configuration, event_trigger, tablespace, parameter_acl, statistics, large_object,
            relation, default_privileges, amendment, role, database, column_default, constraint, trigger, policy, rule)

#define PGWISP_OBJECT(name, Struct, ...) PGWISP_RECORD_WITH(name, Struct, (Object), (), __VA_ARGS__)

// The cluster.

PGWISP_RECORD("Membership", Role::Membership, role, grantor, admin_option, inherit_option, set_option, oid)
PGWISP_RECORD("RoleSettings", Role::Settings, database, values)
PGWISP_OBJECT("Role", Role, superuser, inherit, create_role, create_database, can_login, replication,
              bypass_row_security, connection_limit, password, valid_until, member_of, settings)
PGWISP_ENUM("CollationProvider", CollationDefinition::Provider, builtin, database_default, libc, icu)
PGWISP_OBJECT("Database", DatabaseDefinition, collate, ctype, provider, locale, icu_rules, is_template,
              allow_connections, is_fork, origin, connection_limit, settings)
PGWISP_OBJECT("Tablespace", Tablespace)
PGWISP_OBJECT("ParameterAcl", ParameterAcl)

// Relations.

PGWISP_ENUM("Identity", Identity, none, always, by_default)
PGWISP_RECORD("Column", catalog::Column, name, type, dimensions, not_null, dropped, is_local, inherited_count,
              generated, is_virtual, identity, identity_sequence, default_value, default_oid, missing_value,
              statistics_target, storage, compression, options, acl, foreign_options, comment)
PGWISP_ENUM("Firing", Firing, origin, disabled, replica, always)
PGWISP_RECORD("KeyTrigger", KeyTrigger, oid, firing)
// A list of them is in the order of their roles.
static_assert(KeyTrigger::delete_action == 0 && KeyTrigger::update_action == 1 && KeyTrigger::insert_check == 2 &&
              KeyTrigger::update_check == 3);
PGWISP_ENUM("ReferentialAction", ReferentialAction, no_action, restrict, cascade, set_null, set_default)
PGWISP_RECORD("ForeignKey", ForeignKey, table, columns, conversions, match_full, on_update, on_delete, delete_sets,
              triggers)
PGWISP_ENUM("ConstraintKind", ConstraintKind, check, not_null, primary_key, unique, foreign_key, trigger, exclusion)
PGWISP_RECORD("Constraint", Constraint, oid, name, kind, columns, check, no_inherit, is_local, inherited_count, parent,
              index, references, recheck, deferrable, initially_deferred, validated, enforced, has_period, comment)
PGWISP_RECORD("IncomingKey", IncomingKey, table, constraint)
PGWISP_RECORD("IndexKey", IndexKey, column, expr, collation, order, operator_class, searched_class, exclusion_operator,
              class_options)
PGWISP_RECORD("Index", catalog::IndexDefinition, table, method, keys, included_columns, predicate, unique,
              nulls_not_distinct, primary, without_overlaps, constraint, deferrable, initially_deferred, valid,
              is_suspended, has_been_suspended, clustered, replica_identity)
PGWISP_RECORD("Sequence", SequenceDefinition, type, start, increment, minimum, maximum, cache, cycle, owner_table,
              owner_column, is_identity)
PGWISP_RECORD("Parent", Parent, oid, sequence_number)
PGWISP_ENUM("TriggerTiming", TriggerTiming, after, before, instead_of)
PGWISP_RECORD("Trigger", Trigger, oid, name, function, arguments, timing, events, for_each_row, needed_extensions,
              columns, condition, old_table, new_table, firing, constraint, referenced_table, parent, comment)
PGWISP_RECORD("RuleAction", RuleAction, query, channel, payload)
PGWISP_RECORD("Rule", Rule, oid, name, event, is_instead, firing, condition, actions, comment)
PGWISP_ENUM("PolicyCommand", PolicyCommand, all, select, insert, update, delete_rows)
PGWISP_RECORD("Policy", Policy, oid, name, command, is_permissive, roles, condition, check, comment)

PGWISP_RECORD("ClassOrder", ClassOrder, type, collation, compare_function, equal_function, hash_function,
              seeded_hash_function)
PGWISP_RECORD_WITH("PartitionKey", PartitionKey, (IndexKey), (ops, text_order), class_order)
PGWISP_ENUM("PartitionStrategy", PartitionStrategy, list, range, hash)
PGWISP_RECORD_WITH("Partitioning", Partitioning, (), (entries, null_partition, default_partition), strategy, keys,
                   detaching)
PGWISP_ENUM("RangeLimitKind", RangeLimit::Kind, lowest, finite, highest)
PGWISP_RECORD("RangeLimit", RangeLimit, kind, value)
PGWISP_RECORD("PartitionBound", PartitionBound, is_default, modulus, remainder, values, lower, upper)

PGWISP_RECORD("ColumnStatistics", ColumnStatistics, column, inherited, null_share, average_width, distinct,
              common_values, common_shares, histogram, correlation, common_elements, element_shares,
              element_count_histogram, range_length_histogram, empty_range_share, range_bounds_histogram)
PGWISP_RECORD("StatedSize", StatedSize, pages, rows, visible_pages, frozen_pages)
PGWISP_RECORD("TableStatistics", TableStatistics, columns, size)
PGWISP_RECORD("Combination", JointStatistics::Combination, values, share, base_share)
PGWISP_RECORD("JointStatistics", JointStatistics, inherited, distinct_counts, dependencies, common, expressions)
PGWISP_OBJECT("Statistics", StatisticsObject, table, columns, expressions, kinds, target, data)

PGWISP_ENUM("RelationKind", RelationKind, table, index, sequence, view, materialized_view, composite_type,
            foreign_table, partitioned_table, partitioned_index)
PGWISP_ENUM("Persistence", Persistence, permanent, unlogged, temporary)
PGWISP_ENUM("OnCommit", OnCommit, preserve_rows, delete_rows, drop)
PGWISP_ENUM("CheckOption", CheckOption, none, local, cascaded)
// Stores are made as their images are loaded, and only system relations are virtual.
PGWISP_RECORD_WITH("Relation", Relation, (Object), (store, virtual_table), kind, persistence, children, parents,
                   is_partition, has_had_children, partitioning, partition_bound, names_access_method, detach_pending,
                   file, row_type, columns, system_column_acls, constraints, indexes, referenced_by, triggers,
                   has_had_triggers, rules, policies, has_had_rules, has_row_security, forces_row_security, options,
                   on_commit, replica_identity, query, rule, rule_comment, check_option, populated, statistics,
                   foreign_server, foreign_options, of_type, index, sequence)

// Types.

PGWISP_ENUM("TypeKind", TypeKind, base, composite, domain, enumeration, multirange, pseudo, range)

/// CREATE TYPE takes any letter.
const Form& form_for(Tag<TypeCategory>) {
  static constexpr struct CategoryForm final : Form {
    void write(Writer& writer, const void* value) const override { form_of<char>().write(writer, value); }
    void read(Reader& reader, void* value) const override { form_of<char>().read(reader, value); }
    std::string spell(Vocabulary& vocabulary) const override { return form_of<char>().spell(vocabulary); }
  } category{};
  return category;
}

// Only built-in types have the last three of those that are left out.
PGWISP_RECORD_WITH("TypeTraits", Type, (),
                   (oid, name, bound_collation, ops, fields, labels, sql_name, extension, io_prefix), kind, category,
                   preferred, length, array, element, multirange, base_typmod, collation)
PGWISP_RECORD("BaseType", BaseType, lender, input, output, receive, send, modifier_input, modifier_output, by_value,
              alignment, storage, default_text)
PGWISP_RECORD("Label", UserType::Label, name, oid, sort_order, listed_order)
PGWISP_RECORD_WITH("Type", UserType, (Object), (relation, field_views, label_views), type, labels, is_shell, base,
                   not_null, default_value, constraints, range_collation, range_difference)

// Routines, operators and their classes.

PGWISP_ENUM("RoutineKind", RoutineKind, function, procedure, aggregate, window)
PGWISP_ENUM("ParameterMode", ParameterMode, in, out, in_out, variadic, table)
PGWISP_ENUM("RoutineLanguage", Language, internal, c, sql, plpgsql)
PGWISP_ENUM("Volatility", Volatility, immutable, stable, is_volatile)
PGWISP_ENUM("Comparison", Comparison, none, less, less_equal, equal, greater_equal, greater, not_equal)
PGWISP_ENUM("BodyForm", Routine::BodyForm, string, atomic, return_expression)
PGWISP_RECORD("RoutineParameter", RoutineParameter, name, type, mode, default_value, default_text)
PGWISP_RECORD("AggregateSteps", AggregateSteps, transition, inverse, final_function, final_extra, final_modify,
              state_type, state_size, initial_state)
PGWISP_RECORD("Aggregate", AggregateDefinition, plain, moving, combine, serialize, deserialize, sort_operator)
PGWISP_OBJECT("Routine", Routine, builtin, kind, parameters, input_types, default_count, is_variadic, result,
              returns_set, volatility, strict, is_ordered_set, direct_arity, is_hypothetical, aggregate, wrapped,
              wrapped_comparison, library, language, source, body_form, body, security_definer, leakproof, parallel,
              cost, rows, settings)
PGWISP_OBJECT("Language", LanguageDefinition, is_trusted)

PGWISP_RECORD("OperatorTraits", OperatorDefinition, left, right, function, commutator, negator, merges, hashes)
PGWISP_RECORD_WITH("Operator", catalog::Operator, (Object, OperatorDefinition), (), restriction_estimator,
                   join_estimator)
PGWISP_ENUM("CastContext", CastContext, none, implicit, assignment, explicit_only)
PGWISP_ENUM("CastMethod", CastDefinition::Method, function, binary, through_text)
PGWISP_RECORD("CastTraits", CastDefinition, source, target, context, function, method)
PGWISP_RECORD_WITH("Cast", catalog::Cast, (Object, CastDefinition), (), is_part_of_target)
PGWISP_ENUM("KeyComparison", KeyComparison, as_type, characters_bytewise, stored_image)
// Only built-in classes have those two.
PGWISP_RECORD_WITH("OperatorClass", OperatorClass, (Object), (family_name, search), method, type, family, is_default,
                   comparison, stored_type)
PGWISP_OBJECT("OperatorFamily", OperatorFamily, method)
PGWISP_RECORD("FamilyMember", FamilyMember, family, left, right, number, target, sort_family, needed_by)
PGWISP_RECORD_WITH("FamilyOperator", FamilyOperator, (Object, FamilyMember), ())
PGWISP_RECORD_WITH("FamilyFunction", FamilyFunction, (Object, FamilyMember), ())

// The other objects of a database.

PGWISP_OBJECT("Schema", Schema, is_temporary)
PGWISP_OBJECT("Collation", CollationDefinition, provider, locale, ctype, rules, deterministic)
PGWISP_RECORD("ConfigurationTable", Extension::ConfigurationTable, table, condition)
PGWISP_RECORD("InitialAcl", Extension::InitialAcl, member, acl)
PGWISP_OBJECT("Extension", Extension, member_schema, version, relocatable, required, configuration, initial_acls)
PGWISP_OBJECT("DefaultPrivileges", DefaultPrivileges, object_type)
PGWISP_OBJECT("Amendment", Amendment, subject, subject_kind)
PGWISP_ENUM("DdlEvent", DdlEvent, command_start, command_end, drop, table_rewrite, login)
PGWISP_OBJECT("EventTrigger", EventTrigger, event, function, firing, tags)

PGWISP_OBJECT("ForeignDataWrapper", ForeignDataWrapper, handler, validator, options)
PGWISP_OBJECT("ForeignServer", ForeignServer, wrapper, type, version, options)
PGWISP_OBJECT("UserMapping", UserMapping, user, server, options)
PGWISP_OBJECT("Publication", Publication, all_tables, inserts, updates, deletes, truncates, via_root, generated_columns)
PGWISP_OBJECT("SchemaListing", Published<ObjectKind::published_schema>, publication, member)
PGWISP_OBJECT("TableListing", Published<ObjectKind::published_table>, publication, member)
PGWISP_RECORD_WITH("PublishedSchema", PublishedSchema, (Published<ObjectKind::published_schema>), ())
PGWISP_RECORD_WITH("PublishedTable", PublishedTable, (Published<ObjectKind::published_table>), (), columns, filter)

PGWISP_OBJECT("TextParser", TextParser, makes_headlines)
PGWISP_OBJECT("TextTemplate", TextTemplate, behaviour)
PGWISP_RECORD("DictionaryOption", text_search::Option, name, value, is_number)
PGWISP_OBJECT("TextDictionary", TextDictionary, text_template, options)
PGWISP_OBJECT("TextConfiguration", TextConfiguration, parser, dictionaries)

namespace {

/// Any object, as one of these.
template <class... Kinds>
class AnyObjectForm final : public Term {
 public:
  constexpr AnyObjectForm() : Term("union", "AnyObject") {}

  void write(Writer& writer, const void* value) const override {
    const Object& object = **static_cast<const ObjectPtr*>(value);
    const void* const typed[] = {object.as<Kinds>()...};
    const std::size_t place = std::ranges::find(kinds, object.object_kind) - std::begin(kinds);
    put_number(writer.out, place);
    forms[place]().write(writer, typed[place]);
  }
  void read(Reader& reader, void* value) const override {
    static constexpr ObjectPtr (*readers[])(Reader&) = {read_as<Kinds>...};
    *static_cast<ObjectPtr*>(value) = readers[reader.read_word(*this)](reader);
  }
  std::vector<std::string> words(Vocabulary& vocabulary) const override {
    return {form_of<Kinds>().spell(vocabulary)...};
  }

 private:
  template <class T>
  static ObjectPtr read_as(Reader& reader) {
    auto object = std::make_shared<T>();
    form_of<T>().read(reader, object.get());
    return object;
  }

  static constexpr ObjectKind kinds[] = {Kinds::tag...};
  static constexpr const Form& (*forms[])() = {form_of<Kinds>...};
  /// No catalog holds these as objects.
  static constexpr ObjectKind others[] = {
      ObjectKind::access_method, ObjectKind::large_object, ObjectKind::constraint, ObjectKind::column_default,
      ObjectKind::trigger,       ObjectKind::policy,       ObjectKind::rule};
  static_assert(std::size(kinds) + std::size(others) == std::size(object_kinds), "a kind of object would not be saved");
};

}  // namespace

const Form& form_for(Tag<ObjectPtr>) {
  return the_form<
      AnyObjectForm<Schema, Extension, CollationDefinition, UserType, Routine, catalog::Operator, catalog::Cast,
                    OperatorClass, OperatorFamily, FamilyOperator, FamilyFunction, LanguageDefinition,
                    ForeignDataWrapper, ForeignServer, UserMapping, Publication, PublishedTable, PublishedSchema,
                    TextParser, TextTemplate, TextDictionary, TextConfiguration, EventTrigger, Tablespace, ParameterAcl,
                    StatisticsObject, Relation, DefaultPrivileges, Amendment, Role, DatabaseDefinition>>;
}

// Images.

PGWISP_RECORD("CatalogImage", CatalogImage, removed, objects)
PGWISP_RECORD("Block", TableImage::Block, frame, rows)
PGWISP_RECORD("TableImage", TableImage, relation, blocks)
PGWISP_RECORD("IndexImage", IndexImage, relation, order)
PGWISP_RECORD("SequenceImage", SequenceImage, relation, last_value, is_called)
PGWISP_RECORD("Piece", LargeObjectImage::Piece, offset, content)
PGWISP_RECORD("LargeObjectImage", LargeObjectImage, number, owner, acl, comment, pieces)
PGWISP_RECORD("Sources", ControlledSources::State, frozen_time, seed_word, draws, serial, free_tick)
PGWISP_RECORD("DatabaseImage", DatabaseImage, database, base, catalog, tables, indexes, sequences, large_objects,
              sources)
PGWISP_RECORD("BuiltIn", BuiltIn, number, kind, extension, name, detail)
PGWISP_RECORD("Summary", Summary, release, user, database, next_oid, next_transaction, built_ins, cluster_frame,
              database_frames)

const Vocabulary& own_vocabulary() {
  static const Vocabulary vocabulary = [] {
    Vocabulary made;
    form_of<Summary>().spell(made);
    form_of<DatabaseImage>().spell(made);
    return made;
  }();
  return vocabulary;
}

}  // namespace pgwisp::saved
