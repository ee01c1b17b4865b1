#include "types/index_key_type.h"
#include "types/index_method.h"
#include "types/scalar_search.h"

// The bloom extension: an index method that finds rows by any of many columns. Here the index is an inverted one.
namespace pgwisp {
namespace {

constexpr BuiltinClass classes[] = {
    searched_class(bloom_method, "int4_ops", oid::int4, oid::none, scalar_equality_search),
    searched_class(bloom_method, "text_ops", oid::text, oid::none, scalar_equality_search),
};

constexpr Module members{.classes = classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor bloom_extension{
    .name = "bloom",
    .comment = "bloom access method - signature file based index",
    .versions = versions,
    .modules = modules};

}  // namespace pgwisp
