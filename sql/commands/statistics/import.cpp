#include "catalog/objects/statistics.h"
#include "catalog/operator_classes.h"
#include "sql/commands/statistics/import_arguments.h"
#include "sql/commands/tables/columns.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/value_io.h"

/// The functions that a dump calls to restore statistics. Clients can read them back; the planner keeps to its own.
namespace pgwisp::ddl {
namespace {

using catalog::ColumnStatistics;
using catalog::TableStatistics;
using OptionalText = std::optional<Text>;
using AnyValue = std::optional<DatumOf<oid::any>>;

constexpr Oid real_array_type = 1021;
constexpr Oid text_vector_type = 3614;

constexpr ImportArguments::Parameter size_parameters[] = {{"schemaname", oid::text},    {"relname", oid::text},
                                                          {"relpages", oid::int4},      {"reltuples", oid::float4},
                                                          {"relallvisible", oid::int4}, {"relallfrozen", oid::int4}};
constexpr ImportArguments::Parameter column_parameters[] = {{"schemaname", oid::text},
                                                            {"relname", oid::text},
                                                            {"attname", oid::text},
                                                            {"inherited", oid::boolean},
                                                            {"attnum", oid::int2},
                                                            {"null_frac", oid::float4},
                                                            {"avg_width", oid::int4},
                                                            {"n_distinct", oid::float4},
                                                            {"most_common_vals", oid::text},
                                                            {"most_common_freqs", real_array_type},
                                                            {"histogram_bounds", oid::text},
                                                            {"correlation", oid::float4},
                                                            {"most_common_elems", oid::text},
                                                            {"most_common_elem_freqs", real_array_type},
                                                            {"elem_count_histogram", real_array_type},
                                                            {"range_length_histogram", oid::text},
                                                            {"range_empty_frac", oid::float4},
                                                            {"range_bounds_histogram", oid::text}};

template <class Edit>
void change_statistics(CallFrame& frame, const Relation& relation, const Edit& edit) {
  auto statistics = std::make_shared<TableStatistics>(relation.statistics ? *relation.statistics : TableStatistics());
  edit(*statistics);
  Command(statement_context(frame)).change<Relation>(relation.oid, [&](Relation& changed) {
    changed.statistics = statistics;
  });
}

bool restore_size(CallFrame& frame, AnyValue) {
  ImportArguments arguments = ImportArguments::of_pairs(frame, size_parameters);
  change_statistics(frame, arguments.open_relation(), [&](TableStatistics& statistics) {
    catalog::StatedSize size = statistics.size.value_or(catalog::StatedSize());
    for (const auto& [name, pages] :
         {std::pair("relpages", &size.pages), std::pair("relallvisible", &size.visible_pages),
          std::pair("relallfrozen", &size.frozen_pages)}) {
      if (arguments.has(name)) *pages = static_cast<std::int32_t>(arguments[name].integer());
    }
    const double rows = arguments.has("reltuples") ? arguments["reltuples"].real() : size.rows;
    if (rows < -1) {
      arguments.reject({SqlState::invalid_parameter_value, "argument \"reltuples\" must not be less than -1.0"});
    } else {
      size.rows = static_cast<float>(rows);
    }
    statistics.size = size;
  });
  return arguments.are_all_taken();
}

Void clear_size(CallFrame& frame, OptionalText, OptionalText) {
  change_statistics(frame, ImportArguments::in_order(frame, size_parameters).open_relation(),
                    [](TableStatistics& statistics) { statistics.size = catalog::StatedSize(); });
  return {};
}

int imported_column(const ImportArguments& arguments, const Relation& relation, std::string_view verb) {
  if (arguments.has("attname") == arguments.has("attnum")) {
    throw SqlError(SqlState::invalid_parameter_value, "{}",
                   arguments.has("attnum") ? R"(cannot specify both "attname" and "attnum")"
                                           : R"(must specify either "attname" or "attnum")");
  }
  if (arguments.has("attname")) {
    const std::string_view name = arguments["attname"].bytes();
    if (is_system_column(relation, name))
      throw SqlError(SqlState::feature_not_supported, "cannot {} statistics on system column \"{}\"", verb, name);
    return column_number(relation, name);
  }
  const auto number = static_cast<int>(arguments["attnum"].integer());
  if (number >= 1 && number <= relation.column_count() && !relation.column(number).dropped) return number;
  throw SqlError(SqlState::undefined_column, "column {} of relation \"{}\" does not exist", number, relation.name);
}

/// Takes each sound figure of one column.
class ColumnImport {
 public:
  ColumnImport(CallFrame& frame, ImportArguments& arguments, const Column& column)
      : frame_(frame),
        arguments_(arguments),
        catalog_(statement_context(frame).catalog()),
        column_(column),
        type_(catalog_.base_type(column.type.oid)) {}

