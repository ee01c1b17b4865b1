#include "catalog/large_objects.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "storage/database.h"
#include "storage/indexes/ordered_index.h"
#include "storage/indexes/range_scan.h"
#include "storage/store_directory.h"
#include "storage/transaction.h"

namespace pgwisp::catalog {
namespace {

using Page = LargeObjects::Page;

/// A table whose first column is an integer key, and the index on that. They are the first stores of every database.
struct KeyedStore {
  storage::StoreId table;
  storage::StoreId index;
  std::string_view index_name;
};
/// The key is the OID. Then come the owner, the items of the ACL or NULL, and the comment.
constexpr KeyedStore object_store{1, 2, "pg_largeobject_metadata_oid_index"};
/// The key is a `page_key`, and the bytes follow.
constexpr KeyedStore page_store{3, 4, "pg_largeobject_loid_pn_index"};

constexpr int page_number_bits = 31;
constexpr std::int64_t last_page = (std::int64_t{1} << page_number_bits) - 1;

constexpr TypeOps large_object_key_ops{
    .compare =
        [](Datum left, Datum right, const Collation*) {
          return static_cast<int>(left.integer() > right.integer()) -
                 static_cast<int>(left.integer() < right.integer());
        },
    .order_prefix = [](Datum key, const Collation*) { return static_cast<std::uint64_t>(key.integer()); },
    .prefix_decides = true};

std::int64_t page_key(Oid object, std::int64_t number) { return std::int64_t{object} << page_number_bits | number; }

Page page_of(const storage::Row& row) {
  const std::int64_t key = row.values[0].integer();
  return {static_cast<Oid>(key >> page_number_bits), key & last_page, row.values[1].bytes(), row.id};
}

LargeObject large_object_of(const storage::Row& row) {
  LargeObject object;
  object.row = row.id;
  object.oid = static_cast<Oid>(row.values[0].integer());
  object.name = std::to_string(object.oid);
  object.owner = static_cast<Oid>(row.values[1].integer());
  if (!row.values[2].is_null()) {
    const std::string_view items = row.values[2].bytes();
    object.acl.emplace(items.size() / sizeof(AclItem));
    std::ranges::copy(items, reinterpret_cast<char*>(object.acl->data()));
  }
  object.comment = row.values[3].bytes();
  return object;
}

/// Visits the rows whose keys are in a range, for as long as `visit` returns true.
template <class Visit>
void scan_keys(const storage::Snapshot& snapshot, const KeyedStore& store, std::int64_t first, std::int64_t last,
               const Visit& visit, storage::Direction direction = storage::Direction::forward) {
  const Datum low = Datum::of_integer(first);
  const Datum high = Datum::of_integer(last);
  storage::RangeScan scan(snapshot.transaction().index(store.index).ordered(), snapshot);
  scan.seek({{&low, 1}}, {{&high, 1}}, direction);
  storage::RowBuffer<16> rows;
  while (const std::size_t count = scan.next(rows.batch())) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!visit(rows[index])) return;
    }
  }
}

storage::Row find_key(const storage::Snapshot& snapshot, const KeyedStore& store, std::int64_t first,
                      std::int64_t last) {
  storage::Row found;
  const auto keep = [&](const storage::Row& row) {
    found = row;
    return false;
  };
  scan_keys(snapshot, store, first, last, keep, storage::Direction::backward);
  return found;
}

storage::Row require_done(const storage::WriteResult& result) {
  if (result.outcome == storage::Outcome::done) return result.row;
  throw SqlError(SqlState::internal_error, "tuple concurrently {}",
                 result.outcome == storage::Outcome::deleted ? "deleted" : "updated");
}

void put_keyed(const storage::Snapshot& snapshot, const KeyedStore& store, storage::RowId old,
               std::span<const Datum> values) {
  storage::Table& table = snapshot.transaction().table(store.table);
  const storage::Row row = old == storage::no_row ? table.insert(snapshot, values)
                                                  : require_done(table.update(snapshot, old, values, false));
  storage::OrderedIndex& index = snapshot.transaction().index(store.index).ordered();
  if (index.insert_checked(snapshot, values.first(1), row.id, storage::UniqueCheck::immediate) != storage::no_row)
    throw SqlError(SqlState::unique_violation, "duplicate key value violates unique constraint \"{}\"",
                   store.index_name);
}

void put_page(const storage::Snapshot& snapshot, const Page& page) {
  put_keyed(snapshot, page_store, page.row,
            std::array{Datum::of_integer(page_key(page.object, page.number)), Datum::of_bytes(page.bytes)});
}

}  // namespace

void LargeObjects::add_stores(storage::Database& database) {
  for (const KeyedStore& store : {object_store, page_store}) {
    storage::IndexDefinition definition;
    definition.columns.push_back({.ops = &large_object_key_ops, .position = 0});
    database.stores().add_table();
    [[maybe_unused]] const storage::StoreId index = database.stores().add_index(store.table, std::move(definition));
    PGWISP_ASSERT(index == store.index, "these are the database's first stores");
  }
}

