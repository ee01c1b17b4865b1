#pragma once

#include "sql/bind/binder.h"
#include "sql/statements/cache/literal_scanner.h"
#include "sql/statements/compiled_statement.h"

/// Compiled statements in the thread's cache, by the shape of their text. A query serves every database and session
/// in which it `holds_in`; any other statement is only parsed, and serves all.
namespace pgwisp::plan_cache {

/// All that tells two compilations apart.
struct Key {
  const ScannedText& text;
  const ParameterTypes& parameters;
  const catalog::Transaction& catalog;
  /// Null in a failed transaction, where no query can match.
  const BindingEnvironment* environment;
};

/// Null for a miss.
std::shared_ptr<const CompiledStatement> find(const Key& key);

/// Whether to compile the text for the cache. That makes a long one dearer, so it has to come twice.
bool admits(const ScannedText& text);

/// Replaces what `find` would give. `fixed_literals` are those that a later text must repeat. `measured_bytes` is what
/// compiling left allocated, if that is known.
void insert(const Key& key, const std::vector<int>& fixed_literals, std::shared_ptr<const CompiledStatement> statement,
            std::size_t measured_bytes);

/// For a query of this text whose tables have outgrown its plan in the transaction's database. Forks whose tables
/// have not go on finding it.
void reject(const CompiledStatement& statement, const ScannedText& text, const catalog::Transaction& catalog);

}  // namespace pgwisp::plan_cache
