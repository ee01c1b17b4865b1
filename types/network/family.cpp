#include <array>

#include "types/builtin.h"

namespace pgwisp {

extern const Module network_module, mac_address_module;

Family network_family() {
  static constexpr std::array modules{&network_module, &mac_address_module};
  return modules;
}

}  // namespace pgwisp
