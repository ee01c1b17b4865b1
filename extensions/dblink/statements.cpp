#include <fmt/format.h>
#include "base/sql_error.h"

#include <algorithm>

#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/routines/text_query.h"
#include "sql/system/object_lookup.h"
#include "storage/locks/lock_tag.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/text/quoting.h"

// The `dblink_build_sql_*` functions, which write a statement from a local row.
namespace pgwisp {
namespace {

using Numbers = ArrayOf<oid::int2vector>;

/// A table, and some of its columns as a key.
class KeyedTable {
 public:
  KeyedTable(CallFrame& frame, Text name, const Numbers& numbers, std::int32_t count) : frame_(frame) {
    catalog::Transaction& catalog = statement_context(frame).catalog();
    const catalog::Relation& table =
        catalog.open_relation(look_up_object(statement_context(frame), oid::regclass, name).value_or(oid::none),
                              storage::LockMode::access_share);
    catalog::require_privilege(catalog, catalog.role(), table, catalog::privilege::select);
    name_ = deparse::object_name(catalog, table);
    for (const catalog::Column& column : table.columns) {
      if (!column.dropped) columns_.push_back(quote_identifier(column.name));
    }
    for (const Datum number : numbers) {
      if (std::ssize(key_) >= count) break;
      if (number.integer() < 1 || number.integer() > std::ssize(columns_))
        throw SqlError(SqlState::invalid_parameter_value, "invalid attribute number {}", number.integer());
      key_.push_back(number.integer() - 1);
    }
    if (key_.empty()) throw SqlError(SqlState::invalid_parameter_value, "number of key attributes must be > 0");
  }

  const std::string& name() const { return name_; }
  const std::vector<std::string>& columns() const { return columns_; }

  std::string condition(const TextArray& values, std::string_view which) const {
    require_whole_key(values, which);
    std::vector<std::string> tests;
    for (const Datum value : values)
      tests.push_back(columns_[key_[tests.size()]] +
                      (value.is_null() ? " IS NULL" : " = " + quote_literal(value.bytes())));
    return fmt::format("{}", fmt::join(tests, " AND "));
  }

  /// The literals of the row with one key, but with the other in its place.
  std::vector<std::string> literals(const TextArray& source_key, const TextArray& target_key) const {
    const std::string sql = fmt::format("SELECT * FROM {} WHERE {}", name_, condition(source_key, "source"));
    require_whole_key(target_key, "target");
    const TextQuery source(sql, statement_context(frame_), frame_.arena());
    if (source.rows.size() != 1) {
      throw SqlError(SqlState::cardinality_violation, "{}",
                     source.rows.empty() ? "source row not found" : "source criteria matched more than one record");
    }
    std::vector<std::string> all;
    for (const TextQuery::Cell& cell : source.rows[0]) all.push_back(cell ? quote_literal(*cell) : "NULL");
    for (std::size_t index = key_.size(); index-- > 0;)
      all[key_[index]] = target_key[index].is_null() ? "NULL" : quote_literal(target_key[index].bytes());
    return all;
  }

 private:
  void require_whole_key(const TextArray& values, std::string_view which) const {
    if (values.size() != key_.size())
      throw SqlError(SqlState::array_subscript_error, "{} key array length must match number of key attributes", which);
  }

  CallFrame& frame_;
  std::string name_;
  std::vector<std::string> columns_;
  /// Places in `columns_`.
  std::vector<std::size_t> key_;
};

Text build_insert(CallFrame& frame, Text name, Numbers numbers, std::int32_t count, TextArray source,
                  TextArray target) {
  const KeyedTable table(frame, name, numbers, count);
  return frame.arena().copy(fmt::format("INSERT INTO {}({}) VALUES({})", table.name(), fmt::join(table.columns(), ","),
                                        fmt::join(table.literals(source, target), ",")));
}

Text build_update(CallFrame& frame, Text name, Numbers numbers, std::int32_t count, TextArray source,
                  TextArray target) {
  const KeyedTable table(frame, name, numbers, count);
  std::vector<std::string> changes = table.literals(source, target);
  for (std::size_t index = 0; index < changes.size(); ++index) changes[index].insert(0, table.columns()[index] + " = ");
  return frame.arena().copy(fmt::format("UPDATE {} SET {} WHERE {}", table.name(), fmt::join(changes, ", "),
                                        table.condition(target, "target")));
}

Text build_delete(CallFrame& frame, Text name, Numbers numbers, std::int32_t count, TextArray target) {
  const KeyedTable table(frame, name, numbers, count);
  return frame.arena().copy(fmt::format("DELETE FROM {} WHERE {}", table.name(), table.condition(target, "target")));
}

constexpr auto functions = builtins(function<build_insert>("dblink_build_sql_insert").volatile_(),
                                    function<build_update>("dblink_build_sql_update").volatile_(),
                                    function<build_delete>("dblink_build_sql_delete").volatile_());

}  // namespace

extern constinit const Module dblink_statement_module{.functions = functions};

}  // namespace pgwisp
