#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {

const PartitionBy* read_partition_by(pg::PartitionSpec& node, Reader& reader) {
  const auto read_key = [&](pg::PartitionElem& key) {
    return PartitionBy::Key{reader.text(take(key.name)), reader.expression(take(key.expr)),
                            reader.qualified_name(take(key.collation)), reader.qualified_name(take(key.opclass)),
                            key.location};
  };
  return reader.arena().make<PartitionBy>(
      PartitionBy{static_cast<char>(take(node.strategy)), reader.list(take(node.partParams), read_key)});
}

const PartitionBound* read_partition_bound(pg::PartitionBoundSpec& node, Reader& reader) {
  ignore(node.is_default);  // then there is no strategy
  return reader.arena().make<PartitionBound>(PartitionBound{.strategy = take(node.strategy),
                                                            .modulus = take(node.modulus),
                                                            .remainder = take(node.remainder),
                                                            .values = reader.expressions(take(node.listdatums)),
                                                            .lower = reader.expressions(take(node.lowerdatums)),
                                                            .upper = reader.expressions(take(node.upperdatums)),
                                                            .location = node.location});
}

}  // namespace pgwisp::syntax::ddl
