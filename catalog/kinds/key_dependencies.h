#pragma once

#include "catalog/kinds/dependencies.h"

namespace pgwisp::catalog {

class Catalog;

/// `dependencies_of`, and the primary keys that let a view show columns which it does not group by. Those follow
/// from the tables as they are, since such a key cannot be dropped before the view.
std::vector<Dependency> all_dependencies_of(const Object& object, const Catalog& objects);

}  // namespace pgwisp::catalog
