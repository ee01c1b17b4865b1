#pragma once

#include <vector>

#include "base/sql_error.h"
#include "tests/modules.h"
#include "types/call_context.h"
#include "types/random_generator.h"
#include "types/registry.h"

namespace pgwisp {

/// A context with no session behind it, for tests and benchmarks. It knows only the built-in types.
class BuiltinContext final : public CallContext {
 public:
  const FormatSettings& formats() const override { return settings; }
  const Type* find_type(Oid type) override { return registry::find_type(type); }
  std::string type_name(Oid type, std::int32_t) override { return std::string(this->type(type).display_name()); }
  const Collation* collation(Oid) override { return nullptr; }
  void check_domain(const Type&, Datum) override {}
  std::int64_t transaction_start() const override { return 0; }
  std::int64_t statement_start() const override { return 0; }
  RandomGenerator& random_generator() override { return generator; }
  std::int64_t& latest_uuid_tick() override { return uuid_tick; }
  void notice(const Diagnostic& notice) override { notices.push_back(notice); }

  FormatSettings settings;
  RandomGenerator generator{1};
  std::int64_t uuid_tick = 0;
  std::vector<Diagnostic> notices;
};

}  // namespace pgwisp
