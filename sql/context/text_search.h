#pragma once

#include <map>

#include "catalog/objects/text_search.h"
#include "types/search/analyzer.h"

/// Text search as a session's catalog and settings define it.
namespace pgwisp {

class StatementContext;

inline constexpr std::string_view default_configuration_setting = "default_text_search_config";

/// Of a dotted name in a text. Raises 42704 if there is none.
Oid text_configuration_named(std::string_view name, StatementContext& context);
/// The one that `default_text_search_config` names.
Oid default_text_configuration(StatementContext& context);

/// These raise XX000 for an OID that is of no such object, as PostgreSQL does.
const catalog::TextConfiguration& text_configuration(Oid configuration, StatementContext& context);
std::unique_ptr<text_search::Dictionary> open_dictionary(Oid dictionary, StatementContext& context);
/// Raises an error for options that its template does not take.
std::unique_ptr<text_search::Dictionary> open_dictionary(const catalog::TextDictionary& dictionary,
                                                         StatementContext& context);

/// The analyzers that one call in a statement has needed. They last until the catalog changes.
class Analyzers {
 public:
  explicit Analyzers(StatementContext& context) : context_(context) {}

  /// Valid until the next call.
  text_search::Analyzer& of(Oid configuration);
  Oid default_configuration();

 private:
  void catch_up();

  StatementContext& context_;
  std::uint64_t catalog_version_ = 0;
  std::map<Oid, std::unique_ptr<text_search::Analyzer>> analyzers_;
  std::uint64_t settings_version_ = 0;
  Oid default_configuration_ = oid::none;
};

}  // namespace pgwisp
