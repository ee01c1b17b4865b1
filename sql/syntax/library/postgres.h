#pragma once

// What PostgreSQL's headers include of the system's, so that none of it lands in the namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/types.h>
// NOLINTEND(modernize-deprecated-headers)

/// PostgreSQL's nodes, as libpg_query ships them. Many have the name of something of pgwisp's.
namespace pgwisp::pg {
extern "C" {
// clang-format off
#include <postgres.h>
#include <nodes/parsenodes.h>
// clang-format on
}
}  // namespace pgwisp::pg

// These would change the headers that come after.
#undef fprintf
#undef gettext
#undef dgettext
#undef ngettext
#undef dngettext
#undef likely
#undef unlikely
#undef printf
#undef qsort
#undef snprintf
#undef sprintf
#undef strerror
#undef strerror_r
#undef vfprintf
#undef vprintf
#undef vsnprintf
#undef vsprintf
