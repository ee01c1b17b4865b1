#include "sql/statements/prepared_statement.h"

#include <algorithm>

#include "conversion/utf8.h"
#include "sql/statements/cache/literal_scanner.h"
#include "sql/statements/cache/plan_cache.h"
#include "sql/statements/run_context.h"
#include "sql/statements/truncation_notices.h"
#include "types/text/quoting.h"

namespace pgwisp {
namespace {

constexpr int most_plans_tried = 3;

/// As in PostgreSQL, only the start of a long name counts.
std::string_view significant(std::string_view name) { return utf8::truncate(name, max_name_size); }

/// Drivers end their names with a counter or a digest.
std::uint8_t hash_of_name(std::string_view name) {
  unsigned hash = 0;
  for (const char byte : name.substr(name.size() - std::min<std::size_t>(name.size(), 5))) hash = hash * 11 + byte;
  return hash;
}

}  // namespace

void PreparedStatement::set_text(std::string_view text) {
  clear();
  text_ = text_arena_.copy(text);
}

void PreparedStatement::clear() noexcept {
  compiled_.reset();
  source_.reset();
  lifted_values_.clear();
  runs = 0;
  has_fixed_result_ = false;
  text_ = {};
  text_arena_.reset();
  value_arena_.reset();
}

bool PreparedStatement::load_cached(const ParameterTypes& parameters, RunContext& session) {
  ScannedText& scanned = session.scanned_text();
  if (!scanned.scan(text_)) return false;
  const BindingEnvironment* environment = session.control().has_failed() ? nullptr : &session.environment();
  std::shared_ptr<const CompiledStatement> compiled =
      plan_cache::find({scanned, parameters, session.catalog(), environment});
  if (compiled == nullptr) return false;
  if (!compiled->ends_failure) session.control().require_not_failed();
  if (compiled->is_query) session.control().pin_snapshot();
  if (has_fixed_result_) require_same_result(*compiled);
  if (!evaluate_literals(*compiled, session)) return false;
  compiled_ = std::move(compiled);
  return true;
}

/// A failure leaves the values of the statement before, which it may yet need.
bool PreparedStatement::evaluate_literals(const CompiledStatement& compiled, RunContext& session) {
  const std::int64_t frozen_time = session.sources().frozen_time();
  const std::uint64_t clock_readings = session.clock_readings();
  const std::span<Datum> values = session.scratch().make_array<Datum>(compiled.lifted_values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto value =
        compiled.lifted_values[index].evaluate(session.scanned_text().literals(), session, session.scratch());
    if (!value) return false;
    values[index] = *value;
  }
  lifted_at_ = session.clock_readings() != clock_readings ? std::optional(frozen_time) : std::nullopt;
  lifted_values_.resize(values.size());
  value_arena_.reset();
  std::ranges::transform(values, lifted_values_.begin(), [&](Datum value) { return value.copy(value_arena_); });
  return true;
}

void PreparedStatement::adopt(std::shared_ptr<const CompiledStatement> compiled, RunContext& session) {
  if (has_fixed_result_) require_same_result(*compiled);
  if (!evaluate_literals(*compiled, session)) {
    throw SqlError(SqlState::serialization_failure, "a type that the statement uses was changed concurrently");
  }
  compiled_ = std::move(compiled);
}

void PreparedStatement::compile_text(std::shared_ptr<const ParsedText> parsed, const ParameterTypes& parameters,
                                     Planning planning, RunContext& session) {
  const syntax::Statement* statement = parsed->statements.empty() ? nullptr : parsed->statements.data();
  // A statement that came from the cache would give no notice.
  const bool may_cache = !notify_of_truncations(text_, session) && session.scanned_text().scan(text_) &&
                         plan_cache::admits(session.scanned_text());
  const ScannedText* scanned = may_cache ? &session.scanned_text() : nullptr;
  adopt(compile_statement(std::move(parsed), statement, parameters, scanned, planning, session), session);
}

void PreparedStatement::compile_part(std::shared_ptr<const ParsedText> parsed, const syntax::Statement& statement,
                                     const ParameterTypes& parameters, Planning planning, RunContext& session) {
  source_ = std::move(parsed);
  part_ = &statement;
  adopt(compile_statement(source_, part_, parameters, nullptr, planning, session), session);
}

void PreparedStatement::compile_again(Planning planning, RunContext& session) {
  for (const Oid type : compiled_->parameter_types) {
    if (session.find_type(type) == nullptr)
      throw SqlError(SqlState::internal_error, "cache lookup failed for type {}", type);
  }
  const ParameterTypes parameters{compiled_->parameter_types, false, compiled_->variables};
  if (!compiled_->positioned_tables.empty()) planning = Planning::for_cursor;
  if (source_ != nullptr) {
    compile_part(source_, *part_, parameters, planning, session);
  } else {
    compile_text(std::make_shared<ParsedText>(text_), parameters, planning, session);
  }
}

void PreparedStatement::require_same_result(const CompiledStatement& compiled) const {
  const auto same = [](const ResultColumn& left, const ResultColumn& right) {
    return left.name == right.name && left.type == right.type;
  };
  if (std::ranges::equal(compiled.columns, compiled_->columns, same)) return;
  SqlError error(SqlState::feature_not_supported, "cached plan must not change result type");
  error.in_routine("RevalidateCachedQuery");
  throw error;
}

void PreparedStatement::revalidate(RunContext& session) {
  if (!compiled_->is_query) return;
  const bool has_clock_moved = lifted_at_ && *lifted_at_ != session.sources().frozen_time();
  if (!has_clock_moved && compiled_->holds_in(session.environment(), session.catalog())) return;
  if (source_ == nullptr && load_cached({compiled_->parameter_types}, session)) return;
  compile_again(Planning::optional, session);
}

void PreparedStatement::require_custom_run(RunContext& session) const { require_custom_plan(runs, session); }

/// If the plan is only outgrown, takes one from the cache that another fork has made for other sizes.
bool PreparedStatement::load_another(RunContext& session) {
  if (source_ != nullptr || compiled_->plan == nullptr) return false;
  if (!compiled_->holds_in(session.environment(), session.catalog()) || !session.scanned_text().scan(text_))
    return false;
  plan_cache::reject(*compiled_, session.scanned_text(), session.catalog());
  return load_cached({compiled_->parameter_types}, session);
}

void PreparedStatement::make_runnable(RunContext& session) {
  if (!compiled_->is_query) return;
  session.control().pin_snapshot();
  revalidate(session);
  if (compiled_->plan != nullptr && compiled_->lock_if_current(session)) return;
  for (int tries = 0; tries < most_plans_tried && load_another(session); ++tries) {
    if (compiled_->lock_if_current(session)) return;
  }
  // Binding locks what it names, so this plan holds whatever else others change meanwhile.
  compile_again(Planning::required, session);
  lock_relations(*compiled_->plan, session);
}

PreparedStatement& PreparedStatements::transient() {
  if (transient_ == nullptr) transient_ = std::make_unique<PreparedStatement>();
  return *transient_;
}

void PreparedStatements::keep_transient(std::string_view name) { add(name, std::move(transient_)); }

void PreparedStatements::add(std::string_view name, std::unique_ptr<PreparedStatement>&& statement) {
  if (!named_.try_emplace(std::string(significant(name)), std::move(statement)).second) {
    throw SqlError(SqlState::duplicate_prepared_statement, "prepared statement \"{}\" already exists", name);
  }
}

PreparedStatement* PreparedStatements::find(std::string_view name) {
  if (name.empty()) return unnamed_.is_compiled() ? &unnamed_ : nullptr;
  const Named::value_type*& recent = recent_[hash_of_name(name)];
  if (recent == nullptr || recent->first != name) {
    const auto found = named_.find(significant(name));
    if (found == named_.end()) return nullptr;
    recent = &*found;
  }
  return recent->second.get();
}

PreparedStatement& PreparedStatements::get(std::string_view name) {
  if (PreparedStatement* statement = find(name)) return *statement;
  if (name.empty()) throw SqlError(SqlState::invalid_sql_statement_name, "unnamed prepared statement does not exist");
  throw SqlError(SqlState::invalid_sql_statement_name, "prepared statement \"{}\" does not exist", name)
      .in_routine("FetchPreparedStatement");
}

void PreparedStatements::drop(std::string_view name) {
  if (name.empty()) unnamed_.clear();
  const auto found = named_.find(significant(name));
  if (found == named_.end()) return;
  std::ranges::replace(recent_, &*found, nullptr);
  dropped_.push_back(std::move(found->second));
  named_.erase(found);
}

void PreparedStatements::drop_named() {
  dropped_.reserve(dropped_.size() + named_.size());
  for (auto& [name, statement] : named_) dropped_.push_back(std::move(statement));
  recent_ = {};
  named_.clear();
}

}  // namespace pgwisp