  void apply(ColumnStatistics& found) {
    if (arguments_.has("null_frac")) found.null_share = real("null_frac");
    if (arguments_.has("avg_width")) found.average_width = static_cast<int>(arguments_["avg_width"].integer());
    if (arguments_.has("n_distinct")) found.distinct = real("n_distinct");
    apply_values(found);
    apply_elements(found);
    apply_ranges(found);
  }

 private:
  void apply_values(ColumnStatistics& found) {
    if (has_shares("most_common_freqs") && has_both("most_common_vals", "most_common_freqs") &&
        take_values("most_common_vals", type_.oid, found.common_values))
      found.common_shares.assign(arguments_["most_common_freqs"]);
    if (!arguments_.has("histogram_bounds") && !arguments_.has("correlation")) return;
    if (!catalog::is_sortable(catalog_, type_.oid)) {
      return arguments_.reject(SqlError(SqlState::invalid_parameter_value,
                                        "could not determine less-than operator for column \"{}\"", column_.name)
                                   .detail("Cannot set STATISTIC_KIND_HISTOGRAM or STATISTIC_KIND_CORRELATION."));
    }
    take_values("histogram_bounds", type_.oid, found.histogram);
    if (arguments_.has("correlation")) found.correlation = real("correlation");
  }

  void apply_elements(ColumnStatistics& found) {
    const bool has_common =
        has_shares("most_common_elem_freqs") && has_both("most_common_elems", "most_common_elem_freqs");
    const bool has_counts = has_shares("elem_count_histogram") && arguments_.has("elem_count_histogram");
    if (!has_common && !has_counts) return;
    if (!type_.is_array() && type_.oid != text_vector_type) {
      return arguments_.reject(
          SqlError(SqlState::warning, "could not determine element type of column \"{}\"", column_.name)
              .detail("Cannot set STATISTIC_KIND_MCELEM or STATISTIC_KIND_DECHIST."));
    }
    if (has_common &&
        take_values("most_common_elems", type_.is_array() ? type_.element : oid::text, found.common_elements))
      found.element_shares.assign(arguments_["most_common_elem_freqs"]);
    if (has_counts) found.element_count_histogram.assign(arguments_["elem_count_histogram"]);
  }

  void apply_ranges(ColumnStatistics& found) {
    const bool has_lengths = has_both("range_length_histogram", "range_empty_frac");
    if (!has_lengths && !arguments_.has("range_bounds_histogram")) return;
    if (type_.kind != TypeKind::range && type_.kind != TypeKind::multirange) {
      return arguments_.reject(
          SqlError(SqlState::invalid_parameter_value, "column \"{}\" is not a range type", column_.name)
              .detail("Cannot set STATISTIC_KIND_RANGE_LENGTH_HISTOGRAM or STATISTIC_KIND_BOUNDS_HISTOGRAM."));
    }
    take_values("range_bounds_histogram", type_.kind == TypeKind::range ? type_.oid : type_.element,
                found.range_bounds_histogram);
    if (has_lengths && take_values("range_length_histogram", oid::float8, found.range_length_histogram))
      found.empty_range_share = real("range_empty_frac");
  }

