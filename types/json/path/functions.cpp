#include "types/call_context.h"
#include "types/define_comparisons.h"
#include "types/json/path/searcher.h"
#include "types/json/versioned_text.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

using PathText = BytesOf<oid::jsonpath>;
constexpr Oid jsonpath_array = 4073;

Datum path_input(std::string_view text, const Io& io) {
  Arena nodes;
  Buffer out;
  json_path::write(out, json_path::parse(nodes, text));
  return Datum::of_bytes(io.arena.copy(out.view()));
}

constexpr TypeOps path_ops{.representation = oid::jsonpath,
                           .input = path_input,
                           .output = output_string,
                           .receive = receive_versioned_text,
                           .send = send_versioned_text};

constexpr std::array types{Type{.oid = oid::jsonpath, .name = "jsonpath", .array = jsonpath_array, .ops = &path_ops}};

using json_path::Found;

/// The functions whose names end in "_tz" may compare and convert dates and times in the session's zone.
enum class Zone : std::uint8_t { none, session };

Found search(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent, bool wants_one,
             Zone zone) {
  if (frame.arity() > 2 && variables.kind() != JsonKind::object)
    throw SqlError(SqlState::invalid_parameter_value, "\"vars\" argument is not an object");
  const auto variable = [&](std::string_view name) {
    const std::optional<Jsonb> value = variables.field(name);
    return value ? std::optional(json_path::Item{*value}) : std::nullopt;
  };
  return frame.cache<json_path::Searcher>(frame.context(), frame.arena())
      .find({document, path, variable, is_silent, wants_one, zone == Zone::session});
}

struct Items {
  std::vector<Jsonb> items;
  std::size_t position = 0;

  std::optional<Jsonb> next(Arena&) {
    return position < items.size() ? std::optional(items[position++]) : std::nullopt;
  }
};

template <Zone In>
Items query(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  return {search(frame, document, path, variables, is_silent, false, In).values};
}

template <Zone In>
std::optional<Jsonb> query_first(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  return query<In>(frame, document, path, variables, is_silent).next(frame.arena());
}

template <Zone In>
Jsonb query_array(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  JsonbBuilder array;
  array.open(JsonKind::array);
  for (const Jsonb item : query<In>(frame, document, path, variables, is_silent).items) array.add(item);
  array.close();
  return array.finish(frame.arena());
}

template <Zone In>
std::optional<bool> exists(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  const Found found = search(frame, document, path, variables, is_silent, true, In);
  return found.has_failed ? std::nullopt : std::optional(!found.values.empty());
}

template <Zone In>
std::optional<bool> match(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  const std::vector<Jsonb> items = query<In>(frame, document, path, variables, is_silent).items;
  if (items.size() == 1 && items[0].kind() == JsonKind::boolean) return items[0].boolean();
  if (is_silent || (items.size() == 1 && items[0].kind() == JsonKind::null)) return std::nullopt;
  throw SqlError(SqlState::singleton_sql_json_item_required, "single boolean result is expected");
}

template <auto Test>
std::optional<bool> silently(CallFrame& frame, Jsonb document, PathText path) {
  return Test(frame, document, path, Jsonb(), true);
}

template <FixedName Suffix, Zone In>
constexpr auto path_functions(Volatility volatility) {
  auto all = builtins(function<exists<In>>(joined_name<"jsonb_path_exists", Suffix>),
                      function<match<In>>(joined_name<"jsonb_path_match", Suffix>),
                      set_function<query<In>>(joined_name<"jsonb_path_query", Suffix>),
                      function<query_array<In>>(joined_name<"jsonb_path_query_array", Suffix>),
                      function<query_first<In>>(joined_name<"jsonb_path_query_first", Suffix>));
  for (Builtin& builtin : all)
    builtin =
        builtin.named("target,path,vars,silent").with_defaults("{};false;").with(&Builtin::volatility, volatility);
  return all;
}

constexpr auto functions = builtins(path_functions<"", Zone::none>(Volatility::immutable),
                                    path_functions<"_tz", Zone::session>(Volatility::stable),
                                    function<silently<exists<Zone::none>>>("jsonb_path_exists_opr").as_operator("@?"),
                                    function<silently<match<Zone::none>>>("jsonb_path_match_opr").as_operator("@@"));

}  // namespace

extern constinit const Module json_path_module{.types = types, .functions = functions};

}  // namespace pgwisp
