#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "catalog/built_in/virtual_table.h"
#include "catalog/large_objects.h"
#include "catalog/transaction.h"
#include "sql/system/system_table.h"

namespace pgwisp {

/// A value for a system table, converted as its column's type asks. It borrows from what it was made of.
class Cell {
 public:
  using Value = std::variant<Datum, std::string_view, std::span<const std::string>, std::span<const Oid>,
                             std::span<const int>, std::span<const catalog::AclItem>, std::span<const catalog::Option>>;

  Cell(Datum value) : value_(value) {}
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  Cell(T value) : value_(Datum::of_integer(static_cast<std::int64_t>(value))) {}
  Cell(float value) : value_(Datum::of_double(value)) {}
  Cell(const char* text) : value_(std::string_view(text)) {}
  Cell(std::string_view text) : value_(text) {}
  Cell(const std::string& text) : value_(std::string_view(text)) {}
  /// An empty list of options is NULL; other lists are arrays, or vectors.
  template <class T>
  Cell(const std::vector<T>& list) : value_(std::span<const T>(list)) {}
  template <class T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : null()) {}

  static Cell null() { return Datum::null(); }
  /// The value if the condition holds, or else NULL.
  static Cell when(bool condition, Cell value) { return condition ? value : null(); }
  static Cell unless_empty(const auto& value) { return when(!std::empty(value), value); }

  const Value& value() const { return value_; }

 private:
  Value value_;
};

struct NamedCell {
  std::string_view column;
  Cell cell;
};

/// Collects the rows of one scan of a system table, and narrows the objects that they come from by its key.
class SystemRows {
 public:
  SystemRows(const catalog::Relation& table, StatementContext& context, Arena& arena, std::vector<const Datum*>& rows,
             catalog::VirtualTable::Key key);

  const catalog::Relation& table() const { return table_; }
  StatementContext& context() const { return context_; }
  const catalog::Transaction& catalog() const { return catalog_; }

  /// Sets columns of the next row. Those never set are NULL where that is allowed, and else zero or empty.
  /// Those that only other versions have are passed over.
  void set(std::initializer_list<NamedCell> cells);
  /// Sets more columns, and ends the row; it is dropped if it does not match the key.
  void add(std::initializer_list<NamedCell> cells);

  /// The key's value, if it is on this column.
  std::optional<Oid> key_oid(std::string_view column) const;
  std::optional<std::string_view> key_name(std::string_view column) const;
  /// False if the key is on this "char" column and asks for another kind, so that the row need not be made.
  template <class Kind>
  bool admits(std::string_view column, Kind kind) const {
    return !has_key_on(column) || key_.value.integer() == static_cast<char>(kind);
  }

  /// The objects of a kind, built-in ones first. If the key is on one of these two columns, only those that
  /// have its value as their OID or their name.
  template <class T>
  std::vector<const T*> objects(std::string_view oid_column = {}, std::string_view name_column = {}) const {
    std::vector<const T*> typed;
    for (const catalog::Object* object : objects(T::tag, key_oid(oid_column), key_name(name_column))) {
      typed.push_back(static_cast<const T*>(object));
    }
    return typed;
  }
  /// The same for relations, without the system's.
  std::vector<const catalog::Relation*> user_relations(std::string_view oid_column = {},
                                                       std::string_view name_column = {}) const;
  std::vector<catalog::LargeObject> large_objects(std::string_view oid_column = {}) const;

  const std::string& schema_name(const catalog::Object& object) const { return catalog_.schema_name(object.schema); }
  std::string role_name(Oid role) const;

 private:
  std::vector<const catalog::Object*> objects(catalog::ObjectKind kind, std::optional<Oid> oid,
                                              std::optional<std::string_view> name, bool built_in = true) const;
  std::size_t position_of(std::string_view column);
  Datum convert(const Cell& cell, const Type& type);
  bool has_key_on(std::string_view column) const;

  const catalog::Relation& table_;
  StatementContext& context_;
  const catalog::Transaction& catalog_;
  Arena& arena_;
  std::vector<const Datum*>& rows_;
  catalog::VirtualTable::Key key_;
  /// Under any domains.
  std::vector<const Type*> types_;
  std::vector<Datum> defaults_;
  std::vector<Datum> row_;
  /// Where the search for the next column starts, since most are set in order.
  std::size_t next_position_ = 0;
};

/// A role's name, or what PostgreSQL shows for one that is gone.
std::string name_of_role(const catalog::Transaction& catalog, Oid role);

}  // namespace pgwisp
