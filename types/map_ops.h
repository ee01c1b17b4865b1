#pragma once

#include "types/type.h"

namespace pgwisp {

/// What the engine may do with a type that maps texts to texts: subscript it, and write it as a JSON object.
struct MapOps {
  /// NULL if the key is absent.
  Datum (*fetch)(Datum map, std::string_view key);
  /// The map and the value may be NULL.
  Datum (*assign)(Arena& arena, Datum map, std::string_view key, Datum value);
  void (*write_json)(Buffer& out, Datum map);
};

}  // namespace pgwisp
