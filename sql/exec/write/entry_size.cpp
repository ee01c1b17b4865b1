#include "sql/exec/write/entry_size.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/footprint/compressed_size.h"
#include "sql/exec/footprint/disk_image.h"
#include "sql/exec/footprint/type_traits.h"
#include "sql/exec/write/violations.h"

namespace pgwisp {
namespace {

constexpr std::size_t largest_btree_entry = 2704;
constexpr std::size_t largest_index_entry = 8191;

/// One column of an entry, which is not NULL.
struct EntryPart {
  /// Without the header that has its length.
  std::string image;
  StorageTraits traits;

  /// Where it ends, if the part before it ends at `offset`.
  std::size_t end(std::size_t offset, bool compresses) const {
    constexpr std::size_t longest_with_short_header = 126;
    constexpr std::size_t longest_left_alone = 506;
    if (traits.length != -1) return aligned_offset(offset, traits.alignment) + image.size();
    if (image.size() <= longest_with_short_header && traits.storage != 'p') return offset + 1 + image.size();
    const bool may_shrink = image.size() > longest_left_alone && (traits.storage == 'x' || traits.storage == 'm');
    const std::optional<std::size_t> shrunk = compresses && may_shrink ? compressed_size(image) : std::nullopt;
    return aligned_offset(offset, traits.alignment) + (shrunk ? 8 + *shrunk : 4 + image.size());
  }
};

}  // namespace

void require_entry_fit(StatementContext& context, const catalog::Relation& index, std::span<const Datum> key,
                       std::span<const Datum> row) {
  const catalog::IndexDefinition& definition = index.index;
  const catalog::Relation& table = context.catalog().relation(definition.table);
  std::vector<EntryPart> parts;
  for (std::size_t place = 0; place < index.columns.size(); ++place) {
    const bool is_key = place < key.size();
    const int column = is_key ? definition.keys[place].column : definition.included_columns[place - key.size()];
    const Datum value = is_key ? key[place] : row[column - 1];
    if (value.is_null()) continue;
    const Oid type = index.columns[place].type.oid;
    StorageTraits traits = storage_traits(context.catalog(), type);
    if (column > 0 && table.column(column).storage != 0) traits.storage = table.column(column).storage;
    // A B-tree keeps a name without its padding.
    const bool is_name = is_key && context.base_type(type).oid == oid::name;
    parts.push_back({is_name ? std::string(value.bytes()) + '\0' : disk_image(context, type, value), traits});
  }
  const auto entry_size = [&](bool compresses) {
    // The header doubles to have room for a map of the NULLs.
    std::size_t size = parts.size() < index.columns.size() ? 16 : 8;
    for (const EntryPart& part : parts) size = part.end(size, compresses);
    return aligned_offset(size, 'd');
  };
  if (entry_size(false) <= largest_btree_entry) return;
  const std::size_t size = entry_size(true);
  if (size <= largest_btree_entry) return;
  if (size > largest_index_entry) {
    throw SqlError(SqlState::program_limit_exceeded, "index row requires {} bytes, maximum size is {}", size,
                   largest_index_entry);
  }
  const SqlError error(SqlState::program_limit_exceeded,
                       R"(index row size {} exceeds btree version 4 maximum {} for index "{}")", size,
                       largest_btree_entry, index.name);
  throw about_table(error, context, table)
      .on_constraint(index.name)
      .hint("Index a hash of the value instead, such as its md5.");
}

}  // namespace pgwisp
