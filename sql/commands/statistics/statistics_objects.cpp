#include "sql/commands/statistics/statistics_objects.h"

#include "catalog/objects/generated_name.h"
#include "catalog/objects/statistics.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/columns.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

using catalog::StatisticsObject;

constexpr std::size_t most_elements = 8;
constexpr int highest_target = 10'000;

bool has_order(const Command& command, Oid type) { return command.catalog.base_type(type).ops->compare != nullptr; }

void require_ordered_column(const Command& command, const Column& column) {
  if (has_order(command, column.type.oid)) return;
  throw SqlError(SqlState::feature_not_supported,
                 "column \"{}\" cannot be used in statistics because its type {} has no default btree operator class",
                 column.name, deparse::type_name(command.catalog, column.type.oid));
}

bound::ExprPtr named_column(const Relation& table, std::string_view name) {
  if (const int number = table.find_column(name); number != 0) return column_reference(table, number);
  if (is_system_column(table, name))
    throw SqlError(SqlState::feature_not_supported, "statistics creation on system columns is not supported");
  throw SqlError(SqlState::undefined_column, "column \"{}\" does not exist", name);
}

void add_element(const Command& command, StatisticsObject& object, const Relation& table, const bound::ExprPtr& value,
                 bool is_alone) {
  for (const int number : columns_read(value)) {
    if (number > 0 ? table.column(number).is_virtual : value->is<bound::Column>())
      throw SqlError(SqlState::feature_not_supported, "statistics creation on {} columns is not supported",
                     number > 0 ? "virtual generated" : "system");
  }
  if (const auto* column = value->as<bound::Column>()) {
    require_ordered_column(command, table.column(column->number));
    object.columns.push_back(column->number);
    return;
  }
  if (!is_alone && !has_order(command, value->type.oid)) {
    throw SqlError(SqlState::feature_not_supported,
                   "expression cannot be used in multivariate statistics because its type {} has no default btree "
                   "operator class",
                   deparse::type_name(command.catalog, value->type.oid));
  }
  object.expressions.push_back(value);
}

std::string kinds_named(syntax::Names words, bool has_one_element) {
  for (const std::string_view word : words) {
    if (std::ranges::count(StatisticsObject::kind_names, word, &StatisticsObject::KindName::word) == 0)
      throw SqlError(SqlState::syntax_error, "unrecognized statistics kind \"{}\"", word);
  }
  std::string letters;
  for (const auto& [letter, word] : StatisticsObject::kind_names) {
    if (words.empty() ? !has_one_element : std::ranges::count(words, word) > 0) letters += letter;
  }
  return letters;
}

void require_no_repeats(const StatisticsObject& object) {
  if (std::ranges::adjacent_find(object.columns) != object.columns.end())
    throw SqlError(SqlState::duplicate_column, "duplicate column name in statistics definition");
  for (const bound::ExprPtr& expr : object.expressions) {
    const auto is_same = [&](const bound::ExprPtr& other) { return bound::equal(*expr, *other); };
    if (std::ranges::count_if(object.expressions, is_same) > 1)
      throw SqlError(SqlState::duplicate_column, "duplicate expression in statistics definition");
  }
}

/// `words` has the name of each column, and "expr" for each expression.
std::string choose_statistics_name(Command& command, const Relation& table,
                                   const std::vector<std::string_view>& words) {
  std::string elements;
  for (const std::string_view word : words) elements.append(elements.empty() ? "" : "_").append(word);
  for (int attempt = 0;; ++attempt) {
    std::string name = catalog::join_name(table.name, elements, attempt == 0 ? "stat" : fmt::format("stat{}", attempt));
    if (command.catalog.find(ObjectKind::statistics, table.schema, name) != nullptr) continue;
    claim_name(command, ObjectKind::statistics, table.schema, name);
    return name;
  }
}

}  // namespace

void run(const ast::CreateStatistics& statement, Command& command) {
  const Relation& table = command.catalog.open_relation(name_of(statement.table), LockMode::share_update_exclusive);
  bound::ExprList values;
  for (const ast::IndexElement& element : statement.elements) {
    values.push_back(element.expr != nullptr
                         ? bind_over(command, *element.expr, table, {.use = ExpressionUse::statistics_expression})
                         : nullptr);
  }
  if (!table.is_table() && table.kind != RelationKind::materialized_view && table.kind != RelationKind::foreign_table)
    throw SqlError(SqlState::wrong_object_type, "cannot define statistics for relation \"{}\"", table.name);
  command.require_owner(table);
  const Oid schema = statement.name.name.empty() ? table.schema : creation_schema(command, statement.name);
  if (!statement.name.name.empty() &&
      !claim_name(command, ObjectKind::statistics, schema, statement.name.name, statement.if_not_exists))
    return;
  if (values.size() > most_elements)
    throw SqlError(SqlState::too_many_columns, "cannot have more than {} columns in statistics", most_elements);

  const auto object = command.make<StatisticsObject>(schema, statement.name.name);
  object->table = table.oid;
  const bool is_alone = values.size() == 1;
  for (std::size_t index = 0; index < values.size(); ++index) {
    add_element(command, *object, table,
                values[index] ? values[index] : named_column(table, statement.elements[index].column), is_alone);
  }
  if (is_alone && object->columns.empty() && !statement.kinds.empty()) {
    throw SqlError(SqlState::feature_not_supported,
                   "when building statistics on a single expression, statistics kinds may not be specified");
  }
  object->kinds = kinds_named(statement.kinds, is_alone);
  if (is_alone && object->expressions.empty())
    throw SqlError(SqlState::invalid_object_definition, "extended statistics require at least 2 columns");
  std::ranges::sort(object->columns);
  require_no_repeats(*object);
  if (object->name.empty()) {
    std::vector<std::string_view> words(statement.elements.size());
    std::ranges::transform(statement.elements, words.begin(), [](const ast::IndexElement& element) {
      return element.expr != nullptr ? std::string_view("expr") : element.column;
    });
    object->name = choose_statistics_name(command, table, words);
  }
  command.catalog.put(object);
}

