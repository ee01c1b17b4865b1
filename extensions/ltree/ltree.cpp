#include "extensions/ltree/path.h"

// The ltree extension: paths of labels, and patterns that match them.
namespace pgwisp {
namespace {

constexpr const Module* modules[] = {&ltree::path_module, &ltree::match_module, &ltree::index_module};
constexpr std::string_view versions[] = {"1.1", "1.2"};
constexpr LaterVersion later_versions[] = {{"1.3", since(17)}};

}  // namespace

extern constinit const ExtensionDescriptor ltree_extension{.name = "ltree",
                                                           .comment = "data type for hierarchical tree-like structures",
                                                           .versions = versions,
                                                           .modules = modules,
                                                           .later_versions = later_versions};

}  // namespace pgwisp
