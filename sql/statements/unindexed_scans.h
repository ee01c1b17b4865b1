#pragma once

#include <string>
#include <vector>

namespace pgwisp {

class Portal;
class RunContext;

/// The names of the tables that a portal's query would read whole even with `enable_seqscan` off, however large they
/// grew. It compiles the query again, so call it before the portal runs.
std::vector<std::string> unindexed_tables(const Portal& portal, RunContext& session);

}  // namespace pgwisp
