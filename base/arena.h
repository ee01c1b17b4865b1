#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace pgwisp {

/// Bump allocation for one owner; everything in it dies together. An unused arena costs nothing.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    if (newest_ != nullptr) release(false);
  }

  /// Uninitialised memory, aligned to 8 bytes. It may be null when `size` is 0.
  char* allocate(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - cursor_)) [[unlikely]]
      grow(size);
#ifdef __SANITIZE_ADDRESS__
    unpoison(cursor_, size);
#endif
    return std::exchange(cursor_, cursor_ + ((size + 7) & ~std::size_t{7}));
  }

  /// Uninitialised memory, aligned to 16 bytes.
  void* allocate_aligned(std::size_t size) {
    char* memory = allocate(size + 8);
    return memory + (reinterpret_cast<std::size_t>(memory) & 8);
  }

  /// Constructs an object; its destructor runs at the next reset, newest first.
  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    void* memory = alignof(T) > 8 ? allocate_aligned(sizeof(T)) : allocate(sizeof(T));
    if constexpr (std::is_trivially_destructible_v<T>) {
      return new (memory) T(std::forward<Arguments>(arguments)...);
    } else {
      void* record = allocate(sizeof(Cleanup));
      T* object = new (memory) T(std::forward<Arguments>(arguments)...);
      cleanups_ = new (record) Cleanup{cleanups_, [](void* dying) { static_cast<T*>(dying)->~T(); }, object};
      return object;
    }
  }

  /// Default-initialised elements: those of a trivial type hold garbage.
  template <class T>
  std::span<T> make_array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    T* elements = reinterpret_cast<T*>(allocate(count * sizeof(T)));               // NOLINT(bugprone-sizeof-expression)
    for (std::size_t index = 0; index < count; ++index) new (elements + index) T;  // NOLINT(*-pointer-conversion)
    return {elements, count};
  }

  std::string_view copy(std::string_view text) {
    if (text.empty()) return "";
    return {static_cast<char*>(std::memcpy(allocate(text.size()), text.data(), text.size())), text.size()};
  }

  /// Destroys all that was made, and keeps one small block for reuse. Under AddressSanitizer it keeps none, so that
  /// a later read of anything in it is reported.
  void reset() {
    if (cursor_ != start_) release(true);
  }

 private:
  struct Block;
  struct Cleanup {
    Cleanup* next;
    void (*destroy)(void*);
    void* object;
  };

  static void unpoison(char* memory, std::size_t size);
  void grow(std::size_t size);
  void release(bool keep_one) noexcept;

  char* cursor_ = nullptr;
  char* end_ = nullptr;
  /// Where the cursor stands when the arena is empty.
  char* start_ = nullptr;
  Block* newest_ = nullptr;
  Cleanup* cleanups_ = nullptr;
};

}  // namespace pgwisp
