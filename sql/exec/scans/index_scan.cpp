#include <algorithm>

#include "catalog/operator_classes.h"
#include "runtime/gradual_growth.h"
#include "sql/exec/scans/key_places.h"
#include "sql/exec/scans/range_merger.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"
#include "sql/exec/vocabulary.h"
#include "types/containers/array.h"

namespace pgwisp::exec {
namespace {

struct IndexScan final : StoredScan {
  /// One end of the range, in the index's order.
  struct End {
    /// The key's values: the equalities, and then perhaps those of a bound.
    Program key;
    std::size_t size = 0;
    bool inclusive = true;
    /// A bound follows the equalities, rather than nothing or the NULL at which the values end.
    bool is_bound = false;
    /// It has the greater values, whichever way the index runs.
    bool is_upper = false;
    KeyConverter converter;
  };

  IndexScan(const TableRegisters& table, IndexSearch search, bound::ExprList conjuncts)
      : StoredScan(table, std::move(conjuncts)), search(std::move(search)) {}

  void prepare(Compiler& compiler) override {
    key_scratch = compiler.new_scratch();
    const bound::ExprPtr null = bound::make_constant(Datum::null(), {oid::int4});
    bound::ExprList prefix;
    for (const IndexSearch::Equality& equality : search.equalities) {
      if (equality.is_list) {
        prepare_list(equality, prefix.size(), compiler);
      } else if (equality.conversion != IndexSearch::Conversion::none) {
        converted_equalities.emplace_back(
            prefix.size(), converter_for(equality.conversion, prefix.size(), equality.value->type.oid, compiler));
        adjusts_keys = true;
      }
      prefix.push_back(equality.value && !equality.is_list ? equality.value : null);
    }
    is_range = search.lower.value || search.upper.value || search.skips_nulls;
    if (is_range) {
      const bound::SortOrder order = search.index->index.keys[prefix.size()].order;
      low = compile_end(prefix, order.descending, order.nulls_first ? null : nullptr, compiler);
      high = compile_end(prefix, !order.descending, order.nulls_first ? nullptr : null, compiler);
    } else {
      low = high = compile_end(prefix, false, nullptr, compiler);
    }
    may_read_table = prefix.empty() && search.lower.is_prefix() && search.upper.is_prefix() &&
                     search.allows_any_order && table.stores.is_lone();
    StoredScan::prepare(compiler);
  }

  KeyConverter converter_for(IndexSearch::Conversion conversion, std::size_t key, Oid value_type,
                             Compiler& compiler) const {
    if (conversion == IndexSearch::Conversion::none) return {};
    StatementContext& context = compiler.context();
    return {conversion, context.base_type(search.index->index.keys[key].expr->type.oid).oid,
            context.base_type(value_type).oid};
  }

  void prepare_list(const IndexSearch::Equality& equality, std::size_t position, Compiler& compiler) {
    StatementContext& context = compiler.context();
    const catalog::IndexKey& key = search.index->index.keys[position];
    list_key = static_cast<int>(position);
    list = compiler.compile(*equality.value, key_scratch);
    list_order = KeyOrder({key.expr->type.oid}, {.descending = key.order.descending != search.backward}, context);
    list_order.collation = catalog::key_collation(context.catalog(), key);
    list_converter =
        converter_for(equality.conversion, position, context.base_type(equality.value->type.oid).element, compiler);
  }

  End compile_end(bound::ExprList key, bool is_upper, const bound::ExprPtr& nulls, Compiler& compiler) {
    const IndexSearch::Bound& bound = is_upper ? search.upper : search.lower;
    End end{
        .inclusive = bound.value ? bound.inclusive : !nulls, .is_bound = bound.value != nullptr, .is_upper = is_upper};
    if (bound.value) {
      end.converter = converter_for(bound.conversion, key.size(), bound.value->type.oid, compiler);
      adjusts_keys = adjusts_keys || end.converter.converts() || !bound.further.empty();
      key.push_back(bound.value);
      key.insert(key.end(), bound.further.begin(), bound.further.end());
    } else if (nulls) {
      key.push_back(nulls);
    }
    end.key = compiler.compile_list(key, key_scratch);
    end.size = key.size();
    return end;
  }

  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override;

