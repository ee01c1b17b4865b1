#include "extensions/pgstattuple/page_layout.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/exec/footprint/disk_image.h"
#include "sql/exec/footprint/type_traits.h"
#include "sql/exec/row_function.h"
#include "sql/system/relation_summary.h"
#include "storage/locks/lock_tag.h"
#include "storage/table_scan.h"

namespace pgwisp {
namespace {

using catalog::Relation;
using Values = std::span<const Datum>;

constexpr std::int64_t page_header = 24;
constexpr std::int64_t index_page_trailer = 16;
constexpr std::int64_t item_pointer = 4;
constexpr std::size_t row_header = 23;
constexpr std::size_t entry_header = 8;
/// A longer value is taken to be stored apart, with a reference in its place.
constexpr std::size_t longest_inline = 2000;
constexpr std::size_t reference_size = 18;
constexpr std::int64_t entries_per_bucket = 307;

void for_each_row(const Relation& table, StatementContext& context, const std::function<void(Values)>& visit) {
  if (table.store == storage::no_store) return;
  storage::TableScan scan(context.catalog().table_store(table.store), context.snapshot());
  storage::RowBuffer<64> buffer;
  std::vector<Datum> row(table.columns.size());
  while (const std::size_t count = scan.next(buffer.batch())) {
    for (std::size_t index = 0; index < count; ++index) {
      check_interrupts();
      const Values stored = buffer[index].span();
      for (std::size_t place = 0; place < row.size(); ++place) {
        const catalog::Column& column = table.columns[place];
        row[place] = column.dropped          ? Datum::null()
                     : place < stored.size() ? stored[place]
                                             : column.missing_value.get();
      }
      visit(row);
    }
  }
}

std::size_t data_size(Values values, std::span<const Oid> types, StatementContext& context) {
  std::size_t size = 0;
  for (std::size_t index = 0; index < types.size(); ++index) {
    if (values[index].is_null()) continue;
    const StorageTraits traits = storage_traits(context.catalog(), types[index]);
    if (traits.length > 0) {
      size = aligned_offset(size, traits.alignment) + traits.length;
    } else if (const std::size_t length = disk_image(context, types[index], values[index]).size(); length < 127) {
      size += 1 + length;
    } else {
      size = length > longest_inline ? size + reference_size : aligned_offset(size, traits.alignment) + 4 + length;
    }
  }
  return size;
}

/// Puts items on one page after another, and keeps a share of each free.
class PageFiller {
 public:
  PageFiller(const Relation& relation, std::int64_t room, std::int64_t fill_percent) : layout_{.page_room = room} {
    const auto option = std::ranges::find(relation.options, "fillfactor", &catalog::Option::name);
    if (option != relation.options.end()) fill_percent = std::strtol(option->value.c_str(), nullptr, 10);
    reserved_ = page_size * (100 - fill_percent) / 100;
  }

  void add(std::size_t size) {
    const std::int64_t needed = static_cast<std::int64_t>(aligned_offset(size, 'd')) + item_pointer;
    if (left_ - needed < reserved_) {
      ++layout_.item_pages;
      set_room_left(0, layout_.page_room);
    }
    set_room_left(left_, std::max<std::int64_t>(0, left_ - needed));
    layout_.item_bytes += static_cast<std::int64_t>(size);
    ++layout_.items;
  }
  const PageLayout& layout() const { return layout_; }

 private:
  void set_room_left(std::int64_t before, std::int64_t after) {
    layout_.free_bytes += after - before;
    layout_.usable_bytes += std::max(after, item_pointer) - std::max(before, item_pointer);
    left_ = after;
  }

  PageLayout layout_;
  std::int64_t reserved_ = 0;
  std::int64_t left_ = 0;
};

PageLayout table_layout(const Relation& table, StatementContext& context) {
  PageFiller filler(table, page_size - page_header, 100);
  std::vector<Oid> types;
  types.reserve(table.columns.size());
  for (const catalog::Column& column : table.columns) types.push_back(column.type.oid);
  for_each_row(table, context, [&](Values row) {
    const std::size_t null_map = std::ranges::any_of(row, &Datum::is_null) ? (row.size() + 7) / 8 : 0;
    filler.add(aligned_offset(row_header + null_map, 'd') + data_size(row, types, context));
  });
  return filler.layout();
}

PageLayout entry_layout(const Relation& index, StatementContext& context) {
  const Relation& table = context.catalog().open_relation(index.index.table, storage::LockMode::access_share);
  bound::ExprList parts;
  for (const catalog::IndexKey& key : index.index.keys) parts.push_back(key.expr);
  for (const int number : index.index.included_columns)
    parts.push_back(bound::make_expr(bound::Column{.number = number}, table.column(number).type));
  std::vector<Oid> types;
  for (const bound::ExprPtr& part : parts) types.push_back(part->type.oid);
  const bound::ExprPtr condition =
      index.index.predicate ? index.index.predicate : bound::make_constant(Datum::of_bool(true), {oid::boolean});

  const RestrictedOperation as_owner(table.owner, context);
  const auto entry_function = plan_row_function(parts, context);
  const auto condition_function = plan_row_function({&condition, 1}, context);
  Arena arena;
  RowEvaluator& entries = RowEvaluator::start(*entry_function, context, arena);
  RowEvaluator& belongs = RowEvaluator::start(*condition_function, context, arena);
  PageFiller filler(index, page_size - page_header - index_page_trailer, 90);
  for_each_row(table, context, [&](Values row) {
    if (!belongs.evaluate(row)[0].is_true()) return;
    const Values entry = entries.evaluate(row);
    const bool has_nulls = std::ranges::any_of(entry, &Datum::is_null);
    if (index.index.method != "hash") {
      filler.add(aligned_offset(entry_header * (has_nulls ? 2 : 1) + data_size(entry, types, context), 'd'));
    } else if (!has_nulls) {
      filler.add(2 * entry_header);
    }
  });
  return filler.layout();
}

void spread_over_buckets(PageLayout& layout) {
  const auto wanted = std::max<std::uint64_t>(2, (layout.items + entries_per_bucket - 1) / entries_per_bucket);
  const auto buckets = static_cast<std::int64_t>(std::bit_ceil(wanted));
  layout.free_bytes += (buckets - layout.item_pages) * layout.page_room;
  layout.usable_bytes += (buckets - layout.item_pages) * (layout.page_room - item_pointer);
  layout.item_pages = buckets;
  layout.other_pages = 2;
}

void add_inner_pages(PageLayout& layout) {
  if (layout.items == 0) return;
  const std::int64_t children =
      std::max<std::int64_t>(2, layout.page_room * 7 / 10 / (layout.item_bytes / layout.items + item_pointer));
  for (std::int64_t level = layout.item_pages; level > 1; ++layout.inner_levels) {
    level = (level + children - 1) / children;
    layout.inner_pages += level;
  }
}

}  // namespace

PageLayout PageLayout::of(const Relation& relation, StatementContext& context) {
  if (relation.kind == catalog::RelationKind::sequence) {
    PageFiller filler(relation, page_size - page_header - sizeof(std::int64_t), 100);
    filler.add(aligned_offset(row_header, 'd') + 2 * sizeof(std::int64_t) + sizeof(bool));
    return filler.layout();
  }
  if (!relation.is_index()) return table_layout(relation, context);
  PageLayout layout = entry_layout(relation, context);
  layout.other_pages = relation.index.method == "btree" ? 1 : 0;
  (relation.index.method == "hash" ? spread_over_buckets : add_inner_pages)(layout);
  return layout;
}

}  // namespace pgwisp
