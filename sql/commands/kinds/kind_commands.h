#pragma once

#include "sql/commands/objects/lookup.h"

namespace pgwisp::ddl {

class Erasure;

/// A request to find what a statement names. The name's schema exists, if it has one.
struct Lookup {
  /// Raises the error, or with `if_exists` gives it as a notice and returns no object.
  Target missing(const SqlError& error) const;
  /// The object, or if it is null, `missing` with that kind's usual error.
  Target or_missing(const Object* found, ObjectKind sought) const;
  /// With `if_exists`, gives a notice and true if one of the types in the name is missing.
  bool skips_missing_type() const;

  Command& command;
  const ast::ObjectName& written;
  catalog::QualifiedName name;
  ObjectKind kind;
  LockMode mode;
  bool if_exists;
  Purpose purpose;
};

/// A set of `ast::ObjectType`s.
class Words {
 public:
  static constexpr int limit = 64;

  constexpr Words() = default;
  constexpr Words(std::initializer_list<ast::ObjectType> words) {
    for (const ast::ObjectType word : words) bits_ |= bit_of(word);
  }
  constexpr bool has(ast::ObjectType word) const { return (bits_ & bit_of(word)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }

 private:
  static constexpr std::uint64_t bit_of(ast::ObjectType word) { return std::uint64_t{1} << static_cast<int>(word); }

  std::uint64_t bits_ = 0;
};

/// What the statements that take objects of any kind do with one row of the table of kinds. By the time that one of
/// these functions changes a target, it is locked and the user's control of it is checked. A statement whose function
/// is null raises 0A000.
struct KindCommands {
  /// As messages and `pg_describe_object` name it. The address exists.
  std::string (*describe)(const Command& command, const catalog::Address& address);
  /// The words for it after DROP, ALTER, COMMENT ON and GRANT ... ON; none if no statement names it.
  Words words = {};
  Target (*find)(const Lookup& lookup) = nullptr;
  void (*comment)(Command& command, const Target& target, const ast::Comment& statement) = nullptr;
  void (*rename)(Command& command, const Target& target, const ast::Rename& statement) = nullptr;
  void (*move)(Command& command, const Object& object, const ast::SetSchema& statement) = nullptr;
  void (*change_owner)(Command& command, const Object& object, Oid owner) = nullptr;
  /// Takes what is dropped out of the objects that stay, and frees its store. Null if erasing the object is all.
  void (*detach)(Erasure& erasure, const Object& holder, const catalog::Address& address) = nullptr;
  /// Raises 42501 unless the user may alter and drop the object. Null if its owner may.
  void (*require_control)(const Command& command, const Object& object) = nullptr;
};

#define PGWISP_DECLARE_COMMANDS(name, table) extern const KindCommands commands_for_##name;
PGWISP_OBJECT_KINDS(PGWISP_DECLARE_COMMANDS)
#undef PGWISP_DECLARE_COMMANDS

const KindCommands& commands_of(ObjectKind kind);
std::optional<ObjectKind> find_kind_named(ast::ObjectType word);
/// Raises 0A000 if no kind has the word.
ObjectKind kind_named(ast::ObjectType word);
void require_control(const Command& command, const Object& object);

}  // namespace pgwisp::ddl
