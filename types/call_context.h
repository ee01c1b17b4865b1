#pragma once

#include <cstdint>
#include <string>

#include "types/type.h"

namespace pgwisp {

class Encoding;
class RandomGenerator;
class TimeZone;
struct Diagnostic;

enum class DateStyle : std::uint8_t { iso, postgres, sql, german };
enum class DateOrder : std::uint8_t { mdy, dmy, ymd };
enum class IntervalStyle : std::uint8_t { postgres, postgres_verbose, sql_standard, iso_8601 };

/// The settings that decide how values are read and written.
struct FormatSettings {
  /// Null means UTF-8.
  const Encoding* client_encoding = nullptr;
  /// Null means UTC.
  const TimeZone* time_zone = nullptr;
  DateStyle date_style = DateStyle::iso;
  DateOrder date_order = DateOrder::mdy;
  IntervalStyle interval_style = IntervalStyle::postgres;
  int extra_float_digits = 1;
  bool bytea_escape = false;
  bool array_nulls = true;
  /// `xmloption` is `document`, and `xmlbinary` is `hex`.
  bool xml_documents_only = false;
  bool xml_binary_in_hex = false;
  /// What the templates of to_char know of `lc_time`, `lc_numeric` and `lc_monetary`. An unknown symbol is 0.
  bool has_english_names = true;
  bool has_english_numbers = true;
  char currency_symbol = ' ';
};

/// All that types and functions may ask of the session that runs them.
class CallContext {
 public:
  virtual const FormatSettings& formats() const = 0;
  /// The type, valid until the statement ends; null if there is none.
  virtual const Type* find_type(Oid type) = 0;
  /// The type's name as `format_type` spells it.
  virtual std::string type_name(Oid type, std::int32_t typmod) = 0;
  /// The collation with this OID; null if it orders bytewise and knows the case of ASCII letters only.
  virtual const Collation* collation(Oid collation) = 0;
  /// Raises an error unless the value, which may be NULL, meets the constraints of the domain and its bases.
  virtual void check_domain(const Type& domain, Datum value) = 0;
  /// Microseconds since 2000-01-01 00:00 UTC. The first obeys a frozen clock, and the second is always real.
  virtual std::int64_t transaction_start() const = 0;
  virtual std::int64_t statement_start() const = 0;
  /// What `random()` draws from, seeded unpredictably or from `ControlledSources`. Ask again for each call.
  virtual RandomGenerator& random_generator() = 0;
  /// The same for `setseed`, after which the session draws from it even if the database has a seed.
  virtual RandomGenerator& own_random_generator() { return random_generator(); }
  /// The time in the session's latest UUID of version 7, which the next must pass; see `types/uuid/timed_uuids.cpp`.
  virtual std::int64_t& latest_uuid_tick() = 0;
  virtual void notice(const Diagnostic& notice) = 0;

  /// The type, which must exist.
  const Type& type(Oid type);
  /// The type under any number of domains.
  const Type& base_type(Oid type);

 protected:
  ~CallContext() = default;
};

}  // namespace pgwisp
