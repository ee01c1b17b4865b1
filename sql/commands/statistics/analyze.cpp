#include "sql/commands/statistics/analyze.h"

#include "runtime/interrupts.h"
#include "sql/commands/command.h"
#include "sql/commands/statistics/summaries.h"
#include "sql/commands/stored_expressions.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/violations.h"
#include "sql/plan/facts/table_facts.h"
#include "storage/database.h"
#include "storage/transaction.h"

namespace pgwisp {
namespace ddl {
namespace {

using catalog::ColumnStatistics;
using catalog::StatisticsObject;

constexpr std::size_t rows_sampled_per_target = 300;

/// One pass over a table's own rows, or over those of its descendants too.
class Analysis {
 public:
  Analysis(Command& command, const catalog::StoreSet& stores, const std::vector<int>& columns, bool is_inherited)
      : command_(command),
        table_(stores.relation()),
        columns_(columns),
        is_inherited_(is_inherited),
        default_target_(std::stoi(command.context.setting("default_statistics_target"))),
        objects_(catalog::statistics_objects_of(command.catalog.objects(), table_.oid)) {
    int highest = 0;
    for (const int number : columns) highest = std::max(highest, target_of(number));
    for (const StatisticsObject* object : objects_) highest = std::max(highest, target_of(*object));
    std::size_t total = 0;
    for (const catalog::StoreSet::Member& member : stores.members())
      total += command.context.transaction().database().estimated_rows(member.relation->store);
    const std::size_t wanted = rows_sampled_per_target * highest;
    if (wanted > 0) rows_ = plan::draw_rows(stores, wanted, command.context, true);
    table_rows_ = static_cast<double>(total < wanted ? rows_.size() : std::max(total, rows_.size()));
  }

  /// With no rows to go by, what was found before stays.
  void update(std::vector<ColumnStatistics>& all) const {
    for (const int number : columns_) {
      if (rows_.empty() || target_of(number) == 0) continue;
      ColumnStatistics found = summarize_column(values_of(number), table_rows_, target_of(number), command_.context);
      found.column = number;
      found.inherited = is_inherited_;
      const auto old = std::ranges::find_if(all, [&](const ColumnStatistics& other) {
        return other.column == number && other.inherited == is_inherited_;
      });
      (old != all.end() ? *old : all.emplace_back()) = std::move(found);
    }
  }

  void update_objects() const {
    const auto is_analyzed = [&](int number) {
      return std::ranges::count(columns_, number) > 0 && target_of(number) != 0;
    };
    for (const StatisticsObject* object : objects_) {
      if (rows_.empty()) return;
      if (!std::ranges::all_of(object->columns, is_analyzed)) {
        const SqlError warning(SqlState::invalid_object_definition,
                               R"(statistics object "{}.{}" could not be computed for relation "{}.{}")",
                               command_.catalog.schema_name(object->schema), object->name,
                               command_.catalog.schema_name(table_.schema), table_.name);
        command_.notify(about_table(warning, command_.context, table_), Severity::warning);
      } else if (target_of(*object) != 0) {
        update_object(*object);
      }
    }
  }

 private:
  int target_of(int number) const {
    if (table_.column(number).is_virtual) return 0;
    const int own = table_.column(number).statistics_target;
    return own >= 0 ? own : default_target_;
  }

  int target_of(const StatisticsObject& object) const {
    int target = object.target;
    for (const int number : object.columns) {
      if (object.target < 0) target = std::max(target, table_.column(number).statistics_target);
    }
    return target >= 0 ? target : default_target_;
  }

  Datum value_in(const storage::StoredValues& row, int number) const {
    return storage::value_at(row, number - 1, table_.column(number).missing_value.get());
  }

  SampledValues values_of(int number) const {
    SampledValues column{table_.column(number).type, std::vector<Datum>(rows_.size())};
    std::ranges::transform(rows_, column.values.begin(), [&](const auto& row) { return value_in(row, number); });
    return column;
  }

  /// The expression may call a user's function, which runs as the table's owner.
  SampledValues values_of(const bound::ExprPtr& expr, Arena& arena) const {
    const ActingAs owner(table_.owner, command_.context);
    const OwnSnapshot snapshot(command_.context);
    const auto function = plan_row_function({&expr, 1}, command_.context);
    Arena run_arena;
    RowEvaluator& evaluator = RowEvaluator::start(*function, command_.context, run_arena);
    SampledValues results{.type = expr->type, .is_computed = true};
    std::vector<Datum> whole(table_.columns.size());
    for (const storage::StoredValues& row : rows_) {
      check_interrupts();
      for (int number = 1; number <= table_.column_count(); ++number) whole[number - 1] = value_in(row, number);
      results.values.push_back(evaluator.evaluate(whole)[0].copy(arena));
    }
    return results;
  }

  void update_object(const StatisticsObject& object) const {
    Arena arena;
    std::vector<SampledValues> elements;
    elements.reserve(object.columns.size() + object.expressions.size());
    for (const int number : object.columns) elements.push_back(values_of(number));
    for (const bound::ExprPtr& expr : object.expressions) elements.push_back(values_of(expr, arena));
    catalog::JointStatistics found =
        summarize_jointly(object, elements, table_rows_, target_of(object), command_.context);
    found.inherited = is_inherited_;
    if (std::ranges::count(object.data, found) > 0 || command_.catalog.find(object.oid) == nullptr) return;
    command_.change<StatisticsObject>(object.oid, [&](StatisticsObject& changed) {
      std::erase_if(changed.data, [&](const catalog::JointStatistics& old) { return old.inherited == is_inherited_; });
      changed.data.push_back(std::move(found));
    });
  }

  Command& command_;
  const Relation& table_;
  const std::vector<int>& columns_;
  bool is_inherited_;
  int default_target_;
  std::vector<const StatisticsObject*> objects_;
  std::vector<storage::StoredValues> rows_;
  double table_rows_ = 0;
};

}  // namespace
}  // namespace ddl

void analyze_table(StatementContext& context, Oid oid, std::vector<int> columns) {
  ddl::Command command(context);
  const catalog::Relation& table = command.catalog.relation(oid);
  const bool takes_all = columns.empty();
  for (int number = 1; takes_all && number <= table.column_count(); ++number) {
    if (!table.column(number).dropped) columns.push_back(number);
  }
  auto found =
      std::make_shared<catalog::TableStatistics>(table.statistics ? *table.statistics : catalog::TableStatistics());
  const auto analyze = [&](const catalog::StoreSet& stores, bool is_inherited) {
    const ddl::Analysis analysis(command, stores, columns, is_inherited);
    analysis.update(found->columns);
    analysis.update_objects();
  };
  if (table.store != storage::no_store) analyze(catalog::StoreSet(table), false);
  if (!table.children.empty())
    analyze({table, catalog::Reach::whole, command.catalog, storage::LockMode::access_share}, true);
  if (table.has_had_children && table.children.empty())
    command.change<catalog::Relation>(oid, [](catalog::Relation& changed) { changed.has_had_children = false; });
  found->size.reset();
  if (table.statistics != nullptr && table.statistics->columns == found->columns && !table.statistics->size) return;
  command.change<catalog::Relation>(oid, [&](catalog::Relation& changed) { changed.statistics = found; });
}

}  // namespace pgwisp