bool LargeObjects::may_be_in(const storage::Database& database) {
  return database.table(object_store.table).narrowest_row() != SIZE_MAX;
}

std::optional<LargeObject> LargeObjects::find(Oid oid) const {
  const storage::Row row = find_key(snapshot_, object_store, oid, oid);
  return row ? std::optional(large_object_of(row)) : std::nullopt;
}

LargeObject LargeObjects::get(Oid oid) const {
  if (std::optional<LargeObject> object = find(oid)) return std::move(*object);
  throw SqlError(SqlState::undefined_object, "large object {} does not exist", oid);
}

std::vector<LargeObject> LargeObjects::all() const {
  std::vector<LargeObject> objects;
  scan_keys(snapshot_, object_store, 0, std::numeric_limits<Oid>::max(), [&](const storage::Row& row) {
    objects.push_back(large_object_of(row));
    return true;
  });
  return objects;
}

void LargeObjects::put(const LargeObject& object) {
  std::string items;
  for (const AclItem& item : object.acl.value_or(Acl()))
    items.append(reinterpret_cast<const char*>(&item), sizeof item);
  put_keyed(snapshot_, object_store, object.row,
            std::array{Datum::of_integer(object.oid), Datum::of_integer(object.owner),
                       object.acl ? Datum::of_bytes(items) : Datum::null(), Datum::of_bytes(object.comment)});
}

void LargeObjects::erase(const LargeObject& object) {
  require_done(snapshot_.transaction().table(object_store.table).remove(snapshot_, object.row));
  erase_pages(object.oid, 0);
}

void LargeObjects::erase_pages(Oid oid, std::int64_t first) {
  if (first > last_page) return;
  storage::Table& table = snapshot_.transaction().table(page_store.table);
  scan_keys(snapshot_, page_store, page_key(oid, first), page_key(oid, last_page),
            [&](const storage::Row& row) { return static_cast<bool>(require_done(table.remove(snapshot_, row.id))); });
}

std::optional<Page> LargeObjects::find_page(Oid oid, std::int64_t number) const {
  const storage::Row row = find_key(snapshot_, page_store, page_key(oid, number), page_key(oid, number));
  return row ? std::optional(page_of(row)) : std::nullopt;
}

std::int64_t LargeObjects::size(Oid oid) const {
  const storage::Row row = find_key(snapshot_, page_store, page_key(oid, 0), page_key(oid, last_page));
  return row ? page_of(row).number * page_size + std::ssize(page_of(row).bytes) : 0;
}

void LargeObjects::read(Oid oid, std::int64_t offset, std::span<char> bytes) const {
  if (bytes.empty()) return;
  std::ranges::fill(bytes, '\0');
  const std::int64_t end = offset + std::ssize(bytes);
  const auto copy = [&](const storage::Row& row) {
    const Page page = page_of(row);
    const std::int64_t start = page.number * page_size;
    const std::int64_t from = std::max(start, offset);
    const std::int64_t to = std::min(start + std::ssize(page.bytes), end);
    if (from < to) std::memcpy(bytes.data() + (from - offset), page.bytes.data() + (from - start), to - from);
    return true;
  };
  scan_keys(snapshot_, page_store, page_key(oid, offset / page_size), page_key(oid, (end - 1) / page_size), copy);
}

void LargeObjects::write(Oid oid, std::int64_t offset, std::string_view bytes) {
  std::string changed;
  while (!bytes.empty()) {
    check_interrupts(page_size / 16);
    const auto start = static_cast<std::size_t>(offset % page_size);
    const std::string_view part = bytes.substr(0, page_size - start);
    Page page = find_page(oid, offset / page_size).value_or(Page{oid, offset / page_size});
    changed = page.bytes;
    changed.resize(std::max(changed.size(), start + part.size()));
    page.bytes = changed.replace(start, part.size(), part);
    put_page(snapshot_, page);
    offset += std::ssize(part);
    bytes.remove_prefix(part.size());
  }
}

void LargeObjects::resize(Oid oid, std::int64_t size) {
  Page page = find_page(oid, size / page_size).value_or(Page{oid, size / page_size});
  std::string changed(page.bytes);
  changed.resize(size % page_size);
  page.bytes = changed;
  put_page(snapshot_, page);
  erase_pages(oid, page.number + 1);
}

void LargeObjects::for_each_page(Oid first, Oid last, const std::function<void(const Page&)>& visit) const {
  scan_keys(snapshot_, page_store, page_key(first, 0), page_key(last, last_page), [&](const storage::Row& row) {
    visit(page_of(row));
    return true;
  });
}

}  // namespace pgwisp::catalog
