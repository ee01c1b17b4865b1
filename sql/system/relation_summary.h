#pragma once

#include <cstdint>

namespace pgwisp {

namespace catalog {
class Catalog;
struct Relation;
}  // namespace catalog
namespace storage {
class Database;
}
class StatementContext;

inline constexpr std::int64_t page_size = 8192;

/// An estimate, from the number of rows and their fixed part. Reading it takes no lock.
struct RelationSize {
  std::int64_t rows = 0;
  std::int64_t pages = 0;
};

RelationSize relation_size(StatementContext& context, const catalog::Relation& relation);
/// For a relation of any database.
RelationSize relation_size(const catalog::Catalog& objects, const storage::Database& stores,
                           const catalog::Relation& relation);

/// As `pg_class.relfilenode`: 0 if PostgreSQL has no file for it, and for a system table.
std::uint32_t file_number(const catalog::Relation& relation);

/// Whether PostgreSQL would say that it has triggers, as it also does for foreign keys and deferrable keys.
bool has_triggers(const catalog::Transaction& catalog, const catalog::Relation& relation);

}  // namespace pgwisp
