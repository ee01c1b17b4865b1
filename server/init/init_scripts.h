#pragma once

namespace pgwisp {
class Fiber;
class Instance;
}  // namespace pgwisp

namespace pgwisp::server {

struct Options;

/// Runs the files of `--init`. The first failure throws a message that names its file and line.
/// For `pgwisp check` it goes on instead, prints what has failed, and returns false if anything has.
bool run_init_scripts(Instance& instance, Fiber& fiber, const Options& options);

}  // namespace pgwisp::server
