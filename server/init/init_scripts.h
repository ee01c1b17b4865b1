#pragma once

namespace pgwisp {
class Fiber;
class Instance;
}  // namespace pgwisp

namespace pgwisp::server {

struct Options;

/// Runs the files of `--init` as the superuser, each in a session of its own, as psql would. The first failure
/// throws a message that names its file and line.
void run_init_scripts(Instance& instance, Fiber& fiber, const Options& options);

}  // namespace pgwisp::server
