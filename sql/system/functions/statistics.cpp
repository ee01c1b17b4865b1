#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/definitions.h"
#include "sql/system/common_combinations.h"
#include "sql/system/functions/modules.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The functions that ask about statistics objects.
namespace pgwisp {
namespace {

using catalog::StatisticsObject;

constexpr Oid boolean_array_type = 1000;
constexpr Oid pg_mcv_list_type = 5017;

const StatisticsObject* statistics_object(CallFrame& frame, Oid oid) {
  return statement_context(frame).catalog().find<StatisticsObject>(oid);
}

template <auto Print>
std::optional<Text> printed_statistics(CallFrame& frame, Oid oid) {
  const StatisticsObject* object = statistics_object(frame, oid);
  if (object == nullptr) return std::nullopt;
  return frame.arena().copy(Print(statement_context(frame), *object));
}

std::optional<TextArray> expressions_of_statistics(CallFrame& frame, Oid oid) {
  const StatisticsObject* object = statistics_object(frame, oid);
  if (object == nullptr || object->expressions.empty()) return std::nullopt;
  const std::vector<std::string> texts = deparse::statistics_expressions(statement_context(frame), *object);
  return make_text_array(frame.arena(), std::vector<std::string_view>(texts.begin(), texts.end()));
}

std::optional<bool> is_statistics_visible(CallFrame& frame, Oid oid) {
  const StatisticsObject* object = statistics_object(frame, oid);
  if (object == nullptr) return std::nullopt;
  return catalog::is_visible(statement_context(frame).catalog(), *object);
}

struct CombinationRows {
  using Row = std::tuple<std::int32_t, TextArray, ArrayOf<boolean_array_type>, double, double>;

  std::optional<Row> next(Arena& arena) {
    if (index == std::ssize(all)) return std::nullopt;
    const catalog::JointStatistics::Combination& one = all[index];
    return Row{index++, combination_values(one, arena), combination_nulls(one, arena), one.share, one.base_share};
  }

  /// A copy, since a cursor may outlast the catalog.
  std::vector<catalog::JointStatistics::Combination> all;
  std::int32_t index = 0;
};

CombinationRows common_combinations(CallFrame& frame, BytesOf<pg_mcv_list_type> reference) {
  const auto found = find_combinations(reference, statement_context(frame).catalog());
  return {{found.begin(), found.end()}};
}

constexpr auto statistics_functions =
    builtins(function<printed_statistics<deparse::statistics_definition>>("pg_get_statisticsobjdef").stable(),
             function<printed_statistics<deparse::statistics_elements>>("pg_get_statisticsobjdef_columns").stable(),
             function<expressions_of_statistics>("pg_get_statisticsobjdef_expressions").stable(),
             function<is_statistics_visible>("pg_statistics_obj_is_visible").stable(),
             set_function<common_combinations>("pg_mcv_list_items")
                 .stable()
                 .named("mcv_list")
                 .outputs("index,values,nulls,frequency,base_frequency"));

}  // namespace

constinit const Module statistics_object_module{.functions = statistics_functions};

}  // namespace pgwisp
