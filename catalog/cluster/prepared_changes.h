#pragma once

#include "catalog/transaction.h"

namespace pgwisp::catalog {

class Database;

/// A transaction's changes to objects, kept apart from its session. Its database cannot be dropped meanwhile.
class PreparedChanges {
 public:
  /// Raises 0A000 if the transaction has changed or locked a temporary object.
  explicit PreparedChanges(const Transaction& transaction);
  PreparedChanges(const PreparedChanges&) = delete;
  PreparedChanges& operator=(const PreparedChanges&) = delete;
  ~PreparedChanges();

  /// As `Transaction::publish`.
  void publish();

 private:
  Cluster& cluster_;
  Database& database_;
  std::vector<Transaction::Change> changes_;
};

}  // namespace pgwisp::catalog
