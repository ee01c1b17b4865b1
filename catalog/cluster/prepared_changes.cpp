#include "catalog/cluster/prepared_changes.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "storage/transaction.h"

namespace pgwisp::catalog {

PreparedChanges::PreparedChanges(const Transaction& transaction)
    : cluster_(transaction.cluster()), database_(transaction.connection().database()), changes_(transaction.changes_) {
  const Oid schema = transaction.temporary_schema();
  const auto is_locked_temporary = [&](const storage::LockTag& tag) {
    if (tag.kind != storage::LockKind::relation && tag.kind != storage::LockKind::object) return false;
    const Object* object = transaction.objects().find(static_cast<Oid>(tag.id));
    return object != nullptr && object->schema == schema;
  };
  if (schema != oid::none &&
      (transaction.objects().temporary_era(schema) != transaction.views_[0].committed->temporary_era(schema) ||
       std::ranges::any_of(transaction.storage().locks().transaction_tags(), is_locked_temporary))) {
    throw SqlError(SqlState::feature_not_supported,
                   "cannot PREPARE a transaction that has operated on temporary objects");
  }
  ++database_.prepared_transactions;
}

PreparedChanges::~PreparedChanges() { --database_.prepared_transactions; }

void PreparedChanges::publish() {
  const std::array<PublishedCatalog*, 2> views{&database_.objects, &cluster_.objects()};
  for (std::size_t view = 0; view < views.size(); ++view) {
    for (bool is_done = false; !is_done;) {
      const std::shared_ptr<const Catalog> latest = views[view]->latest();
      std::shared_ptr<Catalog> next = Transaction::replay(changes_, view, *latest);
      is_done = next == nullptr || views[view]->replace(*latest, std::move(next));
    }
    // A second try, after a failure with the next view, must not undo what others have done since.
    std::erase_if(changes_, [view](const Transaction::Change& change) { return change.view == view; });
  }
}

}  // namespace pgwisp::catalog
