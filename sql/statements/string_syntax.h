#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

/// The settings that change what the strings in SQL text mean.
namespace pgwisp {

namespace catalog {
struct Routine;
}
class StatementContext;

/// Raises 22P06 if the text has a `\'` that `backslash_quote` forbids.
void check_backslash_quotes(std::string_view text, StatementContext& session);

/// While `standard_conforming_strings` is off, each plain string with a backslash gets an E in front, with a warning.
/// So nothing that reads or keeps the text afterwards depends on that setting. Nothing if the text stays as it is.
std::optional<std::string> with_standard_strings(std::string_view text, StatementContext& session);
/// The same for a routine's source: a changed copy, or null.
std::shared_ptr<const catalog::Routine> with_standard_strings(const catalog::Routine& routine,
                                                              StatementContext& session);

}  // namespace pgwisp
