#include <algorithm>

#include "catalog/objects/statistics.h"
#include "catalog/privileges.h"
#include "sql/deparse/definitions.h"
#include "sql/system/changes.h"
#include "sql/system/common_combinations.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/containers/array.h"

/// What ANALYZE has found, and the objects that tell it what to look for.
namespace pgwisp::system_tables {
namespace {

using catalog::ColumnStatistics;
using catalog::JointStatistics;
using catalog::Relation;
using catalog::StatisticsObject;

/// Visits those of the columns that the table still has.
template <class Visit>
void for_each_analyzed_column(const std::vector<const Relation*>& tables, const Visit& visit) {
  for (const Relation* table : tables) {
    if (table->statistics == nullptr) continue;
    for (const ColumnStatistics& found : table->statistics->columns) {
      if (!table->column(found.column).dropped) visit(*table, found);
    }
  }
}

/// Whether some of the table's rows may be hidden from the user, whose values then must be too.
bool hides_rows(const SystemRows& rows, const Relation& table) {
  return catalog::is_subject_to_policies(rows.catalog(), rows.catalog().role(), table);
}

void add_figures(SystemRows& rows, const ColumnStatistics& found) {
  rows.add({{"null_frac", found.null_share},
            {"avg_width", found.average_width},
            {"n_distinct", found.distinct},
            {"most_common_vals", found.common_values.get()},
            {"most_common_freqs", found.common_shares.get()},
            {"histogram_bounds", found.histogram.get()},
            {"correlation", found.correlation},
            {"most_common_elems", found.common_elements.get()},
            {"most_common_elem_freqs", found.element_shares.get()},
            {"elem_count_histogram", found.element_count_histogram.get()}});
}

void pg_stats(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  for_each_analyzed_column(
      rows.user_relations({}, "tablename"), [&](const Relation& table, const ColumnStatistics& found) {
        const catalog::Privileges held = catalog::held_column_privileges(catalog, catalog.role(), table, found.column);
        if ((held & catalog::privilege::select) == 0 || hides_rows(rows, table)) return;
        rows.set({{"schemaname", rows.schema_name(table)},
                  {"tablename", table.name},
                  {"attname", table.column(found.column).name},
                  {"inherited", found.inherited},
                  {"range_length_histogram", found.range_length_histogram.get()},
                  {"range_empty_frac", found.empty_range_share},
                  {"range_bounds_histogram", found.range_bounds_histogram.get()}});
        add_figures(rows, found);
      });
}

void pg_statistic(SystemRows& rows) {
  enum SlotKind : std::uint8_t { common_values = 1, histogram, correlation };
  for_each_analyzed_column(rows.user_relations("starelid"), [&](const Relation& table, const ColumnStatistics& found) {
    int slot = 0;
    const auto fill = [&](SlotKind kind, Datum numbers, Datum values) {
      if (numbers.is_null() && values.is_null()) return;
      const std::string number = std::to_string(++slot);
      rows.set({{"stakind" + number, kind},
                {"stacoll" + number, table.column(found.column).type.collation},
                {"stanumbers" + number, numbers},
                {"stavalues" + number, values}});
    };
    fill(common_values, found.common_shares.get(), found.common_values.get());
    fill(histogram, Datum::null(), found.histogram.get());
    if (found.correlation) {
      Arena arena;
      const Datum value = Datum::of_double(*found.correlation);
      fill(correlation, make_array(arena, ElementType::builtin(oid::float4), {&value, 1}), Datum::null());
    }
    rows.add({{"starelid", table.oid},
              {"staattnum", found.column},
              {"stainherit", found.inherited},
              {"stanullfrac", found.null_share},
              {"stawidth", found.average_width},
              {"stadistinct", found.distinct}});
  });
}

std::vector<int> kind_letters(const StatisticsObject& object) {
  std::vector<int> letters(object.kinds.begin(), object.kinds.end());
  if (!object.expressions.empty()) letters.push_back('e');
  return letters;
}

Datum text_or_null(std::string_view text) { return text.empty() ? Datum::null() : Datum::of_bytes(text); }

void pg_statistic_ext(SystemRows& rows) {
  for (const auto* object : rows.objects<StatisticsObject>("oid")) {
    const ExpressionReference expressions{ExpressionReference::statistics_expressions, object->oid};
    rows.add({{"oid", object->oid},
              {"stxrelid", object->table},
              {"stxname", object->name},
              {"stxnamespace", object->schema},
              {"stxowner", object->owner},
              {"stxstattarget",
               Cell::when(object->target != -1 || !changes::null_statistics_targets.apply(), object->target)},
              {"stxkeys", object->columns},
              {"stxkind", kind_letters(*object)},
              {"stxexprs", Cell::when(!object->expressions.empty(), expressions.text())}});
  }
}

void pg_statistic_ext_data(SystemRows& rows) {
  for (const auto* object : rows.objects<StatisticsObject>("stxoid")) {
    for (const JointStatistics& data : object->data) {
      rows.add({{"stxoid", object->oid},
                {"stxdinherit", data.inherited},
                {"stxdndistinct", text_or_null(data.distinct_counts)},
                {"stxddependencies", text_or_null(data.dependencies)},
                {"stxdmcv", text_or_null(data.common.empty() ? "" : combinations_reference(*object, data))}});
    }
  }
}

/// Only the table's owner sees them.
std::vector<const StatisticsObject*> readable_objects(const SystemRows& rows) {
  std::vector<const StatisticsObject*> objects = rows.objects<StatisticsObject>();
  std::erase_if(objects, [&](const StatisticsObject* object) {
    const Relation& table = rows.catalog().relation(object->table);
    return !catalog::has_privileges_of(rows.catalog(), rows.catalog().role(), table.owner) || hides_rows(rows, table);
  });
  return objects;
}

void set_names(SystemRows& rows, const StatisticsObject& object) {
  const Relation& table = rows.catalog().relation(object.table);
  rows.set({{"schemaname", rows.schema_name(table)},
            {"tablename", table.name},
            {"statistics_schemaname", rows.schema_name(object)},
            {"statistics_name", object.name},
            {"statistics_owner", rows.role_name(object.owner)}});
}

void set_combinations(SystemRows& rows, std::span<const JointStatistics::Combination> common) {
  if (common.empty()) return;
  Arena arena;
  ArrayBuilder values;
  ArrayBuilder nulls;
  ArrayBuilder shares;
  ArrayBuilder base_shares;
  for (const JointStatistics::Combination& combination : common) {
    values.add_array(combination_values(combination, arena));
    nulls.add_array(combination_nulls(combination, arena));
    shares.add(Datum::of_double(combination.share));
    base_shares.add(Datum::of_double(combination.base_share));
  }
  rows.set({{"most_common_vals", values.finish(arena, ElementType::builtin(oid::text))},
            {"most_common_val_nulls", nulls.finish(arena, ElementType::builtin(oid::boolean))},
            {"most_common_freqs", shares.finish(arena, ElementType::builtin(oid::float8))},
            {"most_common_base_freqs", base_shares.finish(arena, ElementType::builtin(oid::float8))}});
}

void pg_stats_ext(SystemRows& rows) {
  for (const StatisticsObject* object : readable_objects(rows)) {
    std::vector<std::string> columns(object->columns.size());
    std::ranges::transform(object->columns, columns.begin(),
                           [&](int number) { return rows.catalog().relation(object->table).column(number).name; });
    const std::vector<std::string> expressions = deparse::statistics_expressions(rows.context(), *object);
    for (const JointStatistics& data : object->data) {
      set_names(rows, *object);
      set_combinations(rows, data.common);
      rows.add({{"attnames", Cell::unless_empty(columns)},
                {"exprs", Cell::unless_empty(expressions)},
                {"kinds", kind_letters(*object)},
                {"inherited", data.inherited},
                {"n_distinct", text_or_null(data.distinct_counts)},
                {"dependencies", text_or_null(data.dependencies)}});
    }
  }
}

void pg_stats_ext_exprs(SystemRows& rows) {
  for (const StatisticsObject* object : readable_objects(rows)) {
    const std::vector<std::string> expressions = deparse::statistics_expressions(rows.context(), *object);
    for (std::size_t index = 0; object->data.empty() && index < expressions.size(); ++index) {
      set_names(rows, *object);
      rows.add({{"expr", expressions[index]}});
    }
    for (const JointStatistics& data : object->data) {
      for (std::size_t index = 0; index < expressions.size(); ++index) {
        set_names(rows, *object);
        rows.set({{"expr", expressions[index]}, {"inherited", data.inherited}});
        add_figures(rows, data.expressions[index]);
      }
    }
  }
}

constexpr SystemTable value_statistics_tables[] = {
    {2619, "pg_statistic", 10029, 10028,
     "*starelid oid, staattnum int2, stainherit bool, stanullfrac float4, stawidth int4, stadistinct float4, "
     "stakind1 int2, stakind2 int2, stakind3 int2, stakind4 int2, stakind5 int2, staop1 oid, staop2 oid, staop3 oid, "
     "staop4 oid, staop5 oid, stacoll1 oid, stacoll2 oid, stacoll3 oid, stacoll4 oid, stacoll5 oid, "
     "stanumbers1 _float4?, stanumbers2 _float4?, stanumbers3 _float4?, stanumbers4 _float4?, stanumbers5 _float4?, "
     "stavalues1 anyarray?, stavalues2 anyarray?, stavalues3 anyarray?, stavalues4 anyarray?, stavalues5 anyarray?",
     pg_statistic, 100},
    {12053, "pg_stats", 12055, 12054,
     "schemaname name, *tablename name, attname name, inherited bool, null_frac float4, avg_width int4, "
     "n_distinct float4, most_common_vals anyarray, most_common_freqs _float4, histogram_bounds anyarray, "
     "correlation float4, most_common_elems anyarray, most_common_elem_freqs _float4, elem_count_histogram _float4, "
     "range_length_histogram anyarray since 17, range_empty_frac float4 since 17, "
     "range_bounds_histogram anyarray since 17",
     pg_stats, 100},
    {3381, "pg_statistic_ext", 10031, 10030,
     "*oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int4 until 16, "
     "stxkeys int2vector, stxstattarget int2? since 17, stxkind _char, stxexprs pg_node_tree?",
     pg_statistic_ext},
    {3429, "pg_statistic_ext_data", 10033, 10032,
     "*stxoid oid, stxdinherit bool, stxdndistinct pg_ndistinct?, stxddependencies pg_dependencies?, "
     "stxdmcv pg_mcv_list?, stxdexpr _pg_statistic?",
     pg_statistic_ext_data},
    {12058, "pg_stats_ext", 12060, 12059,
     "schemaname name, tablename name, statistics_schemaname name, statistics_name name, statistics_owner name, "
     "attnames _name, exprs _text, kinds _char, inherited bool, n_distinct pg_ndistinct, "
     "dependencies pg_dependencies, most_common_vals _text, most_common_val_nulls _bool, most_common_freqs _float8, "
     "most_common_base_freqs _float8",
     pg_stats_ext},
    {12063, "pg_stats_ext_exprs", 12065, 12064,
     "schemaname name, tablename name, statistics_schemaname name, statistics_name name, statistics_owner name, "
     "expr text, inherited bool, null_frac float4, avg_width int4, n_distinct float4, most_common_vals anyarray, "
     "most_common_freqs _float4, histogram_bounds anyarray, correlation float4, most_common_elems anyarray, "
     "most_common_elem_freqs _float4, elem_count_histogram _float4",
     pg_stats_ext_exprs},
};

}  // namespace

constinit const Group value_statistics = value_statistics_tables;

}  // namespace pgwisp::system_tables