  IndexSearch search;
  Scratch key_scratch = 0;
  bool is_range = false;
  /// The values of the ends are not keys as they are.
  bool adjusts_keys = false;
  /// A pattern is all that narrows it, so one that turns out to have no prefix is better served by a table scan.
  bool may_read_table = false;
  End low;
  End high;
  std::vector<std::pair<std::size_t, KeyConverter>> converted_equalities;
  /// The key that takes each value of `list` in turn, or -1.
  int list_key = -1;
  Program list;
  KeyOrder list_order;
  KeyConverter list_converter;
};

class IndexScanCursor final : public StoredScanCursor<64> {
 public:
  IndexScanCursor(const IndexScan& plan, Run& run)
      : StoredScanCursor(plan, run),
        plan_(plan),
        scan_(plan.search.stores, run.context().catalog(), run.context().snapshot()) {
    if (plan.search.merges_stores)
      scan_.merge_with(*run.arena().make<RangeMerger>(plan.table.stores, *plan.search.index, run.context()));
  }

  void start() override {
    forget_batch();
    if (plan_.partitions != nullptr) scan_.restrict_to(chosen_partitions(plan_.search.stores));
    scratch().reset();
    run_.execute(plan_.low.key);
    if (plan_.is_range) run_.execute(plan_.high.key);
    low_ = end_of(plan_.low);
    high_ = end_of(plan_.high);
    alternatives_ = {};
    source_ = Source::nothing;
    if (compares_with_null() || (plan_.adjusts_keys && !adjust_keys())) return;
    if (plan_.may_read_table && (plan_.low.is_upper ? high_ : low_).key[0].bytes().empty()) return start_table_scan();
    source_ = Source::index;
    is_open_ = false;
    if (plan_.list_key >= 0) {
      gather_alternatives();
    } else {
      seek();
    }
    if (plan_.search.in_table_order) gather_rows();
  }

  std::size_t read(storage::RowBatch batch) override {
    switch (source_) {
      case Source::index: return read_index(batch);
      case Source::gathered_rows: return read_gathered(batch);
      case Source::table: return table_scan_->next(batch);
      case Source::nothing: break;
    }
    return 0;
  }

 private:
  enum class Source : std::uint8_t { nothing, index, gathered_rows, table };
  struct End {
    std::span<Datum> key;
    bool inclusive = true;
  };

  Arena& scratch() const { return run_.scratch(plan_.key_scratch); }
  End end_of(const IndexScan::End& end) const { return {{&run_[end.key.result], end.size}, end.inclusive}; }
  KeyPlace place_of(Datum value, const KeyConverter& converter, bool is_upper = false) const {
    return converter.place_of(value, is_upper, run_.context(), scratch());
  }

  bool compares_with_null() const {
    const std::vector<IndexSearch::Equality>& equalities = plan_.search.equalities;
    for (std::size_t key = 0; key < equalities.size(); ++key) {
      if (low_.key[key].is_null() && equalities[key].value && !equalities[key].is_list) return true;
    }
    return (plan_.low.is_bound && low_.key[equalities.size()].is_null()) ||
           (plan_.high.is_bound && high_.key[equalities.size()].is_null());
  }

  /// False if no key can equal one of the values.
  bool adjust_keys() {
    adjust_end(plan_.low, low_);
    adjust_end(plan_.high, high_);
    return std::ranges::all_of(plan_.converted_equalities, [&](const auto& equality) {
      const KeyPlace place = place_of(low_.key[equality.first], equality.second);
      low_.key[equality.first] = high_.key[equality.first] = place.key;
      return place.side == 0;
    });
  }

