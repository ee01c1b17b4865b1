#include "sql/context/text_search.h"

#include "base/ascii.h"
#include "catalog/transaction.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

template <class T>
const T& text_search_object(Oid oid, std::string_view noun, StatementContext& context) {
  const T* found = context.catalog().find<T>(oid);
  if (found != nullptr && context.catalog().is_installed(*found)) return *found;
  throw SqlError(SqlState::internal_error, "cache lookup failed for text search {} {}", noun, oid);
}

class ConfiguredAnalyzer final : public text_search::Analyzer {
 public:
  ConfiguredAnalyzer(Oid configuration, StatementContext& context)
      : Analyzer(context), session_(context), mapping_(text_configuration(configuration, context).dictionaries) {}

 private:
  std::vector<text_search::Dictionary*> dictionaries_for(text_search::TokenType type) override {
    std::vector<text_search::Dictionary*> found;
    for (const Oid oid : mapping_[static_cast<std::size_t>(type)]) {
      std::unique_ptr<text_search::Dictionary>& dictionary = opened_[oid];
      if (dictionary == nullptr) dictionary = open_dictionary(oid, session_);
      found.push_back(dictionary.get());
    }
    return found;
  }

  StatementContext& session_;
  text_search::ByTokenType<std::vector<Oid>> mapping_;
  std::map<Oid, std::unique_ptr<text_search::Dictionary>> opened_;
};

}  // namespace

Oid text_configuration_named(std::string_view name, StatementContext& context) {
  // The type's input would take these for OIDs.
  if (name == "-" || (!name.empty() && std::ranges::all_of(name, ascii::is_digit)))
    throw SqlError(SqlState::undefined_object, "text search configuration \"{}\" does not exist", name);
  Arena arena;
  return static_cast<Oid>(ValueIo(context, arena, catalog::regconfig_oid).input(name).integer());
}

Oid default_text_configuration(StatementContext& context) {
  return text_configuration_named(context.setting(default_configuration_setting), context);
}

const catalog::TextConfiguration& text_configuration(Oid configuration, StatementContext& context) {
  return text_search_object<catalog::TextConfiguration>(configuration, "configuration", context);
}

std::unique_ptr<text_search::Dictionary> open_dictionary(Oid dictionary, StatementContext& context) {
  return open_dictionary(text_search_object<catalog::TextDictionary>(dictionary, "dictionary", context), context);
}

std::unique_ptr<text_search::Dictionary> open_dictionary(const catalog::TextDictionary& dictionary,
                                                         StatementContext& context) {
  const auto& model = context.catalog().get<catalog::TextTemplate>(dictionary.text_template);
  return model.behaviour->make(dictionary.options, context.collation(oid::default_collation));
}

void Analyzers::catch_up() {
  if (std::exchange(catalog_version_, context_.catalog().version()) == context_.catalog().version()) return;
  analyzers_.clear();
  default_configuration_ = oid::none;
}

text_search::Analyzer& Analyzers::of(Oid configuration) {
  catch_up();
  std::unique_ptr<text_search::Analyzer>& analyzer = analyzers_[configuration];
  if (analyzer == nullptr) analyzer = std::make_unique<ConfiguredAnalyzer>(configuration, context_);
  return *analyzer;
}

Oid Analyzers::default_configuration() {
  catch_up();
  if (default_configuration_ == oid::none || settings_version_ != context_.settings().version()) {
    default_configuration_ = default_text_configuration(context_);
    settings_version_ = context_.settings().version();
  }
  return default_configuration_;
}

}  // namespace pgwisp
