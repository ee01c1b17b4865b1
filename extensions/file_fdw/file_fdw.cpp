#include "sql/commands/copy/options.h"
#include "sql/commands/external/wrapper_functions.h"
#include "types/extension.h"

// The file_fdw extension. Its objects can be defined, but it never opens a file or runs a program.
namespace pgwisp {
namespace {

using ddl::OptionsOf;

std::string options_of(OptionsOf holder) {
  if (holder == OptionsOf::column) return "force_not_null force_null";
  if (holder != OptionsOf::table) return "";
  return ddl::option_names({{"filename program format header delimiter quote escape null encoding"},
                            {"default", since(16)},
                            {"on_error log_verbosity reject_limit", since(18)}});
}

void require_right_to_name(const syntax::Option& source, const catalog::Transaction& catalog) {
  const std::string_view name = source.name == "filename" ? "pg_read_server_files" : "pg_execute_server_program";
  if (catalog::has_privileges_of(catalog, catalog.role(), catalog.find_role(name)->oid)) return;
  throw SqlError(SqlState::insufficient_privilege,
                 "only superuser or a role with privileges of the {} role may specify the {} option of a file_fdw "
                 "foreign table",
                 name, source.name);
}

Void validate(CallFrame& frame, TextArray options, Oid system_table) {
  StatementContext& context = statement_context(frame);
  const auto holder = static_cast<OptionsOf>(system_table);
  std::vector<syntax::Option> for_copy;
  bool has_source = false;
  for (const syntax::Option& option : ddl::known_options(options, options_of(holder), ddl::invalid_option_name)) {
    if (holder == OptionsOf::column) {
      option.as_boolean();
    } else if (option.name == "filename" || option.name == "program") {
      if (std::exchange(has_source, true)) throw SqlError(SqlState::syntax_error, "conflicting or redundant options");
      require_right_to_name(option, context.catalog());
    } else {
      for_copy.push_back(option);
    }
  }
  [[maybe_unused]] const CopyOptions checked({.is_from = true, .options = for_copy}, context);
  if (holder == OptionsOf::table && !has_source) {
    throw SqlError(static_cast<SqlState>(pack_sql_state("HV002")),
                   "either filename or program is required for file_fdw foreign tables");
  }
  return {};
}

constexpr auto functions = builtins(function<ddl::unused_handler>("file_fdw_handler").volatile_(),
                                    function<validate>("file_fdw_validator").volatile_());

constexpr std::string_view script =
    "CREATE FOREIGN DATA WRAPPER file_fdw HANDLER file_fdw_handler VALIDATOR file_fdw_validator";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor file_fdw_extension{.name = "file_fdw",
                                                              .comment = "foreign-data wrapper for flat file access",
                                                              .versions = versions,
                                                              .modules = modules,
                                                              .script = script};

}  // namespace pgwisp
