#include <array>

#include "types/families.h"

namespace pgwisp {

extern const Module uuid_module, network_module, mac_address_module, pgcrypto_module;

Family identifier_family() {
  static constexpr std::array modules{&uuid_module, &network_module, &mac_address_module, &pgcrypto_module};
  return modules;
}

}  // namespace pgwisp
