#pragma once

#include <map>

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// The arguments of a function that restores or clears statistics, by name.
class ImportArguments {
 public:
  struct Parameter {
    std::string_view name;
    Oid type;
  };

  /// From names and values in turn. It warns of each that is none of the parameters, and leaves it out.
  static ImportArguments of_pairs(CallFrame& frame, std::span<const Parameter> parameters);
  /// From one value for each of the first parameters.
  static ImportArguments in_order(CallFrame& frame, std::span<const Parameter> parameters);

  /// NULL if it was not given.
  Datum operator[](std::string_view name) const;
  bool has(std::string_view name) const { return values_.contains(name); }
  Datum required(std::string_view name) const;
  /// The one that "schemaname" and "relname" name, locked. The user must be allowed to analyze it.
  const Relation& open_relation() const;

  /// A fault of a figure is only a warning, so that a restore goes on.
  void reject(const SqlError& fault);
  bool are_all_taken() const { return are_all_taken_; }

 private:
  explicit ImportArguments(CallFrame& frame) : command_(statement_context(frame)) {}

  Command command_;
  std::map<std::string_view, Datum> values_;
  bool are_all_taken_ = true;
};

}  // namespace pgwisp::ddl
