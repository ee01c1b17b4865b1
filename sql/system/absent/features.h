#pragma once

/// This folder holds the answers that are true only while a feature is missing: the constants below, the functions
/// of functions.cpp and the empty tables of tables.cpp. Whoever adds a feature takes its entries out of all three.
namespace pgwisp::absent {

/// Without policies. For the same reason, sql/syntax reads DISABLE and NO FORCE ROW LEVEL SECURITY as no action.
inline constexpr bool has_row_security = false;
inline constexpr bool forces_row_security = false;

}  // namespace pgwisp::absent
