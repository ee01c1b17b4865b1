#include "saved/load.h"

#include <algorithm>

#include "catalog/built_in/bootstrap.h"
#include "catalog/cluster/database.h"
#include "catalog/kinds/kind.h"
#include "catalog/large_objects.h"
#include "saved/contents.h"
#include "saved/links.h"
#include "sql/session/session_state.h"
#include "sql/session/start_up.h"
#include "storage/store_directory.h"
#include "storage/transaction_ids.h"

namespace pgwisp::saved {
namespace {

using catalog::Catalog;
using catalog::DatabaseDefinition;
using catalog::Relation;

constexpr std::int64_t most_oids = (std::int64_t{1} << 31) - (1 << 16);
constexpr std::int64_t most_transactions = std::int64_t{1} << 62;

void replace_catalog(catalog::PublishedCatalog& published, const Catalog& next) {
  published.replace(*published.latest(), std::make_shared<const Catalog>(next));
}

/// The same, but that the superuser can connect to every database.
Catalog with_open_doors(Catalog objects) {
  const auto* superuser = objects.find<catalog::Role>(catalog::bootstrap_superuser);
  expect(superuser != nullptr, "it has no superuser");
  const auto role = std::make_shared<catalog::Role>(*superuser);
  role->superuser = role->can_login = true;
  objects.put(role);
  const std::vector<const DatabaseDefinition*> databases = objects.all<DatabaseDefinition>();
  for (const DatabaseDefinition* database : databases) {
    expect(objects.find<DatabaseDefinition>(oid::none, database->name) == database, "two databases have one name");
    std::size_t steps = 0;
    for (const auto* origin = database; origin != nullptr; origin = objects.find<DatabaseDefinition>(origin->origin))
      expect(++steps <= databases.size(), "a fork is its own origin");
    const auto open = std::make_shared<DatabaseDefinition>(*database);
    open->allow_connections = true;
    objects.put(open);
  }
  return objects;
}

/// The superuser's, with the database's own settings, inside a transaction. Nobody reads what it says.
class LoadingSession final : ClientChannel {
 public:
  LoadingSession(Instance& instance, const std::string& database)
      : state(instance, *this,
              {.user = instance.cluster().objects().latest()->find(catalog::bootstrap_superuser)->name,
               .database = database}) {
    apply_start_up_settings(state);
    state.class_functions().attach();
    ControlledSources::attach(&state.connection().database().sources);
    state.control().start_statement();
  }
  ~LoadingSession() {
    current_task().session_hook = nullptr;
    ControlledSources::attach(nullptr);
  }

  SessionState state;

 private:
  void flush(std::string_view) override { output().clear(); }
  std::optional<std::string_view> read_copy_data() override { return std::nullopt; }
};

}  // namespace

class State::Loading {
 public:
  explicit Loading(std::string_view bytes) : frames_(bytes), dialect_(frames_.take(0).checked(), own_vocabulary()) {
    read(frames_.size() - 1, summary);
    expect(summary.next_oid >= oid::first_user_object && summary.next_oid <= most_oids &&
               summary.next_transaction >= 0 && summary.next_transaction <= most_transactions,
           "a counter is out of range");
  }

  std::vector<std::string> run(Instance& instance) {
    catalog::Cluster& cluster = instance.cluster();
    oids_ = OidMap(summary.built_ins, static_cast<Oid>(summary.next_oid), cluster.system_objects());
    CatalogImage image;
    read(summary.cluster_frame, image);
    check_homes(image, true);
    Catalog objects = *catalog::first_cluster_objects({});
    for (const Oid removed : image.removed) objects.erase(removed);
    for (const catalog::ObjectPtr& object : image.objects) objects.put(object);

    cluster.start_over(oids_.next_oid());
    storage::skip_transaction_ids_before(summary.next_transaction);
    replace_catalog(cluster.objects(), with_open_doors(objects));
    for (const std::uint64_t frame : summary.database_frames) load_database(instance, frame);
    for (const DatabaseDefinition* database : objects.all<DatabaseDefinition>())
      expect(cluster.find_database(database->oid) != nullptr, "a database has no contents");
    frames_.expect_all_taken();
    replace_catalog(cluster.objects(), objects);
    return std::move(warnings_);
  }

