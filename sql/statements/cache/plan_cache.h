#pragma once

#include <list>
#include <unordered_map>

#include "sql/bind/binder.h"
#include "sql/statements/cache/literal_scanner.h"
#include "sql/statements/compiled_statement.h"

namespace pgwisp {

/// The statements that one thread has compiled lately, by the shape of their text. Its sessions share it with
/// no lock. When it is full, the entry that has gone unused the longest goes.
class PlanCache {
 public:
  static constexpr std::size_t max_entries = 1024;
  /// A plan's size goes with its text's, so this bounds memory.
  static constexpr std::size_t max_total_text_size = 256 << 10;
  /// Entries that differ only in fixed literals, parameter types or environment.
  static constexpr std::size_t max_variants = 16;

  /// All that tells two compilations apart.
  struct Key {
    const ScannedText& text;
    const ParameterTypes& parameters;
    Oid database;
    /// Null in a failed transaction, where no query can match.
    const BindingEnvironment* environment;
  };

  static PlanCache& of_this_thread();

  /// Null for a miss; valid until the cache next changes.
  const std::shared_ptr<const CompiledStatement>* find(const Key& key);
  /// Replaces what `find` would give. `fixed_literals` are those that a later text must repeat.
  void insert(const Key& key, const std::vector<int>& fixed_literals,
              std::shared_ptr<const CompiledStatement> statement);
  /// For a statement that has gone stale in a way that its key does not show.
  void forget(const CompiledStatement& statement);
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::uint64_t hash;
    std::string shape;
    std::vector<std::pair<int, std::string>> fixed_literals;
    ParameterTypes parameters;
    std::shared_ptr<const CompiledStatement> statement;
    std::size_t text_size;
    std::uint64_t last_use;

    bool matches(const Key& key) const;
  };
  using Entries = std::list<Entry>;

  void make_room_for_variant(const Key& key, std::uint64_t hash);
  void erase(Entries::iterator entry);

  /// The most recently used comes first.
  Entries entries_;
  std::unordered_multimap<std::uint64_t, Entries::iterator> by_hash_;
  std::size_t total_text_size_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace pgwisp
