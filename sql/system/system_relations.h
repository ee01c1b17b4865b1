#pragma once

namespace pgwisp {

namespace catalog {
class SystemObjects;
}

/// The system tables, their row types and information_schema's domains, for a cluster. Each is described on first use.
const catalog::SystemObjects& system_relations();

}  // namespace pgwisp