  Summary summary;

 private:
  template <class Image>
  std::vector<PendingValue> read(std::uint64_t frame, Image& image) {
    Reader reader(frames_.take(frame).checked(), dialect_, oids_);
    form_of<Image>().read(reader, &image);
    reader.in.expect_end();
    return std::move(reader.pending_values);
  }

  void check_homes(const CatalogImage& image, bool is_of_cluster) const {
    for (const catalog::ObjectPtr& object : image.objects) {
      expect(object->oid != oid::none && object->oid < oids_.next_oid() &&
                 belongs_to_cluster(object->object_kind) == is_of_cluster,
             "an object is out of place");
    }
  }

  /// The base's, less those that the image replaces; or else a new database's.
  static std::unique_ptr<storage::Database> first_stores(const DatabaseImage& image, const catalog::Database* base) {
    if (base == nullptr) {
      auto stores = std::make_unique<storage::Database>(image.database);
      catalog::LargeObjects::add_stores(*stores);
      return stores;
    }
    std::unique_ptr<storage::Database> stores = base->stores->share(image.database);
    const std::shared_ptr<const Catalog> objects = base->objects.latest();
    const auto discard = [&](Oid oid) {
      if (const auto* relation = objects->find<Relation>(oid)) stores->discard(relation->store);
    };
    std::ranges::for_each(image.catalog.removed, discard);
    std::ranges::for_each(image.catalog.objects, discard, &catalog::Object::oid);
    return stores;
  }

  void load_database(Instance& instance, std::uint64_t frame) {
    catalog::Cluster& cluster = instance.cluster();
    DatabaseImage image;
    const std::vector<PendingValue> pending = read(frame, image);
    check_homes(image.catalog, false);
    const auto* definition = cluster.objects().latest()->find<DatabaseDefinition>(image.database);
    const std::shared_ptr<catalog::Database> base = cluster.find_database(image.base);
    expect(definition != nullptr && cluster.find_database(image.database) == nullptr &&
               (base == nullptr) == (image.base == oid::none),
           "the contents of a database are out of place");

    const auto objects = std::make_shared<Catalog>(base ? *base->objects.latest() : *catalog::first_database_objects());
    std::unique_ptr<storage::Database> stores = first_stores(image, base.get());
    const Drafts drafts(image.catalog);
    add_stores(image, drafts, *stores);
    for (const Oid removed : image.catalog.removed) objects->erase(removed);
    link_types(drafts, *objects, cluster.system_objects());
    for (const catalog::ObjectPtr& object : image.catalog.objects) objects->put(object);

    const auto database = std::make_shared<catalog::Database>(*definition, objects, std::move(stores));
    database->sources.go_on_from(image.sources);
    cluster.adopt(database);
    // Only users' objects hold values or have stores.
    const auto is_system = [](const catalog::ObjectPtr& object) { return object->is_system(); };
    if (std::ranges::all_of(image.catalog.objects, is_system) && image.large_objects.empty()) return;

    LoadingSession session(instance, definition->name);
    TypeContext types(*objects, cluster.system_objects(), &session.state.catalog());
    ValueForms values(types, oids_);
    link_values(drafts, pending, values, session.state.catalog());
    load_rows(image.tables, add_plain_indexes(image, drafts, session.state), drafts, frames_, values,
              session.state.transaction());
    load_large_objects(image.large_objects, session.state.transaction());
    const bool has_run_routines = build_indexes(image.indexes, drafts, session.state, warnings_);
    session.state.control().commit_implicit();
    // What those have planned lacks the indexes that were still to come.
    if (!has_run_routines) return;
    Catalog renewed = *objects;
    renewed.put(image.catalog.objects.front());
    replace_catalog(database->objects, renewed);
  }

  Frames frames_;
  Dialect dialect_;
  OidMap oids_;
  std::vector<std::string> warnings_;
};

State::State(std::string_view bytes) : loading_(std::make_unique<Loading>(bytes)) {}
State::~State() = default;

const std::string& State::user() const { return loading_->summary.user; }
const std::string& State::database() const { return loading_->summary.database; }

std::vector<std::string> State::load_into(Instance& instance) { return loading_->run(instance); }

}  // namespace pgwisp::saved
