// The vector extension, which is known as pgvector.
#include "extensions/vector/values.h"

namespace pgwisp {
namespace {

using namespace setting_table;

/// They trade speed for recall, so they change nothing in an exact search.
constexpr SettingDefinition settings[] = {
    integer("hnsw.ef_search", user, "40", 1, 1'000),
    choice("hnsw.iterative_scan", user, "off", "off,relaxed_order,strict_order"),
    integer("hnsw.max_scan_tuples", user, "20000", 1, int_max),
    real("hnsw.scan_mem_multiplier", user, "1", 1, 1'000),
    choice("ivfflat.iterative_scan", user, "off", "off,relaxed_order"),
    integer("ivfflat.max_probes", user, "32768", 1, 32'768),
    integer("ivfflat.probes", user, "1", 1, 32'768),
};

constexpr const Module* modules[] = {&pgvector::type_module, &pgvector::cast_module, &pgvector::arithmetic_module,
                                     &pgvector::distance_module, &pgvector::index_module};
constexpr std::string_view versions[] = {"0.8.0", "0.8.1"};

}  // namespace

extern constinit const ExtensionDescriptor vector_extension{
    .name = "vector",
    .comment = "vector data type and ivfflat and hnsw access methods",
    .versions = versions,
    .modules = modules,
    .settings = settings};

}  // namespace pgwisp
