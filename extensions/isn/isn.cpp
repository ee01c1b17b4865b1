#include <algorithm>

#include "base/buffer.h"
#include "extensions/isn/product_number.h"
#include "sql/context/settings/settings.h"
#include "sql/context/settings/value.h"
#include "sql/context/statement_context.h"
#include "types/define_comparisons.h"
#include "types/extension.h"
#include "types/hashing/stable_hash.h"
#include "types/registry.h"

// The isn extension. Its eight types hold a `ProductNumber` alike, and all that they have is made from one table.
namespace pgwisp {
namespace {

using isn::ProductNumber;
using isn::Standard;

struct Kind {
  Oid oid;
  std::string_view name;
  Standard standard;
  bool is_short;
  std::string_view class_name;
  std::string_view order_name;
  std::string_view hash_name;
  std::string_view io_prefix;
};

/// The OID of each array type follows that of its elements.
constexpr Kind kinds[] = {
    {extension_type_oid(60), "ean13", Standard::ean13, false, "ean13_ops", "btean13cmp", "hashean13", "ean13_"},
    {extension_type_oid(62), "isbn13", Standard::isbn, false, "isbn13_ops", "btisbn13cmp", "hashisbn13", "isbn13_"},
    {extension_type_oid(64), "ismn13", Standard::ismn, false, "ismn13_ops", "btismn13cmp", "hashismn13", "ismn13_"},
    {extension_type_oid(66), "issn13", Standard::issn, false, "issn13_ops", "btissn13cmp", "hashissn13", "issn13_"},
    {extension_type_oid(68), "isbn", Standard::isbn, true, "isbn_ops", "btisbncmp", "hashisbn", "isbn_"},
    {extension_type_oid(70), "ismn", Standard::ismn, true, "ismn_ops", "btismncmp", "hashismn", "ismn_"},
    {extension_type_oid(72), "issn", Standard::issn, true, "issn_ops", "btissncmp", "hashissn", "issn_"},
    {extension_type_oid(74), "upc", Standard::upc, true, "upc_ops", "btupccmp", "hashupc", "upc_"},
};
constexpr std::size_t kind_count = std::size(kinds);
constexpr Oid ean13_oid = kinds[0].oid;

using Ean13 = IntegerOf<ean13_oid, std::int64_t>;

constexpr const Kind& kind_of(Oid type) { return kinds[(type - ean13_oid) / 2]; }

constexpr SettingDefinition settings[] = {
    setting_table::boolean("isn.weak", SettingContext::user, "off").with(SettingDefinition::hidden, until(17))};

bool is_weak_in(CallContext& context) {
  auto* const session = dynamic_cast<StatementContext*>(&context);
  return session != nullptr && session->settings().value(settings[0]).number != 0;
}

bool is_weak(CallFrame& frame) { return is_weak_in(frame.context()); }

/// No rollback undoes it.
bool set_weak(CallFrame& frame, bool weak) {
  statement_context(frame).settings().assign(settings[0], parse_setting(settings[0], weak ? "on" : "off", {}),
                                             SettingScope::start_up);
  return weak;
}

Datum input(std::string_view text, const Io& io) {
  const Standard standard = kind_of(io.type.oid).standard;
  const auto [number, missed_digit] = ProductNumber::read(text, standard);
  if (missed_digit != 0) {
    SqlError error(SqlState::invalid_text_representation, R"(invalid check digit for {} number: "{}", should be {})",
                   name_of(standard), text, missed_digit);
    if (!is_weak_in(io.context)) throw SqlError(error);
    // A statement that gives a notice, even one that nobody sees, stays out of the plan cache, which all sessions
    // share.
    error.fields().severity = Severity::debug;
    io.context.notice(error.fields());
  }
  return Datum::of_integer(number.bits);
}

void output(Buffer& out, Datum value, const Io& io) {
  const ProductNumber number{value.integer()};
  out.append(kind_of(io.type.oid).is_short ? number.short_text() : number.long_text());
}

Ean13 narrow(CallFrame& frame, Ean13 value) {
  const ProductNumber number{value.value};
  const Standard wanted = kind_of(frame.result_type().oid).standard;
  if (number.standard() == wanted) return value;
  const std::string part = number.standard() == Standard::ean13 ? "" : fmt::format("({})", name_of(number.standard()));
  throw SqlError(SqlState::invalid_text_representation, R"(cannot cast EAN13{} to {} for number: "{}")", part,
                 name_of(wanted), number.long_text());
}

bool is_valid(Ean13 number) { return ProductNumber{number.value}.is_valid(); }
Ean13 make_valid(Ean13 number) { return {number.value / 2 * 2}; }
std::int32_t order(Ean13 left, Ean13 right) { return compare_integers(left.to_datum(), right.to_datum(), nullptr); }
std::int32_t hash(Ean13 number) {
  return static_cast<std::int32_t>(stable_hash(registry::ops_of(oid::int8), number.to_datum(), 0, nullptr));
}

constexpr auto type_ops = [] {
  std::array<TypeOps, kind_count> all;
  std::ranges::transform(kinds, all.begin(), [](const Kind& kind) {
    return TypeOps{.representation = kind.oid,
                   .wire_form = WireForm::ascii,
                   .input = input,
                   .output = output,
                   .compare = compare_integers,
                   .hash = hash_integer,
                   .order_prefix = integer_prefix,
                   .prefix_decides = true};
  });
  return all;
}();

constexpr auto types = [] {
  std::array<Type, kind_count> all;
  for (std::size_t index = 0; index < kind_count; ++index) {
    const Kind& kind = kinds[index];
    all[index] = {.oid = kind.oid, .name = kind.name, .length = 8, .array = kind.oid + 1, .ops = &type_ops[index]};
    all[index].io_prefix = kind.io_prefix;
  }
  return all;
}();

/// The types that compare with each other: those of one standard, and ean13 with all.
constexpr auto pairs = [] {
  std::array<std::array<Oid, 2>, 28> all{};
  std::size_t count = 0;
  for (const Kind& left : kinds) {
    for (const Kind& right : kinds) {
      if (left.standard == right.standard || left.oid == ean13_oid || right.oid == ean13_oid)
        all[count++] = {left.oid, right.oid};
    }
  }
  return all;
}();

constexpr auto functions = [] {
  std::array<Builtin, pairs.size() * 7 + kind_count * 4 + 1> all;
  std::size_t count = 0;
  const auto add = [&](Builtin builtin, std::span<const Oid> parameters) {
    all[count++] = builtin.with(&Builtin::parameters, parameters);
  };
  for (const std::array<Oid, 2>& pair : pairs) {
    for (const Builtin& builtin : comparisons<"isn", ean13_oid, ean13_oid, compare_integers>()) add(builtin, pair);
    add(function<order>(kind_of(pair[0]).order_name), pair);
  }
  for (const Kind& kind : kinds) {
    const std::span<const Oid> own(&kind.oid, 1);
    add(function<is_valid>("is_valid"), own);
    add(function<make_valid>("make_valid").with(&Builtin::result, kind.oid), own);
    add(function<hash>(kind.hash_name), own);
    if (kind.oid != ean13_oid)
      all[count++] = function<narrow>(kind.name).with(&Builtin::result, kind.oid).as_cast(CastContext::explicit_only);
  }
  all[count++] = function<is_weak>("isn_weak").volatile_();
  all[count++] = function<set_weak>("isn_weak").volatile_();
  return all;
}();

constexpr auto relabel_casts = [] {
  std::array<RelabelCast, 13> all{};
  std::size_t count = 0;
  for (const auto& [source, target] : pairs) {
    if (source != target && source != ean13_oid) all[count++] = {source, target, CastContext::assignment};
  }
  return all;
}();

constexpr auto classes = [] {
  std::array<BuiltinClass, kind_count * 2> all{};
  std::size_t count = 0;
  for (const Kind& kind : kinds) {
    for (const Oid method : {oid::btree_method, oid::hash_method})
      all[count++] = {oid::none, method, kind.class_name, kind.oid, oid::none, "isn_ops"};
  }
  return all;
}();

constexpr Module members{types, functions, relabel_casts, classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1", "1.2"};
constexpr LaterVersion later_versions[] = {{"1.3", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor isn_extension{
    .name = "isn",
    .comment = "data types for international product numbering standards",
    .versions = versions,
    .modules = modules,
    .settings = settings,
    .later_versions = later_versions};

}  // namespace pgwisp
