#pragma once

#include "catalog/catalog.h"
#include "catalog/objects/user_type.h"
#include "types/call_context.h"

namespace pgwisp::catalog {
class SystemObjects;
class Transaction;
}  // namespace pgwisp::catalog

namespace pgwisp::saved {

/// What values are written and read with: a database's types, and the default formats whatever its settings are.
/// Any thread may use it.
class TypeContext final : public CallContext {
 public:
  /// Only reading needs collations, and so the transaction.
  TypeContext(const catalog::Catalog& objects, const catalog::SystemObjects& system,
              const catalog::Transaction* collations = nullptr)
      : objects_(objects), system_(system), collations_(collations) {}

  const catalog::Catalog& objects() const { return objects_; }

  const FormatSettings& formats() const override { return formats_; }
  const Type* find_type(Oid type) override;
  std::string type_name(Oid type, std::int32_t typmod) override;
  const Collation* collation(Oid collation) override;
  void check_domain(const Type&, Datum) override {}
  std::int64_t transaction_start() const override { return 0; }
  std::int64_t statement_start() const override { return 0; }
  RandomGenerator& random_generator() override;
  std::int64_t& latest_uuid_tick() override;
  void notice(const Diagnostic&) override {}

 private:
  const catalog::Catalog& objects_;
  const catalog::SystemObjects& system_;
  const catalog::Transaction* collations_;
  const FormatSettings formats_{};
};

}  // namespace pgwisp::saved
