#include "catalog/activity/statement_history.h"

namespace pgwisp::catalog {
namespace {

std::size_t bytes_of(const PastStatement& statement) {
  std::size_t bytes = sizeof statement + statement.text.size() + statement.error.size();
  for (const std::optional<std::string>& value : statement.parameters)
    bytes += sizeof value + (value ? value->size() : 0);
  for (const std::string& table : statement.unindexed_tables) bytes += sizeof(std::string) + table.size();
  return bytes;
}

}  // namespace

void StatementHistory::add(PastStatement statement) {
  const auto kept = std::make_shared<PastStatement>(std::move(statement));
  const std::size_t bytes = bytes_of(*kept);
  const Hold hold(latch_);
  auto& statements = statements_ ? *statements_ : statements_.emplace();
  kept->number = ++last_number_;
  statements.push_back(kept);
  bytes_ += bytes;
  while (statements.size() > most_statements || bytes_ > most_bytes) {
    bytes_ -= bytes_of(*statements.front());
    statements.pop_front();
  }
}

std::vector<std::shared_ptr<const PastStatement>> StatementHistory::statements() const {
  const Hold hold(latch_);
  if (!statements_) return {};
  return {statements_->begin(), statements_->end()};
}

void StatementHistory::clear() {
  const Hold hold(latch_);
  statements_.reset();
  bytes_ = 0;
}

}  // namespace pgwisp::catalog
