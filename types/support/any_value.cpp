#include "types/define.h"

namespace pgwisp {
namespace {

using AnyElement = DatumOf<oid::anyelement>;

/// It keeps the first value that is not NULL.
struct AnyValue {
  OwnedDatum first;

  void add(AnyElement value) {
    if (first.get().is_null()) first.assign(value.datum);
  }
  AnyElement result() const { return {first.get()}; }
};

AnyElement keep_first(AnyElement first, AnyElement) { return first; }

constexpr auto functions =
    builtins(aggregate<AnyValue>("any_value").combining(), function<keep_first>("any_value_transfn"));

}  // namespace

extern constinit const Module any_value_module{.functions = functions};

}  // namespace pgwisp
