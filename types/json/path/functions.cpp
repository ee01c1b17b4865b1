#include "types/call_context.h"
#include "types/define_comparisons.h"
#include "types/json/path/evaluator.h"
#include "types/json/versioned_text.h"
#include "types/registry.h"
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

/// The last path of a call site, parsed.
class CompiledPath {
 public:
  const json_path::Path& path_for(std::string_view text) {
    if (text == text_) return path_;
    text_.clear();
    arena_.reset();
    matcher_ = nullptr;
    path_ = json_path::parse(arena_, text);
    text_ = text;
    return path_;
  }

  /// Asks the `~` operator.
  bool matches(CallFrame& caller, const json_path::Node& match, std::string_view text) {
    const std::string pattern = match.regular_expression();
    if (matcher_ == nullptr) {
      argument_types_.fill(registry::find_type(oid::text));
      site_ = {registry::find_type(oid::boolean), argument_types_, caller.context().collation(oid::default_collation)};
      matcher_ = &CallFrame::make(site_, caller.context(), arena_, caller.arena());
    }
    (*matcher_)[0] = Datum::of_bytes(text);
    (*matcher_)[1] = Datum::of_bytes(pattern);
    return registry::functions_named("textregexeq")[0].builtin->call(*matcher_).is_true();
  }

  json_path::DatetimeReader& datetimes() { return datetimes_; }

 private:
  json_path::DatetimeReader datetimes_;
  std::string text_;
  Arena arena_;
  json_path::Path path_;
  std::array<const Type*, 2> argument_types_{};
  CallSite site_;
  CallFrame* matcher_ = nullptr;
};

struct Found {
  std::vector<Jsonb> items;
  /// An error was suppressed; the items are those from before it.
  bool has_failed = false;
  std::size_t position = 0;

  std::optional<Jsonb> next(Arena&) {
    return position < items.size() ? std::optional(items[position++]) : std::nullopt;
  }
};

/// The functions whose names end in "_tz" may compare dates and times in the session's zone.
enum class Zone : std::uint8_t { none, session };

Found search(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent, bool wants_one,
             Zone zone) {
  if (frame.arity() > 2 && variables.kind() != JsonKind::object)
    throw SqlError(SqlState::invalid_parameter_value, "\"vars\" argument is not an object");
  auto& compiled = frame.cache<CompiledPath>();
  const json_path::Environment environment{
      frame.arena(),
      document,
      variables,
      [&](const json_path::Node& match, std::string_view text) { return compiled.matches(frame, match, text); },
      compiled.datetimes(),
      zone == Zone::session ? &frame.context() : nullptr};
  Found found;
  try {
    json_path::evaluate(compiled.path_for(path), environment, found.items, wants_one);
  } catch (const SqlError& error) {
    if (!is_silent || !json_path::is_suppressible(error)) throw;
    found.has_failed = true;
  }
  for (Jsonb& item : found.items) item = Jsonb(frame.arena().copy(item.bytes()));  // a literal dies with its path
  return found;
}

template <Zone In>
Found query(CallFrame& frame, Jsonb document, PathText path, Jsonb variables, bool is_silent) {
  return search(frame, document, path, variables, is_silent, false, In);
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
  return found.has_failed ? std::nullopt : std::optional(!found.items.empty());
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
