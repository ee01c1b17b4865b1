#pragma once

#include "server/init/script_list.h"

namespace pgwisp {
class Fiber;
class Instance;
}  // namespace pgwisp

namespace pgwisp::server {

class Findings;
struct Options;

/// Runs one file, and those that it includes, as the superuser in a session of its own. The path `-` is standard
/// input. A failure throws a message that names its file and line; but with `findings`, that of a statement or a
/// command goes there instead, and undoes nothing else.
void run_script(const ScriptFile& file, Instance& instance, Fiber& fiber, const Options& options, Findings* findings);

}  // namespace pgwisp::server