void run(const ast::AlterStatistics& statement, Command& command) {
  if (statement.target < -1)
    throw SqlError(SqlState::invalid_parameter_value, "statistics target {} is too low", statement.target);
  if (statement.target > highest_target) {
    command.notify({SqlState::invalid_parameter_value, "lowering statistics target to {}", highest_target},
                   Severity::warning);
  }
  const catalog::QualifiedName name = name_of(statement.name);
  const Object* object = !statement.if_exists || command.catalog.has_schema_for(name)
                             ? command.catalog.find(ObjectKind::statistics, name)
                             : nullptr;
  if (object == nullptr) {
    return command.skip_or_raise(statement.if_exists,
                                 {SqlState::undefined_object, "statistics object \"{}\" does not exist", name.text()});
  }
  command.note_subject(address_of(*object));
  command.require_owner(*object);
  command.change<StatisticsObject>(
      object->oid, [&](StatisticsObject& changed) { changed.target = std::min(statement.target, highest_target); });
}

void copy_statistics_objects(Command& command, const Relation& source, Oid table_oid, const std::vector<int>& numbers,
                             bool with_comments) {
  for (const StatisticsObject* model : catalog::statistics_objects_of(command.catalog.objects(), source.oid)) {
    const Relation& table = command.catalog.relation(table_oid);
    const auto object = command.make<StatisticsObject>(table.schema, "");
    object->table = table_oid;
    object->kinds = model->kinds;
    for (const int number : model->columns) object->columns.push_back(numbers[number]);
    for (const bound::ExprPtr& expr : model->expressions)
      object->expressions.push_back(renumber_columns(expr, numbers));
    if (with_comments) object->comment = model->comment;
    std::vector<std::string_view> words(object->columns.size() + object->expressions.size(), "expr");
    std::ranges::transform(object->columns, words.begin(),
                           [&](int number) -> std::string_view { return table.column(number).name; });
    object->name = choose_statistics_name(command, table, words);
    std::ranges::sort(object->columns);
    command.catalog.put(object);
  }
}

void retype_statistics(Command& command, Oid table, const std::vector<int>& columns,
                       const std::function<bound::ExprPtr(const bound::ExprPtr&)>& bind_again) {
  const auto is_changed = [&](int number) { return std::ranges::count(columns, number) > 0; };
  if (command.catalog.relation(table).statistics != nullptr) {
    command.change<Relation>(table, [&](Relation& changed) {
      auto kept = std::make_shared<catalog::TableStatistics>(*changed.statistics);
      std::erase_if(kept->columns, [&](const catalog::ColumnStatistics& found) { return is_changed(found.column); });
      changed.statistics = std::move(kept);
    });
  }
  const auto reads_changed = [&](const bound::ExprPtr& expr) {
    return std::ranges::any_of(columns_read(expr), is_changed);
  };
  for (const StatisticsObject* object : catalog::statistics_objects_of(command.catalog.objects(), table)) {
    if (std::ranges::none_of(object->columns, is_changed) && std::ranges::none_of(object->expressions, reads_changed))
      continue;
    const Relation& retyped = command.catalog.relation(table);
    command.change<StatisticsObject>(object->oid, [&](StatisticsObject& changed) {
      changed.columns.clear();
      changed.expressions.clear();
      changed.data.clear();
      const bool is_alone = object->columns.size() + object->expressions.size() == 1;
      for (const int number : object->columns)
        add_element(command, changed, retyped, column_reference(retyped, number), is_alone);
      for (const bound::ExprPtr& expr : object->expressions) {
        // A cast that the new type makes needless may leave a bare column, which stays an expression.
        changed.expressions.push_back(bind_again(expr));
        if (!is_alone && !has_order(command, changed.expressions.back()->type.oid))
          add_element(command, changed, retyped, changed.expressions.back(), is_alone);
      }
    });
  }
}

}  // namespace pgwisp::ddl
