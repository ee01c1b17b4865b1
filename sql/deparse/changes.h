#pragma once

#include "base/pg_version.h"

/// How the texts of definitions differ between versions.
namespace pgwisp::changes {

/// A view has no OLD and NEW beside its sources, so the columns of a lone source need no name before them.
inline constexpr Versions views_lack_old_and_new = since(16);
/// IS DOCUMENT has no parentheses around it, and in the pretty style has them around its operand.
inline constexpr Versions bare_document_test = since(16);
/// Only INSERT writes AS before the alias of its table.
inline constexpr Versions bare_target_aliases = since(16);

}  // namespace pgwisp::changes
