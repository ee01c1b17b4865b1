#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "types/oid.h"

namespace pgwisp::catalog {

class Transaction;

/// How much must stay the same for some names to mean the same, from the least to the most.
enum class NameReach : std::uint8_t {
  /// The objects that are not temporary, in whichever database.
  lasting,
  /// Also the session's temporary objects.
  own_temporary,
  /// Every object, and the database's name.
  everything,
};

/// What the look-ups of one statement depended on.
struct NamesUsed {
  NameReach reach = NameReach::everything;
  /// Of relations and types, which a temporary one would hide.
  std::vector<std::string> unqualified;

  bool is_any_hidden(const Transaction& catalog) const;
};

/// Notes a transaction's look-ups by name while it lives. Of nested ones, the innermost does.
class NameLog {
 public:
  explicit NameLog(Transaction& catalog);
  NameLog(const NameLog&) = delete;
  NameLog& operator=(const NameLog&) = delete;
  ~NameLog();

  /// For an object that is given by its OID, such as the type of a parameter.
  void note_object(Oid oid);
  NamesUsed names_used() const;

 private:
  friend class Transaction;

  void widen(NameReach reach);
  void note_schema(std::string_view name);
  void note_unqualified(std::string_view name);

  Transaction& catalog_;
  NameLog* outer_ = nullptr;
  NameReach reach_ = NameReach::lasting;
  std::set<std::string, std::less<>> unqualified_;
};

}  // namespace pgwisp::catalog
