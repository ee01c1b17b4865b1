#include "sql/statements/cache/plan_cache.h"

#include <algorithm>

#include "catalog/cluster/connection.h"
#include "catalog/transaction.h"
#include "sql/statements/cache/thread_cache.h"
#include "types/hash.h"

namespace pgwisp::plan_cache {
namespace {

constexpr std::size_t longest_admitted_at_once = 16 << 10;
/// About what a syntax tree takes, with its entry. It may have been made on another thread, where no meter sees it.
constexpr std::size_t least_entry_bytes = 2048;
constexpr std::size_t least_bytes_per_character = 12;
/// About the most that a plan takes, as that of a VALUES list does.
constexpr std::size_t plan_bytes_per_character = 32;

struct CachedStatement {
  std::string shape;
  std::vector<std::pair<int, std::string>> fixed_literals;
  ParameterTypes parameters;
  std::shared_ptr<const CompiledStatement> statement;
  /// The database that has used it; none once a second one has.
  Oid only_user = oid::none;
  /// The last databases that have rejected it.
  std::array<Oid, 4> outgrown_in{};

  bool matches(const Key& key) const {
    const auto is_repeated = [&](const auto& fixed) { return key.text.literals()[fixed.first].text == fixed.second; };
    if (shape != key.text.shape() || parameters.infers != key.parameters.infers ||
        parameters.types != key.parameters.types || !std::ranges::all_of(fixed_literals, is_repeated)) {
      return false;
    }
    return !statement->is_query || (key.environment != nullptr && statement->holds_in(*key.environment, key.catalog) &&
                                    std::ranges::count(outgrown_in, key.catalog.connection().database_oid()) == 0);
  }
};

}  // namespace

std::shared_ptr<const CompiledStatement> find(const Key& key) {
  std::shared_ptr<const CompiledStatement> found;
  const auto takes = [&](CachedStatement& cached) {
    if (!cached.matches(key)) return false;
    if (cached.only_user != oid::none && cached.only_user != key.catalog.connection().database_oid())
      cached.only_user = oid::none;
    found = cached.statement;
    return true;
  };
  ThreadCache& cache = ThreadCache::of_this_thread();
  const std::uint64_t hash = hash_bytes(key.text.shape());
  if (key.environment == nullptr || !cache.find<CachedStatement>(hash + key.environment->lasting_version, takes))
    cache.find<CachedStatement>(hash, takes);
  return found;
}

bool admits(const ScannedText& text) {
  const std::size_t size = text.text().size();
  return size <= longest_admitted_at_once ||
         ThreadCache::of_this_thread().deserves_room(hash_bytes(text.shape()), size * plan_bytes_per_character);
}

void insert(const Key& key, const std::vector<int>& fixed_literals, std::shared_ptr<const CompiledStatement> statement,
            std::size_t measured_bytes) {
  std::uint64_t hash = hash_bytes(key.text.shape());
  ThreadCache::Eras eras{};
  const auto cached = std::make_shared<CachedStatement>();
  if (statement->is_query) {
    hash += statement->environment.lasting_version;
    const catalog::Catalog& objects = key.catalog.objects();
    eras[0] = objects.lasting_era();
    if (statement->names.reach != catalog::NameReach::lasting)
      eras[1] = objects.temporary_era(key.catalog.temporary_schema());
    cached->only_user = key.catalog.connection().database_oid();
  }
  cached->shape = key.text.shape();
  for (const int index : fixed_literals) cached->fixed_literals.emplace_back(index, key.text.literals()[index].text);
  cached->parameters = key.parameters;
  cached->statement = std::move(statement);
  const std::size_t size = key.text.text().size();
  const std::size_t bytes = size + std::max(measured_bytes, least_entry_bytes + size * least_bytes_per_character);

  ThreadCache& cache = ThreadCache::of_this_thread();
  cache.erase<CachedStatement>(hash, [&](const CachedStatement& other) { return other.matches(key); });
  cache.insert(hash, cached, bytes, eras);
}

void reject(const CompiledStatement& statement, const ScannedText& text, const catalog::Transaction& catalog) {
  const Oid database = catalog.connection().database_oid();
  const auto serves_nobody_now = [&](CachedStatement& cached) {
    if (cached.statement.get() != &statement) return false;
    std::shift_right(cached.outgrown_in.begin(), cached.outgrown_in.end(), 1);
    cached.outgrown_in.front() = database;
    return cached.only_user == database;
  };
  ThreadCache::of_this_thread().erase<CachedStatement>(hash_bytes(text.shape()) + statement.environment.lasting_version,
                                                       serves_nobody_now);
}

}  // namespace pgwisp::plan_cache
