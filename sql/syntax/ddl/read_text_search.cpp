#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

DdlStatement read_alter_text_dictionary(pg::AlterTSDictionaryStmt& node, Reader& reader) {
  return {AlterTextDictionary{reader.qualified_name(take(node.dictname)), reader.options(take(node.options))},
          "ALTER TEXT SEARCH DICTIONARY"};
}

AlterTextMapping::Action mapping_action(pg::AlterTSConfigType kind) {
  switch (kind) {
    case pg::ALTER_TSCONFIG_ADD_MAPPING: return AlterTextMapping::add;
    case pg::ALTER_TSCONFIG_ALTER_MAPPING_FOR_TOKEN: return AlterTextMapping::set;
    case pg::ALTER_TSCONFIG_DROP_MAPPING: return AlterTextMapping::drop;
    default: return AlterTextMapping::replace;
  }
}

DdlStatement read_alter_text_mapping(pg::AlterTSConfigurationStmt& node, Reader& reader) {
  ignore(node.override, node.replace);  // they follow from its kind
  return {AlterTextMapping{reader.qualified_name(take(node.cfgname)), mapping_action(take(node.kind)),
                           reader.names(take(node.tokentype)),
                           reader.list(take(node.dicts), [&](Node name) { return reader.qualified_name(name); }),
                           take(node.missing_ok)},
          "ALTER TEXT SEARCH CONFIGURATION"};
}

constexpr StatementReader text_search_statements[] = {reads<read_alter_text_dictionary>(),
                                                      reads<read_alter_text_mapping>()};

}  // namespace

List<StatementReader> text_search_readers() { return text_search_statements; }

}  // namespace pgwisp::syntax::ddl
