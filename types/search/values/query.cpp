#include "types/search/values/query.h"

#include <array>

#include "runtime/interrupts.h"
#include "types/search/values/lexeme_syntax.h"

namespace pgwisp::text_search {
namespace {

constexpr std::size_t max_item_count = 1 << 24;
constexpr std::size_t max_text_size = 1 << 29;

constexpr auto checksum_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ ((table[byte] & 1) != 0 ? 0xEDB88320 : 0);
  }
  return table;
}();

int order_of(std::int64_t left, std::int64_t right) { return left < right ? -1 : left > right ? 1 : 0; }

void add_tree(QueryWriter& writer, const QueryNode* node) {
  check_stack_depth();
  for (; node != nullptr; node = node->left) {
    writer.add(node->item, node->text);
    if (node->right != nullptr) add_tree(writer, node->right);
  }
}

int tightness(Term term) {
  switch (term) {
    case Term::disjunction: return 1;
    case Term::conjunction: return 2;
    case Term::phrase: return 3;
    default: return 4;
  }
}

void write_operand(Buffer& out, TsQuery query, const QueryItem& item) {
  write_quoted(out, query.text(item));
  if (item.is_prefix || item.weights != 0) out.append(item.is_prefix ? ":*" : ":");
  for (std::size_t weight = weight_letters.size(); weight-- > 0;) {
    if ((item.weights >> weight & 1) != 0) out.append(weight_letters[weight]);
  }
}

/// It needs parentheses if it binds less tightly than `least`.
void write_item(Buffer& out, TsQuery query, std::size_t index, int least) {
  check_stack_depth();
  check_interrupts();
  const QueryItem item = query[index];
  const int own = tightness(item.term);
  if (item.term == Term::operand) return write_operand(out, query, item);
  if (own < least) out.append("( ");
  if (item.term == Term::negation) {
    out.append('!');
  } else {
    write_item(out, query, index + item.offset, own);
    if (item.term == Term::phrase) {
      out.append(item.distance == 1 ? " <-> " : fmt::format(" <{}> ", item.distance));
    } else {
      out.append(item.term == Term::conjunction ? " & " : " | ");
    }
  }
  write_item(out, query, index + 1, item.term == Term::phrase ? own + 1 : own);
  if (own < least) out.append(" )");
}

/// PostgreSQL ends each operand with a zero.
std::int64_t text_size_in_postgres(TsQuery query) {
  std::size_t size = query.text_size();
  for (std::size_t index = 0; index < query.size(); ++index) size += query[index].term == Term::operand ? 1 : 0;
  return static_cast<std::int64_t>(size);
}

int compare_items(TsQuery left, TsQuery right, std::size_t index) {
  const QueryItem one = left[index];
  const QueryItem other = right[index];
  if (one.term != other.term) return one.term > other.term ? -1 : 1;
  if (one.term != Term::operand || left.text(one) == right.text(other)) return 0;
  const int order = order_of(operand_checksum(right.text(other)), operand_checksum(left.text(one)));
  return order != 0 ? order : order_of(left.text(one).compare(right.text(other)), 0);
}

}  // namespace

void QueryWriter::add(QueryItem item, std::string_view text) {
  check_interrupts();
  if (items_.size() == max_item_count || texts_.size() > max_text_size)
    throw SqlError(SqlState::program_limit_exceeded, "tsquery is too large");
  const auto index = static_cast<std::uint32_t>(items_.size());
  item.text_size = text.size();
  item.offset = item.term == Term::operand ? texts_.size() : 0;
  items_.push_back(item);
  texts_.append(text);
  if (item.arity() == 2) waiting_.push_back(index);
  if (item.term != Term::operand) return;
  is_whole_ = waiting_.empty();
  if (is_whole_) return;
  items_[waiting_.back()].offset = index + 1 - waiting_.back();
  waiting_.pop_back();
}

void QueryWriter::add(TsQuery query) {
  for (std::size_t index = 0; index < query.size(); ++index) {
    const QueryItem item = query[index];
    add(item, item.term == Term::operand ? query.text(item) : "");
  }
}

TsQuery QueryWriter::finish(Arena& arena) const {
  const std::size_t size = sizeof(std::uint32_t) + items_.size() * sizeof(QueryItem) + texts_.size();
  char* const bytes = arena.allocate(size);
  char* cursor = store(bytes, static_cast<std::uint32_t>(items_.size()));
  for (const QueryItem& item : items_) cursor = store(cursor, item);
  std::ranges::copy(texts_.view(), cursor);
  return TsQuery({bytes, size});
}

TsQuery pack(Arena& arena, const QueryNode* root) {
  QueryWriter writer;
  add_tree(writer, root);
  return writer.finish(arena);
}

void write_query(Buffer& out, TsQuery query) {
  if (!query.empty()) write_item(out, query, 0, 0);
}

// It is no true CRC-32: the table is the usual reflected one, but the register shifts the other way.
std::int32_t operand_checksum(std::string_view text) {
  std::uint32_t sum = ~0U;
  for (const char byte : text) sum = checksum_table[sum >> 24 ^ static_cast<unsigned char>(byte)] ^ sum << 8;
  return static_cast<std::int32_t>(~sum);
}

int compare_queries(Datum left_value, Datum right_value, const Collation*) {
  const TsQuery left = TsQuery::from(left_value);
  const TsQuery right = TsQuery::from(right_value);
  if (left.size() != right.size()) return left.size() < right.size() ? -1 : 1;
  if (const int order = order_of(text_size_in_postgres(left), text_size_in_postgres(right))) return order;
  // A difference in distance counts only once the phrase's operands have turned out to be equal.
  int deferred = 0;
  int unread_operands = 0;
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (const int order = compare_items(left, right, index)) return order;
    unread_operands += left[index].arity() - 1;
    if (left[index].distance != right[index].distance) {
      deferred = order_of(right[index].distance, left[index].distance);
      unread_operands = 2;
    }
    if (deferred != 0 && unread_operands == 0) break;
  }
  return deferred;
}

}  // namespace pgwisp::text_search
