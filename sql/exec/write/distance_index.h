#pragma once

namespace pgwisp {

class StatementContext;
namespace catalog {
struct Relation;
}

/// If the index's class has a `DistanceSupport`, lets that check it before it is built.
void check_distance_index(StatementContext& context, const catalog::Relation& table, const catalog::Relation& index);

}  // namespace pgwisp
