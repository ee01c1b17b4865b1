#pragma once

#include "catalog/objects/object.h"
#include "saved/forms/describe.h"
#include "types/controlled_sources.h"

/// What the frames of a file hold, besides the vocabulary and the rows.
namespace pgwisp::saved {

/// A catalog, as it differs from another.
struct CatalogImage {
  std::vector<Oid> removed;
  /// In the order of their OIDs.
  std::vector<catalog::ObjectPtr> objects;
};

struct TableImage {
  struct Block {
    std::uint64_t frame = 0;
    std::uint64_t rows = 0;
  };
  Oid relation = oid::none;
  std::vector<Block> blocks;
};

struct IndexImage {
  Oid relation = oid::none;
  /// In the order of the keys, the place of each row among those that the index covers; empty if they are in order, or
  /// it has none. It spares a sort, and a wrong one does no harm.
  Blob order;
};

struct SequenceImage {
  Oid relation = oid::none;
  std::int64_t last_value = 0;
  bool is_called = false;
};

struct LargeObjectImage {
  /// An empty one makes the object so long.
  struct Piece {
    std::int64_t offset = 0;
    Blob content;
  };
  /// Users choose these OIDs, which never change.
  std::int64_t number = 0;
  Oid owner = oid::none;
  std::optional<catalog::Acl> acl;
  std::string comment;
  std::vector<Piece> pieces;
};

struct DatabaseImage {
  Oid database = oid::none;
  /// An earlier database of the file, with which it shares all that is not here; or none, for a new database.
  Oid base = oid::none;
  CatalogImage catalog;
  /// For each of those objects that has a store.
  std::vector<TableImage> tables;
  std::vector<IndexImage> indexes;
  std::vector<SequenceImage> sequences;
  std::vector<LargeObjectImage> large_objects;
  ControlledSources::State sources;
};

/// The last frame.
struct Summary {
  /// For people.
  std::string release;
  /// What `--user` and `--database` were.
  std::string user;
  std::string database;
  std::int64_t next_oid = 0;
  std::int64_t next_transaction = 0;
  std::vector<BuiltIn> built_ins;
  /// That of a `CatalogImage`, and those of the `DatabaseImage`s.
  std::uint64_t cluster_frame = 0;
  std::vector<std::uint64_t> database_frames;
};

const Form& form_for(Tag<CatalogImage>);
const Form& form_for(Tag<DatabaseImage>);
const Form& form_for(Tag<Summary>);

/// Of those three, and all that they hold.
const Vocabulary& own_vocabulary();

}  // namespace pgwisp::saved
