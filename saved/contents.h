#pragma once

#include "saved/file/frames.h"
#include "saved/links.h"

namespace pgwisp {
class RunContext;
namespace storage {
class Database;
class Index;
class Transaction;
}  // namespace storage
}  // namespace pgwisp

/// The steps that fill a database's stores, in their order.
namespace pgwisp::saved {

/// Those of the tables, still empty, and of the sequences.
void add_stores(const DatabaseImage& image, const Drafts& drafts, storage::Database& stores);

/// An empty B-tree on plain columns, which is filled along with its table.
struct PlainIndex {
  storage::Index* store;
  const Blob* order;
};
using PlainIndexes = boost::unordered_flat_map<Oid, std::vector<PlainIndex>>;
/// Those of the image's tables, by table.
PlainIndexes add_plain_indexes(const DatabaseImage& image, const Drafts& drafts, RunContext& session);
/// That of `IndexImage::order`.
std::vector<std::uint32_t> read_order(const Blob& order);

/// It uses every core if the rows are many.
void load_rows(std::span<const TableImage> tables, const PlainIndexes& indexes, const Drafts& drafts, Frames& frames,
               ValueForms& values, storage::Transaction& transaction);
void load_large_objects(std::span<const LargeObjectImage> images, storage::Transaction& transaction);
/// All the other indexes. One that cannot be built, as when its expressions fail, is left invalid, with a warning.
/// Returns whether any had expressions.
bool build_indexes(std::span<const IndexImage> images, const Drafts& drafts, RunContext& session,
                   std::vector<std::string>& warnings);

}  // namespace pgwisp::saved
