#include "conversion/encoding.h"
#include "sql/system/functions/modules.h"
#include "types/call_context.h"
#include "types/define.h"

/// The functions that name and number encodings.
namespace pgwisp {
namespace {

Name name_of(std::int32_t id) {
  const Encoding* encoding = Encoding::find(id);
  return encoding != nullptr ? encoding->name() : "";
}

std::int32_t id_of(Name name) {
  const Encoding* encoding = Encoding::find(name.view());
  return encoding != nullptr ? encoding->id() : -1;
}

std::optional<std::int32_t> max_character_size(std::int32_t id) {
  const Encoding* encoding = Encoding::find(id);
  return encoding != nullptr ? std::optional(encoding->max_character_size()) : std::nullopt;
}

Name database_encoding() { return Encoding::utf8().name(); }

Name client_encoding(CallFrame& frame) {
  const Encoding* encoding = frame.context().formats().client_encoding;
  return encoding != nullptr ? Name(encoding->name()) : database_encoding();
}

constexpr auto encoding_functions = builtins(
    function<name_of>("pg_encoding_to_char").stable(), function<id_of>("pg_char_to_encoding").stable(),
    function<max_character_size>("pg_encoding_max_length"), function<database_encoding>("getdatabaseencoding").stable(),
    function<client_encoding>("pg_client_encoding").stable());

}  // namespace

constinit const Module encoding_information_module{.functions = encoding_functions};

}  // namespace pgwisp