  float real(std::string_view name) const { return static_cast<float>(arguments_[name].real()); }
  static bool has_null(Datum array) {
    for (const Datum element : Array(array)) {
      if (element.is_null()) return true;
    }
    return false;
  }

  /// True too if it was not given.
  bool has_shares(std::string_view name) {
    const Datum shares = arguments_[name];
    if (shares.is_null() || (Array(shares).rank() == 1 && !has_null(shares))) return true;
    arguments_.reject(
        {SqlState::invalid_parameter_value, "argument \"{}\" {}", name,
         Array(shares).rank() != 1 ? "must not be a multidimensional array" : "array must not contain null values"});
    return false;
  }

  bool has_both(std::string_view one, std::string_view other) {
    if (arguments_.has(one) == arguments_.has(other)) return arguments_.has(one);
    if (arguments_.has(one)) std::swap(one, other);
    arguments_.reject({SqlState::invalid_parameter_value,
                       R"(argument "{}" must be specified when argument "{}" is specified)", one, other});
    return false;
  }

  bool take_values(std::string_view name, Oid element, OwnedDatum& values) {
    if (!arguments_.has(name)) return false;
    // An array type has none over it, so its values are kept as their texts.
    const Oid array = catalog_.type(element).array != oid::none ? catalog_.type(element).array : oid::text_array;
    try {
      const Datum read = ValueIo(frame_.context(), frame_.arena(), array).input(arguments_[name].bytes());
      if (has_null(read))
        throw SqlError(SqlState::invalid_parameter_value, "\"{}\" array must not contain null values", name);
      values.assign(read);
      return true;
    } catch (const SqlError& error) {
      if (error.state() == SqlState::query_canceled || error.fields().severity != Severity::error) throw;
      arguments_.reject(error);
      return false;
    }
  }

  CallFrame& frame_;
  ImportArguments& arguments_;
  const catalog::Transaction& catalog_;
  const Column& column_;
  const Type& type_;
};

bool restore_column(CallFrame& frame, AnyValue) {
  ImportArguments arguments = ImportArguments::of_pairs(frame, column_parameters);
  const Relation& relation = arguments.open_relation();
  const int number = imported_column(arguments, relation, "modify");
  const bool inherited = arguments.required("inherited").is_true();
  change_statistics(frame, relation, [&](TableStatistics& statistics) {
    std::vector<ColumnStatistics>& all = statistics.columns;
    const auto found = std::ranges::find_if(
        all, [&](const ColumnStatistics& one) { return one.column == number && one.inherited == inherited; });
    ColumnImport(frame, arguments, relation.column(number))
        .apply(found != all.end() ? *found
                                  : all.emplace_back(ColumnStatistics{.column = number, .inherited = inherited}));
  });
  return arguments.are_all_taken();
}

Void clear_column(CallFrame& frame, OptionalText, OptionalText, OptionalText, std::optional<bool>) {
  const ImportArguments arguments = ImportArguments::in_order(frame, column_parameters);
  arguments.required("attname");
  const bool inherited = arguments.required("inherited").is_true();
  const Relation& relation = arguments.open_relation();
  const int number = imported_column(arguments, relation, "clear");
  change_statistics(frame, relation, [&](TableStatistics& statistics) {
    std::erase_if(statistics.columns,
                  [&](const ColumnStatistics& one) { return one.column == number && one.inherited == inherited; });
  });
  return {};
}

constexpr auto import_functions = builtins(
    function<restore_size>("pg_restore_relation_stats").volatile_().variadic().named("kwargs"),
    function<restore_column>("pg_restore_attribute_stats").volatile_().variadic().named("kwargs"),
    function<clear_size>("pg_clear_relation_stats").volatile_().named("schemaname,relname"),
    function<clear_column>("pg_clear_attribute_stats").volatile_().named("schemaname,relname,attname,inherited"));

}  // namespace

extern constinit const Module statistics_import_module{.functions = import_functions};

}  // namespace pgwisp::ddl
