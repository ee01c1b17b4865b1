// The type money: a count of cents. It is spelled as in the C locale, which is also the way of en_US.
#include <algorithm>

#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "types/call_context.h"
#include "types/numbers/decimal/numeric.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/money.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

constexpr int cents_per_unit = 100;
constexpr std::size_t cent_digits = 2;

void require_dollars(const CallContext& context) {
  if (context.formats().currency_symbol == '\0') throw not_supported("money where lc_monetary is not C or en_US");
}

bool fits(Int128 cents) { return cents >= INT64_MIN && cents <= INT64_MAX; }
std::uint64_t magnitude_of(std::int64_t cents) {
  return static_cast<std::uint64_t>(cents < 0 ? -Int128{cents} : cents);
}

Money checked(Int128 cents, std::string_view type = "money") {
  if (!fits(cents)) raise_out_of_range(type);
  return {static_cast<std::int64_t>(cents)};
}

/// Digits, commas and a point, rounded to cents. An amount that is too large gives some other that is.
Int128 take_cents(TextCursor& text) {
  constexpr Int128 too_large = Int128{1} << 64;
  Int128 cents = 0;
  const auto append = [&](char digit) { cents = std::min(cents * 10 + (digit - '0'), too_large); };
  for (const char c : text.take_while([](char c) { return ascii::is_digit(c) || c == ','; })) {
    if (c != ',') append(c);
  }
  const bool has_point = text.take('.');
  for (std::size_t place = 0; place <= cent_digits; ++place) {
    text.take_while([](char c) { return c == ','; });
    if (place < cent_digits) append(has_point && ascii::is_digit(text.peek()) ? text.take_bytes(1)[0] : '0');
  }
  const std::string_view beyond = text.take_while(ascii::is_digit);
  return cents + (!beyond.empty() && beyond[0] >= '5' ? 1 : 0);
}

Datum input_money(std::string_view whole, const Io& io) {
  require_dollars(io.context);
  TextCursor text(whole);
  const auto skip_symbol = [&] {
    text.take_while(ascii::is_space);
    text.take('$');
    text.take_while(ascii::is_space);
  };
  skip_symbol();
  bool is_negative = text.take('-') || text.take('(');
  if (!is_negative) text.take('+');
  skip_symbol();
  const Int128 cents = take_cents(text);
  if (!fits(-cents)) raise_text_out_of_range("money", whole);
  for (const char mark : text.rest()) {
    if (!ascii::is_space(mark) && std::string_view(")+-$").find(mark) == std::string_view::npos)
      raise_invalid_text("money", whole);
    is_negative = is_negative || mark == '-';
  }
  if (!is_negative && !fits(cents)) raise_text_out_of_range("money", whole);
  return checked(is_negative ? -cents : cents).to_datum();
}

void output_money(Buffer& out, Datum value, const Io& io) {
  require_dollars(io.context);
  char text[32];
  char* start = std::end(text);
  std::uint64_t rest = magnitude_of(value.integer());
  for (std::size_t place = 0; place <= cent_digits || rest > 0; ++place, rest /= 10) {
    if (place % 3 == cent_digits) *--start = place == cent_digits ? '.' : ',';
    *--start = static_cast<char>('0' + rest % 10);
  }
  out.append(value.integer() < 0 ? "-$" : "$");
  out.append({start, std::end(text)});
}

/// Not `compare_integers`, which would make cents comparable with plain numbers.
int compare_money(Datum left, Datum right, const Collation*) { return three_way(left.integer(), right.integer()); }

constexpr TypeOps money_ops{.representation = Money::type_oid,
                            .wire_form = WireForm::ascii,
                            .input = input_money,
                            .output = output_money,
                            .receive = receive_integer<std::int64_t>,
                            .send = send_integer<std::int64_t>,
                            .compare = compare_money,
                            .order_prefix = integer_prefix,
                            .prefix_decides = true};

Money add(Money left, Money right) { return checked(Int128{left.value} + right.value); }
Money subtract(Money left, Money right) { return checked(Int128{left.value} - right.value); }

Money rounded(double cents) {
  const double whole = std::rint(cents);
  if (std::isnan(whole) || whole < -0x1p63 || whole >= 0x1p63) raise_out_of_range("money");
  return {static_cast<std::int64_t>(whole)};
}

template <class Number>
Money multiply(Money amount, Number factor) {
  if constexpr (std::integral<Number>) {
    return checked(Int128{amount.value} * factor);
  } else {
    return rounded(multiply_floats(static_cast<double>(amount.value), double{factor}));
  }
}

template <class Number>
Money multiply_swapped(Number factor, Money amount) {
  return multiply(amount, factor);
}

/// An integer divisor truncates, and any other rounds.
template <class Number>
Money divide(Money amount, Number divisor) {
  if (divisor == 0) raise_division_by_zero();
  if constexpr (std::integral<Number>) {
    return checked(Int128{amount.value} / divisor);
  } else {
    return rounded(divide_floats(static_cast<double>(amount.value), double{divisor}));
  }
}

