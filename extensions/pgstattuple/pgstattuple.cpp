#include <cmath>
#include <limits>
#include "base/sql_error.h"

#include "catalog/transaction.h"
#include "extensions/pgstattuple/page_layout.h"
#include "sql/context/statement_context.h"
#include "sql/system/object_lookup.h"
#include "sql/system/relation_summary.h"
#include "storage/locks/lock_tag.h"
#include "types/containers/define_records.h"
#include "types/extension.h"

// The pgstattuple extension. Its figures are those of a `PageLayout`, in which nothing is dead.
namespace pgwisp {
namespace {

using catalog::Relation;
using catalog::RelationKind;
using RegClass = IntegerOf<oid::regclass, Oid>;

constexpr std::int64_t none = 0;

const Relation& opened(CallFrame& frame, RegClass relation) {
  const Relation& found =
      statement_context(frame).catalog().open_relation(relation.value, storage::LockMode::access_share);
  if (found.is_temporary() && found.schema != statement_context(frame).catalog().temporary_schema())
    throw SqlError(SqlState::feature_not_supported, "cannot access temporary tables of other sessions");
  if (found.is_system()) throw not_supported("the pages of a system relation");
  return found;
}

const Relation& opened_index(CallFrame& frame, RegClass relation, std::string_view method, std::string_view shown) {
  const Relation& index = opened(frame, relation);
  if (index.kind != RelationKind::index || index.index.method != method)
    throw SqlError(SqlState::wrong_object_type, "relation \"{}\" is not a {} index", index.name, shown);
  return index;
}

bool has_layout(const Relation& relation) {
  const std::string& method = relation.index.method;
  return !relation.is_index() || method == "btree" || method == "hash" || method == "gist";
}

double percent(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

double rounded(double number) { return std::round(number * 100) / 100; }

Record tuple_figures(CallFrame& frame, RegClass oid) {
  const Relation& relation = opened(frame, oid);
  if (file_number(relation) == oid::none)
    throw SqlError(SqlState::feature_not_supported, "cannot get tuple-level statistics for relation \"{}\"",
                   relation.name);
  if (!has_layout(relation))
    throw SqlError(SqlState::feature_not_supported, "index \"{}\" ({} index) is not supported", relation.name,
                   relation.index.method);
  const PageLayout layout = PageLayout::of(relation, statement_context(frame));
  const std::int64_t size = layout.pages() * page_size;
  return record_of(frame.arena(), size, layout.items, layout.item_bytes, rounded(percent(layout.item_bytes, size)),
                   none, none, 0.0, layout.usable_bytes, rounded(percent(layout.usable_bytes, size)));
}

Record approximate_figures(CallFrame& frame, RegClass oid) {
  const Relation& table = opened(frame, oid);
  if (table.kind != RelationKind::table && table.kind != RelationKind::materialized_view)
    throw SqlError(SqlState::feature_not_supported, "relation \"{}\" is of wrong relation kind", table.name);
  const PageLayout layout = PageLayout::of(table, statement_context(frame));
  const std::int64_t size = layout.pages() * page_size;
  return record_of(frame.arena(), size, percent(size, size), layout.items, layout.item_bytes,
                   percent(layout.item_bytes, size), none, none, 0.0, layout.usable_bytes,
                   percent(layout.usable_bytes, size));
}

Record btree_figures(CallFrame& frame, RegClass oid) {
  const PageLayout layout = PageLayout::of(opened_index(frame, oid, "btree", "btree"), statement_context(frame));
  const std::int64_t leaves = layout.item_pages;
  // The root is written once the level beneath it has two pages.
  const std::int64_t root = layout.inner_levels == 0 ? leaves : layout.inner_levels == 1 ? 3 : layout.pages() - 1;
  const double unknown = std::numeric_limits<double>::quiet_NaN();
  const double density = rounded(100 - percent(layout.usable_bytes, leaves * layout.page_room));
  return record_of(frame.arena(), std::int32_t{4}, std::int32_t{layout.inner_levels}, layout.pages() * page_size, root,
                   layout.inner_pages, leaves, none, none, leaves > 0 ? density : unknown, leaves > 0 ? 0.0 : unknown);
}

Record hash_figures(CallFrame& frame, RegClass oid) {
  const PageLayout layout = PageLayout::of(opened_index(frame, oid, "hash", "hash"), statement_context(frame));
  return record_of(frame.arena(), std::int32_t{4}, layout.item_pages, none, std::int64_t{1}, none, layout.items, none,
                   percent(layout.free_bytes, layout.item_pages * layout.page_room));
}

/// A GIN index here has no list of pending entries.
Record gin_figures(CallFrame& frame, RegClass oid) {
  opened_index(frame, oid, "gin", "GIN");
  return record_of(frame.arena(), std::int32_t{2}, std::int32_t{0}, none);
}

std::int64_t page_count(CallFrame& frame, RegClass oid) {
  const Relation& relation = opened(frame, oid);
  if (file_number(relation) == oid::none)
    throw SqlError(SqlState::wrong_object_type, "cannot get page count of relation \"{}\"", relation.name);
  StatementContext& context = statement_context(frame);
  return has_layout(relation) ? PageLayout::of(relation, context).pages() : relation_size(context, relation).pages;
}

template <auto Function>
auto by_name(CallFrame& frame, Text name) {
  return Function(frame, {look_up_object(statement_context(frame), oid::regclass, name).value_or(oid::none)});
}

using oid::float8, oid::int4, oid::int8;

template <auto Function>
constexpr Builtin tuple_function(std::string_view input) {
  return record_function<Function, int8, int8, int8, float8, int8, int8, float8, int8, float8>(
             "pgstattuple", input,
             "table_len,tuple_count,tuple_len,tuple_percent,dead_tuple_count,dead_tuple_len,dead_tuple_percent,"
             "free_space,free_percent")
      .volatile_();
}

template <auto Function>
constexpr Builtin btree_function() {
  return record_function<Function, int4, int4, int8, int8, int8, int8, int8, int8, float8, float8>(
             "pgstatindex", "relname",
             "version,tree_level,index_size,root_block_no,internal_pages,leaf_pages,empty_pages,deleted_pages,"
             "avg_leaf_density,leaf_fragmentation")
      .volatile_();
}

constexpr auto functions = builtins(
    tuple_function<tuple_figures>("reloid"), tuple_function<by_name<tuple_figures>>("relname"),
    btree_function<btree_figures>(), btree_function<by_name<btree_figures>>(),
    function<page_count>("pg_relpages").volatile_().named("relname"),
    function<by_name<page_count>>("pg_relpages").volatile_().named("relname"),
    record_function<approximate_figures, int8, float8, int8, int8, float8, int8, int8, float8, int8, float8>(
        "pgstattuple_approx", "reloid",
        "table_len,scanned_percent,approx_tuple_count,approx_tuple_len,approx_tuple_percent,dead_tuple_count,"
        "dead_tuple_len,dead_tuple_percent,approx_free_space,approx_free_percent")
        .volatile_(),
    record_function<gin_figures, int4, int4, int8>("pgstatginindex", "relname", "version,pending_pages,pending_tuples")
        .volatile_(),
    record_function<hash_figures, int4, int8, int8, int8, int8, int8, int8, float8>(
        "pgstathashindex", "relname",
        "version,bucket_pages,overflow_pages,bitmap_pages,unused_pages,live_items,dead_items,free_percent")
        .volatile_());

constexpr std::string_view script = R"(
  REVOKE EXECUTE ON FUNCTION pgstattuple(text), pgstattuple(regclass), pgstatindex(text), pgstatindex(regclass),
    pg_relpages(text), pg_relpages(regclass), pgstattuple_approx, pgstatginindex, pgstathashindex FROM PUBLIC;
  GRANT EXECUTE ON FUNCTION pgstattuple(text), pgstattuple(regclass), pgstatindex(text), pgstatindex(regclass),
    pg_relpages(text), pg_relpages(regclass), pgstattuple_approx, pgstatginindex, pgstathashindex TO pg_stat_scan_tables;
)";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.4", "1.5"};

}  // namespace

extern constinit const ExtensionDescriptor pgstattuple_extension{.name = "pgstattuple",
                                                                 .comment = "show tuple-level statistics",
                                                                 .versions = versions,
                                                                 .modules = modules,
                                                                 .script = script};

}  // namespace pgwisp
