#include "types/builtin.h"

namespace pgwisp {
namespace geometry {

extern const Module box_module;
extern const Module circle_module;
extern const Module line_module;
extern const Module path_module;
extern const Module point_module;
extern const Module polygon_module;
extern const Module segment_module;
extern const Module shape_classes_module;
extern const Module shape_types_module;

}  // namespace geometry

Family geometry_family() {
  static constexpr const Module* modules[] = {
      &geometry::box_module,     &geometry::circle_module,        &geometry::line_module,
      &geometry::path_module,    &geometry::point_module,         &geometry::polygon_module,
      &geometry::segment_module, &geometry::shape_classes_module, &geometry::shape_types_module,
  };
  return modules;
}

}  // namespace pgwisp
