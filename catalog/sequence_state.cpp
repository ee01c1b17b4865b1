#include "catalog/sequence_state.h"

#include <utility>

#include "catalog/cluster/connection.h"
#include "catalog/transaction.h"
#include "storage/database.h"

namespace pgwisp::catalog {

storage::SequenceState read_sequence(Transaction& transaction, Oid sequence) {
  // A counter goes only after the catalog that names its successor has been published.
  for (StoreId tried = storage::no_store;; transaction.refresh()) {
    const StoreId store = transaction.relation(sequence).store;
    if (std::exchange(tried, store) == store) return transaction.sequence_store(store).state();
    if (const auto state = transaction.connection().storage().sequence_state(store)) return *state;
  }
}

}  // namespace pgwisp::catalog
