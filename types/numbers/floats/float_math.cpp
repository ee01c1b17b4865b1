// The mathematical functions of double precision.
#include <numbers>

#include "base/sql_error.h"
#include "types/define.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp {
namespace {

using MathFunction = double (*)(double);

constexpr double radians_per_degree = std::numbers::pi / 180;

[[noreturn]] void raise_outside_domain() {
  throw SqlError(SqlState::numeric_value_out_of_range, "input is out of range");
}

template <MathFunction Function>
double total(double value) {
  return Function(value);
}

/// For a function that gives NaN only outside its domain.
template <MathFunction Function>
double partial(double value) {
  const double result = Function(value);
  if (std::isnan(result) && !std::isnan(value)) raise_outside_domain();
  return result;
}

double sign(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

double square_root(double value) {
  if (value < 0) raise_root_of_negative();
  return std::sqrt(value);
}

double exponential(double value) { return check_float(std::exp(value), std::isinf(value), std::isinf(value)); }

template <MathFunction Function>
double logarithm(double value) {
  if (value <= 0) raise_invalid_logarithm(value == 0);
  return Function(value);
}

double power(double base, double exponent) {
  if (base == 0 && exponent < 0) raise_zero_to_negative_power();
  if (base < 0 && std::floor(exponent) < exponent) raise_complex_power();
  const bool from_infinity = std::isinf(base) || std::isinf(exponent);
  return check_float(std::pow(base, exponent), from_infinity, from_infinity || base == 0);
}

double pi() { return std::numbers::pi; }
double to_degrees(double radians) { return divide_floats(radians, radians_per_degree); }
double to_radians(double degrees) { return multiply_floats(degrees, radians_per_degree); }
double cotangent(double radians) { return 1 / std::tan(radians); }
double arctangent2(double y, double x) { return std::atan2(y, x); }

/// Hides a constant from the compiler, whose folding may round differently from the C library.
double at_run_time(double constant) {
  const volatile double hidden = constant;
  return hidden;
}

// The functions in degrees are scaled by the library's own result at 30, 45 or 60 degrees, which makes
// them exact at those angles.
double sine_to_30(double degrees) {
  return std::sin(degrees * radians_per_degree) / std::sin(at_run_time(30) * radians_per_degree) / 2;
}

double cosine_to_60(double degrees) {
  return 1 - (1 - std::cos(degrees * radians_per_degree)) / (1 - std::cos(at_run_time(60) * radians_per_degree)) / 2;
}

/// An angle reflected into the first quadrant, with the signs that the reflections give.
struct Quadrant {
  double angle;
  double sine_sign = 1;
  double cosine_sign = 1;

  explicit Quadrant(double degrees) : angle(std::fmod(degrees, 360)) {
    if (angle < 0) reflect(0, sine_sign);
    if (angle > 180) reflect(360, sine_sign);
    if (angle > 90) reflect(180, cosine_sign);
  }
  void reflect(double sum, double& flipped) {
    angle = sum - angle;
    flipped = -flipped;
  }
  double sine() const { return sine_sign * (angle <= 30 ? sine_to_30(angle) : cosine_to_60(90 - angle)); }
  double cosine() const { return cosine_sign * (angle <= 60 ? cosine_to_60(angle) : sine_to_30(90 - angle)); }
};

double sine_of_degrees(double degrees) { return Quadrant(degrees).sine(); }
double cosine_of_degrees(double degrees) { return Quadrant(degrees).cosine(); }

// Adding zero turns -0 into +0.
double tangent_of_degrees(double degrees) {
  const auto ratio = [](const Quadrant& angle) { return angle.sine() / angle.cosine(); };
  return ratio(Quadrant(degrees)) / ratio(Quadrant(at_run_time(45))) + 0.0;
}

double cotangent_of_degrees(double degrees) {
  const auto ratio = [](const Quadrant& angle) { return angle.cosine() / angle.sine(); };
  return ratio(Quadrant(degrees)) / ratio(Quadrant(at_run_time(45))) + 0.0;
}

double arcsine_to_half(double value) { return std::asin(value) / std::asin(at_run_time(0.5)) * 30; }
double arccosine_from_half(double value) { return std::acos(value) / std::acos(at_run_time(0.5)) * 60; }

double arcsine_in_degrees(double value) {
  if (value < 0) return -arcsine_in_degrees(-value);
  return value <= 0.5 ? arcsine_to_half(value) : 90 - arccosine_from_half(value);
}

double arccosine_in_degrees(double value) {
  if (value < 0) return 90 + arcsine_in_degrees(-value);
  return value <= 0.5 ? 90 - arcsine_to_half(value) : arccosine_from_half(value);
}

double arctangent_in_degrees(double value) { return std::atan(value) / std::atan(at_run_time(1)) * 45; }
double arctangent2_in_degrees(double y, double x) { return std::atan2(y, x) / std::atan(at_run_time(1)) * 45; }

/// Its poles count as overflows.
double gamma_of(double value) {
  if (std::isnan(value) || value == HUGE_VAL) return value;
  const double result = std::tgamma(value);
  if (std::isnan(result)) raise_float_overflow();
  return check_float(result, false, false);
}

double log_gamma(double value) {
  // Plain `lgamma` writes the sign to a variable that threads share.
  int ignored_sign = 0;
  return check_float(lgamma_r(value, &ignored_sign), std::isinf(value));
}

constexpr auto functions = builtins(
    function<total<::rint>>("round"), function<total<::rint>>("dround"), function<total<::trunc>>("trunc"),
    function<total<::trunc>>("dtrunc"), function<total<::ceil>>("ceil"), function<total<::ceil>>("ceiling"),
    function<total<::floor>>("floor"), function<sign>("sign"), function<square_root>("sqrt"),
    function<square_root>("dsqrt").as_operator("|/"), function<total<::cbrt>>("cbrt"),
    function<total<::cbrt>>("dcbrt").as_operator("||/"), function<exponential>("exp"), function<exponential>("dexp"),
    function<logarithm<::log>>("ln"), function<logarithm<::log>>("dlog1"), function<logarithm<::log10>>("log"),
    function<logarithm<::log10>>("log10"), function<logarithm<::log10>>("dlog10"), function<power>("power"),
    function<power>("pow"), function<power>("dpow").as_operator("^"), function<pi>("pi"),
    function<to_degrees>("degrees"), function<to_radians>("radians"), function<partial<::sin>>("sin"),
    function<partial<::cos>>("cos"), function<partial<::tan>>("tan"), function<partial<cotangent>>("cot"),
    function<partial<::asin>>("asin"), function<partial<::acos>>("acos"), function<total<::atan>>("atan"),
    function<arctangent2>("atan2"), function<partial<sine_of_degrees>>("sind"),
    function<partial<cosine_of_degrees>>("cosd"), function<partial<tangent_of_degrees>>("tand"),
    function<partial<cotangent_of_degrees>>("cotd"), function<partial<arcsine_in_degrees>>("asind"),
    function<partial<arccosine_in_degrees>>("acosd"), function<arctangent_in_degrees>("atand"),
    function<arctangent2_in_degrees>("atan2d"), function<total<::sinh>>("sinh"), function<total<::cosh>>("cosh"),
    function<total<::tanh>>("tanh"), function<total<::asinh>>("asinh"), function<partial<::acosh>>("acosh"),
    function<partial<::atanh>>("atanh"), function<total<::erf>>("erf"), function<total<::erfc>>("erfc"),
    function<gamma_of>("gamma"), function<log_gamma>("lgamma"));

}  // namespace

extern constinit const Module float_math_module{.functions = functions};

}  // namespace pgwisp