  void adjust_end(const IndexScan::End& planned, End& end) {
    // The slots may be registers or parameters, which others read.
    const std::span<Datum> key = scratch().make_array<Datum>(end.key.size());
    std::ranges::copy(end.key, key.begin());
    end.key = key;
    if (!planned.is_bound) return;
    // A NULL in a row leaves only the fields before it to decide.
    const std::span<Datum> values = key.subspan(plan_.search.equalities.size());
    if (const auto null = std::ranges::find_if(values, &Datum::is_null); null != values.end())
      end = {key.first(key.size() - (values.end() - null)), false};
    const KeyPlace place = place_of(values[0], planned.converter, planned.is_upper);
    values[0] = place.key;
    if (place.side != 0) end.inclusive = (place.side > 0) == planned.is_upper;
  }

  void gather_alternatives() {
    const Datum list = run_.evaluate(plan_.list);
    if (list.is_null()) return;
    const std::span<Datum> values = Array(list).unpack(scratch());
    auto end = values.begin();
    for (const Datum value : values) {
      check_interrupts();
      if (value.is_null()) continue;
      if (const KeyPlace place = place_of(value, plan_.list_converter); place.side == 0) *end++ = place.key;
    }
    const KeyOrder& order = plan_.list_order;
    std::sort(values.begin(), end, [&](Datum left, Datum right) {
      check_interrupts();
      return order.compare(left, right) < 0;
    });
    end = std::unique(values.begin(), end, [&](Datum left, Datum right) { return order.equal(left, right); });
    alternatives_ = {values.begin(), end};
  }

  void seek() {
    scan_.seek({low_.key, low_.inclusive}, {high_.key, high_.inclusive},
               plan_.search.backward ? storage::Direction::backward : storage::Direction::forward);
    is_open_ = true;
  }

  std::size_t read_index(storage::RowBatch batch) {
    while (true) {
      if (const std::size_t size = is_open_ ? scan_.next(batch) : 0) return size;
      if (alternatives_.empty()) return 0;
      low_.key[plan_.list_key] = high_.key[plan_.list_key] = alternatives_.front();
      alternatives_ = alternatives_.subspan(1);
      seek();
    }
  }

  void gather_rows() {
    gathered_.clear();
    given_ = 0;
    storage::RowBuffer<64> found;
    while (const std::size_t count = read_index(found.batch())) {
      for (std::size_t index = 0; index < count; ++index) {
        make_room_gradually(gathered_);
        gathered_.push_back(found[index]);
      }
    }
    const catalog::StoreSet& stores = plan_.table.stores;
    std::ranges::sort(gathered_, [&](const storage::Row& left, const storage::Row& right) {
      check_interrupts();
      return left.store == right.store ? left.id < right.id
                                       : stores.place_of(left.store) < stores.place_of(right.store);
    });
    source_ = Source::gathered_rows;
  }

  std::size_t read_gathered(storage::RowBatch batch) {
    std::size_t count = 0;
    while (count < batch.capacity && given_ < gathered_.size() &&
           (count == 0 || gathered_[given_].store == *batch.store))
      batch.set(count++, gathered_[given_++]);
    return count;
  }

  void start_table_scan() {
    if (table_scan_ == nullptr) {
      table_scan_ =
          run_.arena().make<RelationScan>(plan_.table.stores, run_.context().catalog(), run_.context().snapshot());
    }
    table_scan_->restart();
    source_ = Source::table;
  }

  const IndexScan& plan_;
  RelationRangeScan scan_;
  End low_;
  End high_;
  std::span<const Datum> alternatives_;
  Source source_ = Source::nothing;
  bool is_open_ = false;
  std::vector<storage::Row> gathered_;
  std::size_t given_ = 0;
  RelationScan* table_scan_ = nullptr;
};

Cursor& IndexScan::make_cursor(Run& run) const { return *run.arena().make<IndexScanCursor>(*this, run); }

}  // namespace

OperatorPtr make_index_scan(const TableRegisters& table, IndexSearch search, bound::ExprList conjuncts) {
  return std::make_shared<IndexScan>(table, std::move(search), std::move(conjuncts));
}

}  // namespace pgwisp::exec
