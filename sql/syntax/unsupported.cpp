// Names what the grammar takes and nothing reads.
#include "sql/syntax/reader.h"

namespace pgwisp::syntax {
namespace {

constexpr std::pair<pg::NodeTag, std::string_view> unsupported_kinds[] = {
    {pg::T_AlterSubscriptionStmt, "subscriptions"},
    {pg::T_AlterTableMoveAllStmt, "tablespaces"},
    {pg::T_AlterTableSpaceOptionsStmt, "tablespaces"},
    {pg::T_CreateAmStmt, "user-defined access methods"},
    {pg::T_CreateConversionStmt, "user-defined conversions"},
    {pg::T_CreatePLangStmt, "user-defined languages"},
    {pg::T_CreateSubscriptionStmt, "subscriptions"},
    {pg::T_CreateTableSpaceStmt, "tablespaces"},
    {pg::T_CreateTransformStmt, "transforms"},
    {pg::T_LoadStmt, "LOAD"},
    {pg::T_SecLabelStmt, "security labels"},
};

}  // namespace

SqlError unsupported_node(Node node) {
  for (const auto& [tag, feature] : unsupported_kinds) {
    if (tag == node.tag()) return not_supported(feature);
  }
  return not_supported(fmt::format("this syntax (node kind {})", static_cast<int>(node.tag())));
}

void Reader::note_unread(pg::NodeTag tag, std::string_view kind, std::span<const std::byte> node) noexcept {
  static constexpr std::byte zeros[512] = {};
  PGWISP_ASSERT(node.size() <= sizeof zeros, "no node of the grammar is larger");
  if (unread_ || std::memcmp(node.data() + sizeof tag, zeros, node.size() - sizeof tag) == 0) return;
  std::size_t offset = node.size() - 1;
  while (node[offset] == std::byte{}) --offset;
  unread_ = {kind, offset};
}

void Reader::finish() const {
  if (!unread_) return;
  throw not_supported(fmt::format("a clause of this statement (in {}, at byte {})", unread_->kind, unread_->offset));
}

}  // namespace pgwisp::syntax
