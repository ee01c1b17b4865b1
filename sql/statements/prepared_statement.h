#pragma once

#include <array>
#include <map>
#include <optional>

#include "sql/bind/binder.h"
#include "sql/statements/compiled_statement.h"

namespace pgwisp {

/// One session's statement: its text, its compiled form and the values of its lifted literals.
/// It compiles again when the catalog or the settings have changed. One object serves text after text.
/// All but `set_text` need an open transaction.
class PreparedStatement {
 public:
  /// Copies the text, and forgets the statement before.
  void set_text(std::string_view text);
  void clear() noexcept;

  /// Takes the text's compiled form from the plan cache, if it is there.
  bool load_cached(const ParameterTypes& parameters, RunContext& session);
  /// Compiles the text, which parses as `parsed`: one statement or none.
  void compile_text(std::shared_ptr<const ParsedText> parsed, const ParameterTypes& parameters, Planning planning,
                    RunContext& session);
  /// Compiles a statement of `parsed` that is part of a longer text or of another statement.
  void compile_part(std::shared_ptr<const ParsedText> parsed, const syntax::Statement& statement,
                    const ParameterTypes& parameters, Planning planning, RunContext& session);
  /// From now on a compilation that changes the result's columns raises 0A000.
  void fix_result() { has_fixed_result_ = true; }

  /// Brings `compiled` up to date.
  void revalidate(RunContext& session);
  /// Also sees that a query has a plan, and takes its table locks.
  void make_runnable(RunContext& session);
  /// Call after `make_runnable`, each time that parameters are bound.
  void count_run(RunContext& session) {
    ++runs;
    if (compiled_->plan != nullptr && compiled_->plan->needs_parameters) [[unlikely]]
      require_custom_run(session);
  }

  bool is_compiled() const { return compiled_ != nullptr; }
  std::string_view text() const { return text_; }
  /// Null if the statement is the whole of its text.
  const syntax::Statement* part() const { return part_; }
  const std::shared_ptr<const CompiledStatement>& compiled() const { return compiled_; }
  /// What the plan reads after the statement's own parameters.
  std::span<const Datum> lifted_values() const { return lifted_values_; }

  /// For `pg_prepared_statements`.
  bool is_from_sql = false;
  std::int64_t prepare_time = 0;
  std::int64_t runs = 0;

 private:
  void require_custom_run(RunContext& session) const;
  bool evaluate_literals(const CompiledStatement& compiled, RunContext& session);
  bool load_another(RunContext& session);
  void compile_again(Planning planning, RunContext& session);
  void adopt(std::shared_ptr<const CompiledStatement> compiled, RunContext& session);
  void require_same_result(const CompiledStatement& compiled) const;

  Arena text_arena_;
  std::string_view text_;
  std::shared_ptr<const CompiledStatement> compiled_;
  Arena value_arena_;
  std::vector<Datum> lifted_values_;
  /// If one of those is such as 'today': `ControlledSources::frozen_time` when it was read.
  std::optional<std::int64_t> lifted_at_;
  /// Kept only by `compile_part`; otherwise the text is parsed again when need be.
  std::shared_ptr<const ParsedText> source_;
  const syntax::Statement* part_ = nullptr;
  bool has_fixed_result_ = false;
};

/// A session's prepared statements, which PREPARE and Parse name alike. No transaction affects them.
class PreparedStatements {
 public:
  using Named = std::map<std::string, std::unique_ptr<PreparedStatement>, std::less<>>;

  PreparedStatement& unnamed() { return unnamed_; }
  /// Holds the text of a simple query, or of a Parse until it has a name.
  PreparedStatement& transient();
  /// Gives the transient statement a name; raises 42P05 if that is taken.
  void keep_transient(std::string_view name);
  void add(std::string_view name, std::unique_ptr<PreparedStatement>&& statement);
  /// Raises 26000.
  PreparedStatement& get(std::string_view name);
  /// Null if there is none.
  PreparedStatement* find(std::string_view name);
  void drop(std::string_view name);
  void drop_named();
  /// A routine can drop the statement that called it, so none is freed until this is called between messages.
  void free_dropped() noexcept { dropped_.clear(); }
  const Named& named() const { return named_; }

  /// Spares each Parse an allocation.
  ParameterTypes declared_types;

 private:
  PreparedStatement unnamed_;
  std::unique_ptr<PreparedStatement> transient_;
  Named named_;
  /// Spares most look-ups the tree: the entry last found for each hash of a name.
  std::array<const Named::value_type*, 256> recent_{};
  std::vector<std::unique_ptr<PreparedStatement>> dropped_;
};

}  // namespace pgwisp
