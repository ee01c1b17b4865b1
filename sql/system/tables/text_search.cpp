#include "catalog/objects/text_search.h"

#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/registry.h"
#include "types/text/quoting.h"

namespace pgwisp::system_tables {
namespace {

Oid support_function_oid(std::string_view name) { return registry::functions_named(name).front().oid; }

void pg_ts_parser(SystemRows& rows) {
  for (const auto* parser : rows.objects<catalog::TextParser>("oid", "prsname")) {
    rows.add({{"oid", parser->oid},
              {"prsname", parser->name},
              {"prsnamespace", parser->schema},
              {"prsstart", support_function_oid("prsd_start")},
              {"prstoken", support_function_oid("prsd_nexttoken")},
              {"prsend", support_function_oid("prsd_end")},
              {"prsheadline", parser->makes_headlines ? support_function_oid("prsd_headline") : oid::none},
              {"prslextype", support_function_oid("prsd_lextype")}});
  }
}

void pg_ts_template(SystemRows& rows) {
  for (const auto* model : rows.objects<catalog::TextTemplate>("oid", "tmplname")) {
    rows.add({{"oid", model->oid},
              {"tmplname", model->name},
              {"tmplnamespace", rows.catalog().schema_of(*model)},
              {"tmplinit", support_function_oid(model->behaviour->init_function)},
              {"tmpllexize", support_function_oid(model->behaviour->lexize_function)}});
  }
}

void pg_ts_dict(SystemRows& rows) {
  for (const auto* dictionary : rows.objects<catalog::TextDictionary>("oid", "dictname")) {
    std::string options;
    for (const text_search::Option& option : dictionary->options) {
      options += fmt::format("{}{} = {}", options.empty() ? "" : ", ", quote_identifier(option.name),
                             option.is_number ? option.value : quote_literal(option.value));
    }
    rows.add({{"oid", dictionary->oid},
              {"dictname", dictionary->name},
              {"dictnamespace", rows.catalog().schema_of(*dictionary)},
              {"dictowner", dictionary->owner},
              {"dicttemplate", dictionary->text_template},
              {"dictinitoption", Cell::unless_empty(options)}});
  }
}

void pg_ts_config(SystemRows& rows) {
  for (const auto* configuration : rows.objects<catalog::TextConfiguration>("oid", "cfgname")) {
    rows.add({{"oid", configuration->oid},
              {"cfgname", configuration->name},
              {"cfgnamespace", configuration->schema},
              {"cfgowner", configuration->owner},
              {"cfgparser", configuration->parser}});
  }
}

void pg_ts_config_map(SystemRows& rows) {
  for (const auto* configuration : rows.objects<catalog::TextConfiguration>("mapcfg")) {
    for (std::size_t type = 0; type < configuration->dictionaries.size(); ++type) {
      for (int number = 0; const Oid dictionary : configuration->dictionaries[type]) {
        rows.add(
            {{"mapcfg", configuration->oid}, {"maptokentype", type}, {"mapseqno", ++number}, {"mapdict", dictionary}});
      }
    }
  }
}

constexpr SystemTable text_search_definitions[] = {
    {3600, "pg_ts_dict", 10068, 10067,
     "*oid oid, dictname name, dictnamespace oid, dictowner oid, dicttemplate oid, dictinitoption text?", pg_ts_dict,
     30},
    {3601, "pg_ts_parser", 10070, 10069,
     "oid oid, prsname name, prsnamespace oid, prsstart regproc, prstoken regproc, prsend regproc, "
     "prsheadline regproc, prslextype regproc",
     pg_ts_parser},
    {3602, "pg_ts_config", 10064, 10063, "*oid oid, cfgname name, cfgnamespace oid, cfgowner oid, cfgparser oid",
     pg_ts_config, 30},
    {3603, "pg_ts_config_map", 10066, 10065, "*mapcfg oid, maptokentype int4, mapseqno int4, mapdict oid",
     pg_ts_config_map, 550},
    {3764, "pg_ts_template", 10072, 10071,
     "oid oid, tmplname name, tmplnamespace oid, tmplinit regproc, tmpllexize regproc", pg_ts_template, 5},
};

}  // namespace

constinit const Group text_search_tables = text_search_definitions;

}  // namespace pgwisp::system_tables
