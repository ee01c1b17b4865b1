#include "saved/values/type_context.h"

#include <stdexcept>

#include "catalog/built_in/system_objects.h"
#include "catalog/transaction.h"
#include "types/registry.h"

namespace pgwisp::saved {

const Type* TypeContext::find_type(Oid type) {
  if (const Type* builtin = registry::find_type(type)) return builtin;
  const catalog::Object* object = type < oid::first_user_object ? system_.find(type) : objects_.find(type);
  const auto* made = object != nullptr ? object->as<catalog::UserType>() : nullptr;
  return made != nullptr ? &made->type : nullptr;
}

std::string TypeContext::type_name(Oid type, std::int32_t) {
  const Type* found = find_type(type);
  return found != nullptr ? std::string(found->display_name()) : std::to_string(type);
}

const Collation* TypeContext::collation(Oid collation) {
  return collations_ != nullptr ? collations_->collation(collation) : nullptr;
}

RandomGenerator& TypeContext::random_generator() { throw std::logic_error("reading a value draws nothing"); }

std::int64_t& TypeContext::latest_uuid_tick() { throw std::logic_error("reading a value draws nothing"); }

}  // namespace pgwisp::saved
