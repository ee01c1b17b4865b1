#pragma once

#include "catalog/bound/query.h"

/// Whether two bound trees were written alike. Unlike `bound::equal`, it looks inside subqueries.
namespace pgwisp::binding {

/// Of queries that only read.
bool equivalent(const bound::Query& left, const bound::Query& right);
/// Their names do not count.
bool equivalent(const bound::Window& left, const bound::Window& right);

}  // namespace pgwisp::binding
