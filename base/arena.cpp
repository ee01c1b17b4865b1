#include "base/arena.h"

#include <sanitizer/asan_interface.h>

#include <algorithm>

#include "base/memory_budget.h"

namespace pgwisp {
namespace {

constexpr std::size_t first_block_size = 1 << 10;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t largest_kept_size = 0;
#else
constexpr std::size_t largest_kept_size = 32 << 10;
#endif
constexpr std::size_t largest_block_size = 1 << 20;

}  // namespace

struct Arena::Block {
  Block* older;
  std::size_t size;

  char* begin() { return reinterpret_cast<char*>(this + 1); }
  char* end() { return reinterpret_cast<char*>(this) + size; }
};

void Arena::unpoison(char* memory, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(memory, size); }

void Arena::grow(std::size_t size) {
  check_value_size(size / 2);  // room for a largest value and its framing
  const std::size_t usual = newest_ == nullptr ? first_block_size : std::min(newest_->size * 2, largest_block_size);
  const std::size_t block_size = std::max(usual, sizeof(Block) + ((size + 15) & ~std::size_t{15}));
  newest_ = new (allocate_charged(block_size)) Block{newest_, block_size};
  cursor_ = newest_->begin();
  end_ = newest_->end();
  ASAN_POISON_MEMORY_REGION(cursor_, end_ - cursor_);
}

void Arena::release(bool keep_one) noexcept {
  while (cleanups_ != nullptr) {
    const Cleanup* cleanup = std::exchange(cleanups_, cleanups_->next);
    cleanup->destroy(cleanup->object);
  }
  Block* kept = nullptr;
  while (newest_ != nullptr) {
    Block* block = std::exchange(newest_, newest_->older);
    if (keep_one && kept == nullptr && block->size <= largest_kept_size) {
      kept = block;
      kept->older = nullptr;
    } else {
      free_charged(block, block->size);
    }
  }
  newest_ = kept;
  start_ = cursor_ = kept == nullptr ? nullptr : kept->begin();
  end_ = kept == nullptr ? nullptr : kept->end();
}

}  // namespace pgwisp
