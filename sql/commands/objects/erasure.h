#pragma once

#include <map>
#include <set>

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Takes what is dropped out of the objects that stay, and then erases the rest.
class Erasure {
 public:
  /// Drops exactly these, which are locked and include all that depends on them.
  static void run(Command& command, const std::vector<catalog::Address>& doomed);

  /// The one copy of an object that takes all its changes; null if it is dropped as a whole.
  template <class T>
  T* survivor(Oid oid) {
    if (whole_.contains(oid)) return nullptr;
    std::shared_ptr<Object>& copy = survivors_[oid];
    if (!copy) copy = command.catalog.edit<T>(oid);
    return static_cast<T*>(copy.get());
  }

  Command& command;
  /// The row types that lose a field.
  std::set<Oid> narrowed_types;

 private:
  explicit Erasure(Command& running) : command(running) {}

  std::set<Oid> whole_;
  std::map<Oid, std::shared_ptr<Object>> survivors_;
};

}  // namespace pgwisp::ddl
