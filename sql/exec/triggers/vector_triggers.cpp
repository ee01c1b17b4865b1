#include "sql/exec/triggers/vector_triggers.h"

#include "sql/context/statement_context.h"
#include "sql/context/text_search.h"
#include "types/define.h"

namespace pgwisp {
namespace {

SqlError vector_trigger_misuse(std::string_view why) { return {SqlState::internal_error, "{}", why}; }

/// Its arguments are the vector's column, the configuration or its column, and the columns of the texts.
class VectorUpdater final : public TriggerFunction {
 public:
  VectorUpdater(bool has_configuration_column, std::span<const int> updated_columns, StatementContext& context)
      : has_configuration_column_(has_configuration_column),
        updated_columns_(updated_columns),
        context_(context),
        analyzers_(context) {}

  std::optional<std::span<const Datum>> call(const TriggerCall& call) override {
    if (text_columns_.empty()) read_arguments(call);
    if (!call.new_row) throw vector_trigger_misuse("tsvector_update_trigger: must be fired for INSERT or UPDATE");
    const std::span<const Datum> values = *call.new_row;
    const Datum configuration =
        has_configuration_column_ ? values[configuration_column_ - 1] : Datum::of_integer(configuration_);
    if (configuration.is_null()) {
      throw SqlError(SqlState::null_value_not_allowed, "configuration column \"{}\" must not be null",
                     call.trigger.arguments[1]);
    }
    if (call.operation == catalog::TriggerEvent::update &&
        std::ranges::find_first_of(text_columns_, updated_columns_) == text_columns_.end())
      return values;
    text_search::Analyzer& analyzer = analyzers_.of(static_cast<Oid>(configuration.integer()));
    analyzer.begin_vector();
    for (const int column : text_columns_) {
      if (!values[column - 1].is_null()) analyzer.add_to_vector(values[column - 1].bytes());
    }
    result_.assign(values.begin(), values.end());
    arena_.reset();
    result_[vector_column_ - 1] = analyzer.finish_vector(arena_).to_datum();
    return result_;
  }

 private:
  void read_arguments(const TriggerCall& call) {
    const std::vector<std::string>& arguments = call.trigger.arguments;
    if (!call.trigger.for_each_row) throw vector_trigger_misuse("tsvector_update_trigger: must be fired for row");
    if (call.trigger.timing != catalog::TriggerTiming::before)
      throw vector_trigger_misuse("tsvector_update_trigger: must be fired BEFORE event");
    if (arguments.size() < 3) {
      throw vector_trigger_misuse(
          "tsvector_update_trigger: arguments must be tsvector_field, ts_config, text_field1, ...)");
    }
    vector_column_ = column_of(call.relation, arguments[0], "tsvector ", {text_search::tsvector_oid}, "tsvector");
    if (has_configuration_column_) {
      configuration_column_ = column_of(call.relation, arguments[1], "configuration ",
                                        {catalog::regconfig_oid, oid::oid, oid::int4}, "regconfig");
    } else {
      configuration_ = qualified_configuration(arguments[1]);
    }
    std::vector<int> texts;
    for (const std::string& name : std::span(arguments).subspan(2))
      texts.push_back(column_of(call.relation, name, "", {oid::text, oid::varchar}, "a character"));
    text_columns_ = std::move(texts);
  }

  int column_of(const catalog::Relation& relation, std::string_view name, std::string_view role,
                std::initializer_list<Oid> types, std::string_view wanted) const {
    for (int number = 1; number <= relation.column_count(); ++number) {
      const catalog::Column& column = relation.column(number);
      if (column.dropped || column.name != name) continue;
      if (std::ranges::count(types, context_.base_type(column.type.oid).oid) != 0) return number;
      throw SqlError(SqlState::datatype_mismatch, "column \"{}\" is not of {} type", name, wanted);
    }
    throw SqlError(SqlState::undefined_column, "{}column \"{}\" does not exist", role, name);
  }

  Oid qualified_configuration(std::string_view name) const {
    bool is_quoted = false;
    for (const char character : name) {
      if (character == '"') is_quoted = !is_quoted;
      if (character == '.' && !is_quoted) return text_configuration_named(name, context_);
    }
    throw SqlError(SqlState::invalid_parameter_value, "text search configuration name \"{}\" must be schema-qualified",
                   name);
  }

  bool has_configuration_column_;
  std::span<const int> updated_columns_;
  StatementContext& context_;
  Analyzers analyzers_;
  int vector_column_ = 0;
  int configuration_column_ = 0;
  Oid configuration_ = oid::none;
  std::vector<int> text_columns_;
  std::vector<Datum> result_;
  Arena arena_;
};

DatumOf<oid::trigger> update_vector_directly(CallFrame&) {
  throw vector_trigger_misuse("tsvector_update_trigger: not fired by trigger manager");
}

constexpr auto vector_trigger_functions =
    builtins(function<update_vector_directly>("tsvector_update_trigger").volatile_(),
             function<update_vector_directly>("tsvector_update_trigger_column").volatile_());

}  // namespace

namespace exec {
extern constinit const Module vector_trigger_module{.functions = vector_trigger_functions};
}

TriggerFunction* start_vector_trigger(const Builtin& function, std::span<const int> updated_columns,
                                      StatementContext& context, Arena& arena) {
  const auto& [with_name, with_column] = vector_trigger_functions;
  if (&function != &with_name && &function != &with_column) return nullptr;
  return arena.make<VectorUpdater>(&function == &with_column, updated_columns, context);
}

}  // namespace pgwisp
