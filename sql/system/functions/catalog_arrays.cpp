#include "sql/system/functions/modules.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The functions that turn the arrays of the system tables into rows.
namespace pgwisp {
namespace {

/// Splits each "name=value" of an array.
struct Options {
  Array options;
  std::size_t index = 0;

  std::optional<std::tuple<Text, std::optional<Text>>> next(Arena&) {
    while (index < options.size() && options[index].is_null()) ++index;
    if (index == options.size()) return std::nullopt;
    const std::string_view option = options[index++].bytes();
    const std::size_t sign = option.find('=');
    if (sign == std::string_view::npos) return {{option, std::nullopt}};
    return {{option.substr(0, sign), option.substr(sign + 1)}};
  }
};
Options split_options(TextArray options) { return {options}; }

/// Each element of an array, and its position counted from 1.
struct NumberedElements {
  Array array;
  std::int32_t count = 0;

  std::optional<std::tuple<DatumOf<oid::anyelement>, std::int32_t>> next(Arena&) {
    if (static_cast<std::size_t>(count) == array.size()) return std::nullopt;
    const Datum element = array[count++];
    return {{{element}, count}};
  }
};
NumberedElements number_elements(AnyArray array) { return {array}; }

constexpr auto catalog_array_functions = builtins(
    set_function<split_options>("pg_options_to_table").named("options_array").outputs("option_name,option_value"),
    set_function<number_elements>("_pg_expandarray").in_schema("information_schema").outputs("x,n"));

}  // namespace

constinit const Module catalog_array_module{.functions = catalog_array_functions};

}  // namespace pgwisp
