#include "types/text/regex/borrowed_regex.h"

#include <array>
#include <atomic>

#include "types/hash.h"

namespace pgwisp::regex {
namespace {

constexpr std::size_t pool_size = 64;
constexpr std::size_t max_pooled_footprint = 256 << 10;

}  // namespace

/// A pattern has one slot, which owns the entry that was last given back to it.
struct BorrowedRegex::Pool {
  static std::unique_ptr<Entry> exchange(std::string_view pattern, std::unique_ptr<Entry> entry) {
    static constinit std::array<std::atomic<Entry*>, pool_size> slots{};
    std::atomic<Entry*>& slot = slots[hash_bytes(pattern) % pool_size];
    return std::unique_ptr<Entry>(slot.exchange(entry.release()));
  }
};

Regex& BorrowedRegex::get(std::string_view pattern, Options options) {
  const auto fits = [&] { return entry_ != nullptr && entry_->pattern == pattern && entry_->options == options; };
  if (fits()) return entry_->regex;
  give_back();
  entry_ = Pool::exchange(pattern, nullptr);
  if (!fits()) entry_ = std::make_unique<Entry>(pattern, options);
  return entry_->regex;
}

void BorrowedRegex::give_back() {
  if (entry_ != nullptr && entry_->pattern.size() + entry_->regex.footprint() <= max_pooled_footprint) {
    const std::string_view pattern = entry_->pattern;
    Pool::exchange(pattern, std::move(entry_));
  }
  entry_.reset();
}

}  // namespace pgwisp::regex
