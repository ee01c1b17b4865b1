#include "base/sql_error.h"

namespace pgwisp {

std::string sql_state_code(SqlState state) {
  std::string code;
  for (int shift = 32; shift >= 0; shift -= 8) code += static_cast<char>(static_cast<std::uint64_t>(state) >> shift);
  return code;
}

SqlError::SqlError(Diagnostic fields) : fields_(std::make_shared<Diagnostic>(std::move(fields))) {}

SqlError::SqlError(const SourcePlace& origin, SqlState state, fmt::string_view format, fmt::format_args arguments)
    : SqlError(Diagnostic{.state = state, .message = fmt::vformat(format, arguments), .origin = origin}) {}

SqlError SqlError::with(std::string Diagnostic::* field, fmt::string_view format, fmt::format_args arguments) {
  (*fields_).*field = fmt::vformat(format, arguments);
  return *this;
}

SqlError SqlError::at(int location) {
  if (fields_->location < 0) fields_->location = location;
  return *this;
}

SqlError SqlError::on_table(std::string_view schema, std::string_view table) {
  fields_->schema = schema;
  fields_->table = table;
  return *this;
}

SqlError SqlError::found_in(std::optional<Versions> versions) {
  if (versions) fields_->hint += (fields_->hint.empty() ? "" : " ") + versions->hint();
  return *this;
}

SqlError SqlError::on_column(std::string_view column) {
  fields_->column = column;
  return *this;
}

SqlError SqlError::on_constraint(std::string_view constraint) {
  fields_->constraint = constraint;
  return *this;
}

SqlError SqlError::in_routine(std::string_view routine) {
  fields_->routine = routine;
  return *this;
}

SqlError SqlError::fatal() {
  fields_->severity = Severity::fatal;
  return *this;
}

void SqlError::add_context(std::string_view line) {
  if (!fields_->context.empty()) fields_->context += '\n';
  fields_->context += line;
}

const char* SqlError::what() const noexcept { return fields_->message.c_str(); }

SqlError not_supported(std::string_view feature) {
  return {SqlState::feature_not_supported, "pgwisp does not support {}", feature};
}

}  // namespace pgwisp
