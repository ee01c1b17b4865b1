#include "sql/routines/session_routines.h"

#include "sql/routines/plpgsql/program.h"
#include "sql/routines/routine_context.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_cached = 2048;

}  // namespace

std::shared_ptr<plpgsql::Program> SessionRoutines::program(Oid routine, CallTypes types,
                                                           const plpgsql::TriggerScope& trigger) {
  for (auto [found, end] = programs_.equal_range(routine); found != end; ++found) {
    if (found->second->trigger() != trigger || found->second->types() != types) continue;
    if (found->second->is_current(session_)) return found->second;
    programs_.erase(found);
    break;
  }
  session_.catalog().routine(routine);  // raises an error if it has been dropped
  auto program = std::make_shared<plpgsql::Program>(
      std::static_pointer_cast<const catalog::Routine>(session_.catalog().objects().share(routine)), std::move(types),
      trigger, plpgsql::Checks::structure, session_);
  if (programs_.size() >= max_cached) programs_.clear();
  programs_.emplace(routine, program);
  return program;
}

const plpgsql::ShapePtr& SessionRoutines::shape_of(Oid type) {
  if (shapes_.size() >= max_cached) shapes_.clear();
  plpgsql::ShapePtr& shape = shapes_[type];
  if (shape == nullptr || shape->catalog_version != session_.catalog().version())
    shape = std::make_shared<plpgsql::RowShape>(session_.base_type(type), session_);
  return shape;
}

std::string SessionRoutines::new_portal_name() {
  while (true) {
    std::string name = fmt::format("<unnamed portal {}>", ++portal_names_);
    if (session_.portals().find(name) == nullptr) return name;
  }
}

}  // namespace pgwisp
