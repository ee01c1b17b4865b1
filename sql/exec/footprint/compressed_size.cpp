#include "sql/exec/footprint/compressed_size.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/byte_order.h"
#include "runtime/interrupts.h"

// The format is a list of items, with one flag bit for each. An item is a literal byte, or a reference to an earlier
// run of bytes, which takes two bytes, or three for a long run.
namespace pgwisp {
namespace {

constexpr std::size_t reference_reach = 4095;
constexpr std::size_t shortest_run = 4;
constexpr std::size_t longest_short_run = 17;
constexpr std::size_t longest_run = 273;

/// Finds earlier places where the bytes at a position occur.
class RunFinder {
 public:
  explicit RunFinder(std::string_view bytes) : bytes_(bytes) {}

  /// The length of the longest run among the nearest candidates; 0 if there is none.
  std::size_t longest_at(std::size_t position) const {
    constexpr int most_candidates = 64;
    if (position + shortest_run > bytes_.size()) return 0;
    const std::string_view wanted = bytes_.substr(position, longest_run);
    std::size_t longest = 0;
    std::uint32_t candidate = latest_[bucket_of(position)];
    for (int tries = 0; tries < most_candidates && longest < wanted.size(); ++tries) {
      if (candidate == nowhere || position - candidate >= reference_reach) break;
      const auto* const end = std::mismatch(wanted.begin(), wanted.end(), bytes_.begin() + candidate).first;
      longest = std::max<std::size_t>(longest, end - wanted.begin());
      candidate = earlier_[candidate % slots];
    }
    return longest >= shortest_run ? longest : 0;
  }

  /// Call it for each position in turn.
  void remember(std::size_t position) {
    if (position + shortest_run > bytes_.size()) return;
    std::uint32_t& latest = latest_[bucket_of(position)];
    earlier_[position % slots] = latest;
    latest = static_cast<std::uint32_t>(position);
  }

 private:
  static constexpr std::uint32_t nowhere = UINT32_MAX;
  static constexpr int slot_bits = 12;
  static constexpr std::size_t slots = std::size_t{1} << slot_bits;

  std::size_t bucket_of(std::size_t position) const {
    return load<std::uint32_t>(bytes_.data() + position) * 0x9E3779B1U >> (32 - slot_bits);
  }

  std::string_view bytes_;
  std::vector<std::uint32_t> latest_ = std::vector(slots, nowhere);
  /// For each position within reach, the one before it in its bucket.
  std::vector<std::uint32_t> earlier_ = std::vector(slots, nowhere);
};

}  // namespace

std::optional<std::size_t> compressed_size(std::string_view bytes) {
  constexpr std::size_t patience = 1024;
  const std::size_t worthwhile = bytes.size() * 3 / 4;
  RunFinder finder(bytes);
  std::size_t size = 0;
  bool has_run = false;
  for (std::size_t position = 0, items = 0; position < bytes.size(); ++items) {
    check_interrupts();
    if (size >= worthwhile || (!has_run && size >= patience)) return std::nullopt;
    const std::size_t run = finder.longest_at(position);
    has_run = has_run || run > 0;
    if (items % 8 == 0) ++size;
    size += run > longest_short_run ? 3 : run > 0 ? 2 : 1;
    for (const std::size_t end = position + std::max<std::size_t>(run, 1); position < end;) finder.remember(position++);
  }
  return size < worthwhile ? std::optional(size) : std::nullopt;
}

}  // namespace pgwisp
