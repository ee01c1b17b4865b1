#pragma once

#include "types/builtin.h"
#include "types/setting.h"

namespace pgwisp {

namespace text_search {
struct Template;
}

/// A version of an extension that came with a later version of PostgreSQL.
struct LaterVersion {
  std::string_view name;
  Versions versions;
};

/// All there is to an extension. Its members appear in a database with CREATE EXTENSION.
struct ExtensionDescriptor {
  std::string_view name;
  std::string_view comment;
  /// Those that can be installed, all with the same members; the last is the default.
  std::span<const std::string_view> versions;
  /// If not, its members are in pg_catalog.
  bool is_relocatable = true;
  /// Its types, functions, operators, casts and classes.
  Family modules;
  /// The text search template that it provides, with a dictionary, if any.
  const text_search::Template* dictionary_template = nullptr;
  /// Every session has them, as if the extension's library were preloaded.
  std::span<const SettingDefinition> settings;
  /// The procedural language that it provides, if any.
  Oid language = oid::none;
  /// These must be installed first, as CASCADE does.
  std::span<const std::string_view> required_extensions;
  /// SQL that runs in the extension's schema once its modules are installed. What it makes becomes a member.
  std::string_view script;
  /// These follow `versions`. The members that they add are marked with the same versions of PostgreSQL.
  std::span<const LaterVersion> later_versions;
};

/// The OID of an extension's type, which clients expect among those of users' objects. Take any numbers from 1 up that
/// no other extension has; the registry checks that, and users' objects skip them.
constexpr Oid extension_type_oid(std::uint16_t number) { return oid::first_user_object + number; }

}  // namespace pgwisp
