#include "sql/deparse/from_names.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "catalog/objects/generated_name.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"

namespace pgwisp::deparse {
namespace {

using bound::FromItem;

bool is_live(const bound::SourceColumn& column) { return column.type.oid != oid::none; }

bool is_merged(const FromItem& join, int FromItem::Merged::* side, int place) {
  return std::ranges::count(join.merged, place, side) != 0;
}

/// The column at a place among those that the item had when the query was bound.
const FromNames::Column& bound_column(const FromNames::Item& item, int place) {
  return *std::ranges::find_if(item.columns,
                               [&](const FromNames::Column& column) { return column.value && place-- == 0; });
}

}  // namespace

bool is_column_value(const bound::Expr& expr, int levels, const bound::Expr& value) {
  check_stack_depth();
  if (const auto* column = expr.as<bound::Column>())
    return value.node == bound::Node(bound::Column{column->levels_up - levels, column->source, column->number});
  return expr.node == value.node && expr.type == value.type &&
         std::ranges::equal(expr.args, value.args, [&](const bound::ExprPtr& left, const bound::ExprPtr& right) {
           return is_column_value(*left, levels, *right);
         });
}

FromNames::FromNames(const bound::Query& query, const catalog::Transaction& catalog)
    : query_(query), catalog_(catalog), sources_(query.sources.size()), source_demands_(query.sources.size()) {
  for (const FromItem& item : query.from) survey(item);
  for (const FromItem& item : query.from) choose_using_names(item, {});
  for (int source = 0; source < std::ssize(query.sources); ++source) name_source(source);
  for (const FromItem& item : query.from) name_join(item);
}

void FromNames::survey(const FromItem& item) {
  check_stack_depth();
  if (item.source >= 0) {
    widths_[&item] = static_cast<int>(std::ranges::count_if(query_.sources[item.source].columns, is_live));
    return;
  }
  for (const FromItem& side : item.sides) survey(side);
  widths_[&item] = widths_[&item.sides.front()] + widths_[&item.sides.back()] - static_cast<int>(item.merged.size());
  const bool computes =
      std::ranges::any_of(item.merged, [](const FromItem::Merged& one) { return !one.value->is<bound::Column>(); });
  reserves_using_names_ = reserves_using_names_ || (computes && item.alias.empty());
  has_join_columns_ = has_join_columns_ || computes || !item.alias.empty();
}

std::string FromNames::unused(const std::string& wanted, const Names& taken, const Demands& demands) const {
  std::string name = wanted;
  for (int attempt = 1; taken.contains(name) || reserved_.contains(name) || demands.avoided.contains(name); ++attempt) {
    check_interrupts();
    const std::string suffix = fmt::format("_{}", attempt);
    name = catalog::clip_name(wanted, catalog::max_name_length - suffix.size());
    name += suffix;
  }
  return name;
}

/// A join with no alias cannot rename columns, so its sides must.
void FromNames::pass_down(const FromItem& join, const Required& required, Demands& left, Demands& right) const {
  int place = static_cast<int>(join.merged.size());
  const auto pass = [&](const FromItem& side, int FromItem::Merged::* which, Demands& demands) {
    for (int own = 0; own < widths_.at(&side); ++own) {
      if (is_merged(join, which, own)) continue;
      if (const auto name = required.find(place++); name != required.end()) demands.required[own] = name->second;
    }
  };
  pass(join.sides[0], &FromItem::Merged::left, left);
  pass(join.sides[1], &FromItem::Merged::right, right);
}

void FromNames::choose_using_names(const FromItem& item, Demands demands) {
  check_stack_depth();
  check_interrupts();
  if (item.source >= 0) {
    source_demands_[item.source] = std::move(demands);
    return;
  }
  Demands left{.avoided = demands.avoided};
  Demands right{.avoided = demands.avoided};
  if (item.alias.empty() && !demands.required.empty()) pass_down(item, demands.required, left, right);
  Names taken;
  for (const auto& [place, name] : demands.required) taken.insert(name);
  std::vector<std::string>& using_names = joins_[&item].using_names;
  for (int place = 0; place < std::ssize(item.merged); ++place) {
    const auto [entry, is_free] = demands.required.try_emplace(place);
    std::string& name = entry->second;
    if (is_free) {
      name = unused(place < std::ssize(item.column_aliases) ? item.column_aliases[place] : item.using_columns[place],
                    taken, demands);
      taken.insert(name);
      if (reserves_using_names_) reserved_.insert(name);
    }
    using_names.push_back(name);
    left.required[item.merged[place].left] = right.required[item.merged[place].right] = name;
    left.avoided.insert(name);
    right.avoided.insert(name);
  }
  join_demands_[&item] = std::move(demands);
  choose_using_names(item.sides[0], std::move(left));
  choose_using_names(item.sides[1], std::move(right));
}

/// What the source's columns are called now, before any alias; empty for those that have been dropped.
std::vector<std::string> FromNames::own_names(int index) const {
  const bound::Source& source = query_.sources[index];
  std::vector<std::string> names;
  if (const auto* table = std::get_if<bound::RelationSource>(&source.what)) {
    for (const catalog::Column& column : catalog_.relation(table->relation).columns)
      names.push_back(column.dropped ? "" : column.name);
    return names;
  }
  names.reserve(source.columns.size());
  for (const bound::SourceColumn& column : source.columns) names.push_back(is_live(column) ? column.name : "");
  const auto* functions = std::get_if<bound::FunctionSource>(&source.what);
  if (functions == nullptr) return names;
  std::size_t first = 0;
  for (const bound::FunctionSource::Item& item : functions->items) {
    const std::span<const Field> fields = catalog_.base_type(item.expr->type.oid).fields;
    for (std::size_t field = 0; field < fields.size() && std::cmp_less(field, item.column_count); ++field) {
      if (fields[field].dropped) names[first + field].clear();
    }
    first += item.column_count;
  }
  return names;
}

/// Gives each column the name that is required of it, or else the one that it wants if that is free. The columns
/// that the query knows choose before those that came later.
void FromNames::rename(Item& item, const std::vector<std::string>& wanted, const Demands& demands) const {
  Names taken;
  for (const auto& [place, name] : demands.required) taken.insert(name);
  for (const bool is_known : {true, false}) {
    int place = 0;
    for (std::size_t index = 0; index < item.columns.size(); ++index) {
      Column& column = item.columns[index];
      if ((column.value != nullptr) != is_known) continue;
      const auto required = is_known ? demands.required.find(place++) : demands.required.end();
      if (column.name.empty()) continue;
      std::string name = required != demands.required.end() ? required->second : unused(wanted[index], taken, demands);
      item.is_renamed = item.is_renamed || name != column.name;
      taken.insert(name);
      column.name = std::move(name);
    }
  }
}

void FromNames::name_source(int index) {
  const bound::Source& source = query_.sources[index];
  Item& item = sources_[index];
  std::vector<std::string> wanted = own_names(index);
  int aliases_left = source.aliased_columns;
  for (std::size_t place = 0; place < wanted.size(); ++place) {
    Column& column = item.columns.emplace_back(Column{wanted[place]});
    if (place >= source.columns.size() || !is_live(source.columns[place])) continue;
    column.value = bound::make_expr(bound::Column{0, index, static_cast<int>(place) + 1}, source.columns[place].type);
    if (aliases_left-- > 0) wanted[place] = source.columns[place].name;
  }
  rename(item, wanted, source_demands_[index]);
  if (!std::holds_alternative<bound::RelationSource>(source.what) && source.aliased_columns > 0) item.is_renamed = true;
}

void FromNames::name_join(const FromItem& join) {
  check_stack_depth();
  check_interrupts();
  if (join.source >= 0) return;
  for (const FromItem& side : join.sides) name_join(side);
  Item& item = joins_[&join];
  for (std::size_t place = 0; place < join.merged.size(); ++place) {
    const FromItem::Merged& merged = join.merged[place];
    const bool is_of_a_side = is_column_value(*merged.value, 0, *bound_column(of(join.sides[0]), merged.left).value) ||
                              is_column_value(*merged.value, 0, *bound_column(of(join.sides[1]), merged.right).value);
    item.columns.push_back({item.using_names[place], merged.value, !is_of_a_side});
  }
  const auto add_side = [&](const FromItem& side, int FromItem::Merged::* which) {
    int place = 0;
    for (const Column& column : of(side).columns) {
      if (!column.value || !is_merged(join, which, place++)) item.columns.push_back({column.name, column.value});
    }
  };
  add_side(join.sides[0], &FromItem::Merged::left);
  add_side(join.sides[1], &FromItem::Merged::right);
  if (join.alias.empty()) return;
  std::vector<std::string> wanted;
  wanted.reserve(item.columns.size());
  auto alias = join.column_aliases.begin();
  for (const Column& column : item.columns)
    wanted.push_back(column.value && alias != join.column_aliases.end() ? *alias++ : column.name);
  rename(item, wanted, join_demands_[&join]);
}

}  // namespace pgwisp::deparse
