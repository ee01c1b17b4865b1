#include <algorithm>

#include "catalog/function_keys.h"
#include "catalog/objects/operator_class.h"
#include "catalog/operator_classes.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "saved/contents.h"
#include "saved/row_expression.h"
#include "sql/exec/write/table_rebuild.h"
#include "sql/statements/run_context.h"
#include "sql/statements/setting_changes.h"
#include "sql/statements/transaction_control.h"
#include "types/index_method.h"
#include "types/index_support.h"
#include "types/text/quoting.h"

/// No index is saved, since its order and its tokens depend on libraries and on the build.
namespace pgwisp::saved {
namespace {

using catalog::IndexKey;
using catalog::Relation;

bool has_expressions(const Relation& index) {
  return index.index.predicate != nullptr ||
         std::ranges::any_of(index.index.keys, [](const IndexKey& key) { return key.column <= 0; });
}

/// Whether a store could be given the key's values.
bool can_store(const IndexKey& key, const Relation& table, bool excludes, IndexStructure structure,
               const catalog::Transaction& catalog) {
  const Oid type = key.expr->type.oid;
  if (key.column > table.column_count() ||
      (key.column > 0 && !can_stand_for(catalog, table.column(key.column).type.oid, type)))
    return false;
  if (key.searched_class == oid::none) {
    return structure != IndexStructure::ordered || catalog.base_type(type).ops->compare != nullptr ||
           is_function_key(catalog, key);
  }
  const auto& searched = catalog.get<catalog::OperatorClass>(key.searched_class);
  return searched.search != nullptr && can_stand_for(catalog, type, searched.type) &&
         (!excludes || search_operator(catalog, searched, key.exclusion_operator) != nullptr) &&
         (key.class_options.empty() || !searched.search->options.empty());
}

const Relation& checked_table_of(const Relation& index, const catalog::Transaction& catalog) {
  const Relation& table = catalog.relation(index.index.table);
  const IndexStructure structure = index_method(index.index.method).structure;
  const auto is_stored = [&](const IndexKey& key) {
    return can_store(key, table, index.index.is_exclusion() || index.index.unique, structure, catalog);
  };
  const auto is_column = [&](int number) { return number > 0 && number <= table.column_count(); };
  expect(index.is_index() && index.store == storage::no_store && !index.index.keys.empty() &&
             index.columns.size() == index.index.keys.size() + index.index.included_columns.size() &&
             std::ranges::all_of(index.index.keys, is_stored) &&
             std::ranges::all_of(index.index.included_columns, is_column),
         "an index does not suit its table");
  return table;
}

/// The path of whoever made an index is unknown, so its routines get the database's, its table's schema, and the rest.
class WidePath {
 public:
  explicit WidePath(RunContext& session) : session_(session), usual_(session.setting("search_path")) {
    for (const catalog::Schema* schema : session.catalog().objects().all<catalog::Schema>()) {
      if (!schema->is_system() && !schema->is_temporary) rest_.append(", ").append(quote_identifier(schema->name));
    }
  }

  void set_for(const Relation& table) {
    const std::string own = quote_identifier(session_.catalog().schema_name(table.schema));
    change_setting(definition_of(Setting::search_path),
                   (usual_.empty() ? "" : usual_ + ", ") + own + rest_ + ", public", SettingScope::local,
                   SettingSource::session, session_);
  }

 private:
  RunContext& session_;
  std::string usual_;
  std::string rest_;
};

/// Returns the error, if any. Expressions run as the table's owner, as they do for REINDEX.
std::optional<std::string> try_to_build(Relation& index, const Relation& table, const IndexImage& image,
                                        RunContext& session) {
  const std::vector<std::uint32_t> order = read_order(image.order);
  session.control().begin_subtransaction();
  try {
    for (const IndexKey& key : index.index.keys) check_row_expression(*key.expr, table, session.catalog());
    if (index.index.predicate) check_row_expression(*index.index.predicate, table, session.catalog());
    const RestrictedOperation owner(table.owner, session);
    index.store = build_index(session, table, index, Uniqueness::assumed, order);
  } catch (const SqlError& error) {
    if (error.state() == SqlState::out_of_memory) throw;
    session.control().roll_back_subtransaction();
    return error.what();
  }
  session.control().commit_subtransaction();
  return std::nullopt;
}

}  // namespace

std::vector<std::uint32_t> read_order(const Blob& order) {
  std::vector<std::uint32_t> places;
  places.reserve(order.bytes.size() / 2);
  for (Input in(order.bytes); in.remaining() > 0;) places.push_back(static_cast<std::uint32_t>(in.number()));
  std::vector<bool> is_seen(places.size());
  for (const std::uint32_t place : places) {
    expect(place < places.size() && !is_seen[place], "the order of an index is no order");
    is_seen[place] = true;
  }
  return places;
}

PlainIndexes add_plain_indexes(const DatabaseImage& image, const Drafts& drafts, RunContext& session) {
  PlainIndexes indexes;
  for (const IndexImage& saved : image.indexes) {
    Relation& index = drafts.relation(saved.relation);
    const auto is_searched = [](const IndexKey& key) { return key.searched_class != oid::none; };
    if (has_expressions(index) || index_method(index.index.method).structure != IndexStructure::ordered ||
        std::ranges::any_of(index.index.keys, is_searched) || drafts.find<Relation>(index.index.table) == nullptr)
      continue;
    index.store = create_index_store(session, checked_table_of(index, session.catalog()), index);
    indexes[index.index.table].push_back({&session.catalog().index_store(index.store), &saved.order});
  }
  return indexes;
}

bool build_indexes(std::span<const IndexImage> images, const Drafts& drafts, RunContext& session,
                   std::vector<std::string>& warnings) {
  std::optional<WidePath> path;
  // The plain ones come first, for the queries that the others' routines may make.
  for (const bool is_computed : {false, true}) {
    for (const IndexImage& image : images) {
      Relation& index = drafts.relation(image.relation);
      if (index.store != storage::no_store || has_expressions(index) != is_computed) continue;
      const Relation& table = checked_table_of(index, session.catalog());
      if (is_computed) (path ? *path : path.emplace(session)).set_for(table);
      const std::optional<std::string> error = try_to_build(index, table, image, session);
      if (!error) continue;
      index.index.valid = false;
      warnings.push_back(fmt::format(R"(index "{}" of database "{}" is invalid until a REINDEX: {})", index.name,
                                     session.catalog().database().name, *error));
    }
  }
  return path.has_value();
}

}  // namespace pgwisp::saved
