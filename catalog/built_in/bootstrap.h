#pragma once

#include "catalog/catalog.h"

namespace pgwisp::catalog {

struct ClusterOptions;

/// The roles and databases that a server starts with. A database of the user's choice takes the first user OID.
std::shared_ptr<const Catalog> first_cluster_objects(const ClusterOptions& options);
/// What each of those databases starts with.
std::shared_ptr<const Catalog> first_database_objects();

}  // namespace pgwisp::catalog
