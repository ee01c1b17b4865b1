#pragma once

#include "types/containers/range.h"

/// What the operators of ranges compute, on two ranges of one type. An empty range is before, after and beside nothing.
namespace pgwisp::range_algebra {

/// The B-tree order.
int order(const Range& left, const Range& right);

bool contains_value(const Range& range, Datum value);
bool contains(const Range& whole, const Range& part);
bool contained(const Range& part, const Range& whole);
bool before(const Range& left, const Range& right);
bool after(const Range& later, const Range& earlier);
bool ends_no_later(const Range& left, const Range& right);
bool starts_no_earlier(const Range& left, const Range& right);
bool overlaps(const Range& left, const Range& right);
/// Whether the first is before the second, with no value between them.
bool meets(const Range& first, const Range& second);
bool adjacent(const Range& one, const Range& other);

/// The smallest range that holds both.
Range merge(const Range& left, const Range& right);
Range intersect(const Range& left, const Range& right);
/// These two raise 22000 if the result would have a gap.
Range unite(const Range& left, const Range& right);
Range subtract(const Range& left, const Range& right);

}  // namespace pgwisp::range_algebra
