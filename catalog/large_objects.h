#pragma once

#include <functional>

#include "catalog/objects/object.h"
#include "storage/row.h"

namespace pgwisp::storage {
class Database;
class Snapshot;
}  // namespace pgwisp::storage

namespace pgwisp::catalog {

/// No catalog has it: this is a copy of a row. Its name is its OID in decimal.
struct LargeObject : ObjectOf<ObjectKind::large_object> {
  storage::RowId row = storage::no_row;
};

/// A database's large objects, as one snapshot sees and changes them. They are rows of two tables that no statement can
/// name, so users may choose their OIDs, and making one spoils no plan. It checks no privileges.
class LargeObjects {
 public:
  static constexpr std::int64_t page_size = 2048;
  static constexpr std::int64_t max_size = page_size * 0x7fffffff;

  struct Page {
    Oid object = oid::none;
    std::int64_t number = 0;
    /// What it lacks of a whole page reads as zeros, as does a page that is missing.
    std::string_view bytes;
    storage::RowId row = storage::no_row;
  };

  /// For a database that has no stores yet.
  static void add_stores(storage::Database& database);
  /// False only if there are none.
  static bool may_be_in(const storage::Database& database);

  explicit LargeObjects(const storage::Snapshot& snapshot) : snapshot_(snapshot) {}

  std::optional<LargeObject> find(Oid oid) const;
  /// Raises 42704.
  LargeObject get(Oid oid) const;
  /// In the order of their OIDs.
  std::vector<LargeObject> all() const;
  /// Adds one that has no row, or raises 23505; replaces one that has.
  void put(const LargeObject& object);
  void erase(const LargeObject& object);

  std::int64_t size(Oid oid) const;
  /// The range must lie within the object.
  void read(Oid oid, std::int64_t offset, std::span<char> bytes) const;
  void write(Oid oid, std::int64_t offset, std::string_view bytes);
  void resize(Oid oid, std::int64_t size);
  /// In order, those of the objects from the first to the last.
  void for_each_page(Oid first, Oid last, const std::function<void(const Page&)>& visit) const;

 private:
  std::optional<Page> find_page(Oid oid, std::int64_t number) const;
  void erase_pages(Oid oid, std::int64_t first);

  const storage::Snapshot& snapshot_;
};

}  // namespace pgwisp::catalog
