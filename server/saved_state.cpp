#include "server/saved_state.h"

#include "catalog/cluster/cluster.h"
#include "saved/save.h"
#include "server/log.h"
#include "server/options.h"
#include "server/process/allocator.h"
#include "sql/context/instance.h"
#include "sql/context/shared_transactions.h"

namespace pgwisp::server {
namespace {

template <class Step>
void naming_file(std::string_view action, const std::string& path, const Step& step) {
  try {
    step();
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("cannot {} {}: {}", action, path, error.what()));
  }
}

/// It must be seen even when the log is off, as it is for `run`.
void warn_of_state(const std::string& path, std::string_view warning) {
  fmt::print(stderr, "pgwisp: warning: {}: {}\n", path, warning);
}

void apply_flags_to_state(catalog::Cluster& cluster, const Options& options, const std::string& verifier) {
  const std::shared_ptr<const catalog::Catalog> objects = cluster.objects().latest();
  const auto* role = objects->find<catalog::Role>(oid::none, options.user);
  const auto* database = objects->find<catalog::DatabaseDefinition>(oid::none, options.database);
  if (role == nullptr) throw std::runtime_error(fmt::format(R"(it has no role "{}" for --user)", options.user));
  if (database == nullptr && options.names_database)
    throw std::runtime_error(fmt::format(R"(it has no database "{}" for --database)", options.database));
  if (database != nullptr && options.names_locale && database->collate != options.locale) {
    throw std::runtime_error(fmt::format(R"(its database "{}" has the locale {}, which --locale cannot change)",
                                         database->name, database->collate));
  }
  if (verifier.empty()) return;
  const auto changed = std::make_shared<catalog::Role>(*role);
  changed->password = verifier;
  const auto next = std::make_shared<catalog::Catalog>(*objects);
  next->put(changed);
  cluster.objects().replace(*objects, next);
}

bool save_for(Instance& instance, const Options& options, Ending ending, bool have_sessions_ended) {
  const std::string& path = ending == Ending::failed ? options.failure_save_path : options.save_path;
  if (path.empty() || ending == Ending::interrupted) return true;
  try {
    if (!have_sessions_ended) throw std::runtime_error("a session would not end");
    saved::save(instance.cluster(), path, {.database = options.database, .with_forks = ending == Ending::failed});
  } catch (const std::exception& error) {
    fmt::print(stderr, "pgwisp: cannot save {}: {}\n", path, error.what());
    return false;
  }
  if (!instance.prepared_transactions().rows().empty()) warn_of_state(path, "prepared transactions are not saved");
  if (ending == Ending::failed) fmt::print(stderr, "pgwisp: saved the failed run in {}; open it with --load\n", path);
  write_log(Severity::log, fmt::format("saved {}", path));
  return true;
}

}  // namespace

StateToLoad::StateToLoad(Options& options) : options_(options) {
  naming_file("load", options.load_path, [&] { state_.emplace(file_.emplace(options.load_path).bytes()); });
  constexpr std::size_t large_file = 16 << 20;
  if (file_ && file_->bytes().size() >= large_file) allocator::expect_growth();
  if (!options.names_user) options.user = state_->user();
  if (!options.names_database) options.database = state_->database();
}

void StateToLoad::load_into(Instance& instance, const std::string& verifier) {
  naming_file("load", options_.load_path, [&] {
    for (const std::string& warning : state_->load_into(instance)) warn_of_state(options_.load_path, warning);
    apply_flags_to_state(instance.cluster(), options_, verifier);
  });
  state_.reset();
  file_.reset();
  write_log(Severity::log, fmt::format("loaded {}", options_.load_path));
}

void require_saving_possible(const Options& options) {
  for (const std::string& path : {options.save_path, options.failure_save_path}) {
    if (!path.empty()) naming_file("save", path, [&] { saved::FrameWriter::require_writable(path); });
  }
}

bool save_state(Instance& instance, const Options& options, Ending ending, bool have_sessions_ended) {
  const bool also_fails = ending != Ending::failed && instance.cluster().has_kept_copies();
  const bool is_saved = save_for(instance, options, ending, have_sessions_ended);
  return (!also_fails || save_for(instance, options, Ending::failed, have_sessions_ended)) && is_saved;
}

}  // namespace pgwisp::server
