#include "types/network/index_search.h"

#include "types/network/network.h"

namespace pgwisp {
namespace {

/// Of the operators that hold only for networks with an address in common, and of the others.
enum NetworkStrategy : int { meets = 1, is_ordered };

void network_box(Datum value, KeyType, BoxExtent* box) {
  const Network network = Network::from(value);
  // The addresses of IPv4 lie below those of IPv6.
  const double offset = network.width == 32 ? -0x1p33 : 0;
  *box = {static_cast<double>(network.prefix()) + offset,
          static_cast<double>(network.address | network.host_mask()) + offset};
}

void network_reach(int strategy, Datum operand, KeyType type, BoxReach* reach) {
  if (strategy != meets) return;
  BoxExtent box;
  network_box(operand, type, &box);
  *reach = {box.high, box.low};
}

constexpr SearchOperator operators[] = {{"&&", meets},
                                        {"=", meets},
                                        {"<<", meets},
                                        {"<<=", meets},
                                        {">>", meets},
                                        {">>=", meets},
                                        {"<>", is_ordered, SearchOperator::all},
                                        {"<", is_ordered, SearchOperator::all},
                                        {"<=", is_ordered, SearchOperator::all},
                                        {">", is_ordered, SearchOperator::all},
                                        {">=", is_ordered, SearchOperator::all}};
constexpr BoxSupport support{1, network_box, network_reach};

}  // namespace

constinit const SearchSupport network_index_search{.operators = operators, .boxes = &support};

}  // namespace pgwisp