double ratio(Money left, Money right) {
  return divide_floats(static_cast<double>(left.value), static_cast<double>(right.value));
}

template <FixedName Name, class Number>
constexpr auto scaling() {
  return builtins(function<multiply<Number>>(joined_name<"cash_mul_", Name>).as_operator("*"),
                  function<multiply_swapped<Number>>(joined_name<Name, "_mul_cash">).as_operator("*"),
                  function<divide<Number>>(joined_name<"cash_div_", Name>).as_operator("/"));
}

template <class Integer>
Money of_integer(CallFrame& frame, Integer units) {
  require_dollars(frame.context());
  return checked(Int128{units} * cents_per_unit, "bigint");
}

Money of_numeric(CallFrame& frame, Numeric units) {
  require_dollars(frame.context());
  if (!units.is_finite())
    throw SqlError(SqlState::feature_not_supported, "cannot convert {} to bigint", units.is_nan() ? "NaN" : "infinity");
  const auto cents = numeric::to_int64(numeric::multiply(frame.arena(), units, Numeric::small(cents_per_unit)));
  if (!cents) raise_out_of_range("bigint");
  return {*cents};
}

Numeric to_numeric(CallFrame& frame, Money amount) {
  require_dollars(frame.context());
  return numeric::of_integer(frame.arena(), amount.value, cent_digits);
}

struct Total {
  std::optional<Money> sum;

  void add(Money amount) { sum = sum ? pgwisp::add(*sum, amount) : amount; }
  std::optional<Money> result() const { return sum; }
};

/// Of a number below 1000.
std::string in_words(std::uint64_t number) {
  static constexpr std::string_view units[] = {
      "zero", "one",    "two",    "three",    "four",     "five",    "six",     "seven",     "eight",    "nine",
      "ten",  "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
  static constexpr std::string_view tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                              "sixty",  "seventy", "eighty", "ninety"};
  if (number < 20) return std::string(units[number]);
  const bool has_hundreds = number >= 100;
  const std::string head = has_hundreds ? in_words(number / 100) + " hundred" : std::string(tens[number / 10 - 2]);
  const std::uint64_t rest = number % (has_hundreds ? 100 : 10);
  return rest == 0 ? head : head + (has_hundreds && rest < 20 ? " and " : " ") + in_words(rest);
}

Text amount_in_words(Arena& arena, Money amount) {
  const std::uint64_t dollars = magnitude_of(amount.value) / cents_per_unit;
  const std::uint64_t cents = magnitude_of(amount.value) % cents_per_unit;
  std::string text = amount.value < 0 ? "minus " : "";
  std::uint64_t unit = 1'000'000'000'000'000;
  for (const std::string_view name : {" quadrillion ", " trillion ", " billion ", " million ", " thousand ", ""}) {
    if (const std::uint64_t group = dollars / unit % 1000) text.append(in_words(group)).append(name);
    unit /= 1000;
  }
  if (dollars == 0) text += "zero";
  text += fmt::format(" dollar{} and {} cent{}", dollars == 1 ? "" : "s", in_words(cents), cents == 1 ? "" : "s");
  text[0] = ascii::to_upper(text[0]);
  return arena.copy(text);
}

constexpr Type types[] = {{.oid = Money::type_oid,
                           .name = "money",
                           .category = TypeCategory::numeric,
                           .length = 8,
                           .array = 791,
                           .ops = &money_ops}};

constexpr auto functions = builtins(
    comparisons<"cash_", Money::type_oid, Money::type_oid, compare_money>(),
    min_and_max<Money::type_oid, compare_money>(),
    function<scalar_detail::pick<Money::type_oid, compare_money, 1>>("cashlarger"),
    function<scalar_detail::pick<Money::type_oid, compare_money, -1>>("cashsmaller"),
    function<scalar_detail::order<Money::type_oid, compare_money>>("cash_cmp"), aggregate<Total>("sum"),
    function<add>("cash_pl").as_operator("+"), function<subtract>("cash_mi").as_operator("-"),
    function<ratio>("cash_div_cash").as_operator("/"), scaling<"int2", std::int16_t>(), scaling<"int4", std::int32_t>(),
    scaling<"int8", std::int64_t>(), scaling<"flt4", float>(), scaling<"flt8", double>(),
    function<of_integer<std::int32_t>>("money").stable().as_cast(CastContext::assignment),
    function<of_integer<std::int64_t>>("money").stable().as_cast(CastContext::assignment),
    function<of_numeric>("money").stable().as_cast(CastContext::assignment),
    function<to_numeric>("numeric").stable().as_cast(CastContext::assignment), function<amount_in_words>("cash_words"));

constexpr BuiltinClass classes[] = {{10047, oid::btree_method, "money_ops", Money::type_oid, 2099}};

}  // namespace

extern constinit const Module money_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
