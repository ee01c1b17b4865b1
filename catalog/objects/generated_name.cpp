#include "catalog/objects/generated_name.h"

#include "catalog/objects/object.h"

namespace pgwisp::catalog {

std::string_view clip_name(std::string_view name, std::size_t size) {
  if (name.size() <= size) return name;
  while (size > 0 && (static_cast<unsigned char>(name[size]) & 0xC0) == 0x80) --size;
  return name.substr(0, size);
}

std::string join_name(std::string_view first, std::string_view second, std::string_view label) {
  const std::size_t room = max_name_length - label.size() - (second.empty() ? 1 : 2);
  std::size_t first_size = first.size();
  std::size_t second_size = second.size();
  while (first_size + second_size > room) --(first_size > second_size ? first_size : second_size);
  std::string name(clip_name(first, first_size));
  if (!second.empty()) name.append("_").append(clip_name(second, second_size));
  return name.append("_").append(label);
}

}  // namespace pgwisp::catalog
