#pragma once

#include <optional>
#include <string>

#include "saved/file/frames.h"
#include "saved/load.h"

namespace pgwisp::server {

struct Options;

/// The file of `--load`. Errors name it and the cause.
class StateToLoad {
 public:
  /// Gives the options the file's superuser and database, unless they name their own.
  explicit StateToLoad(Options& options);

  /// `verifier`, unless it is empty, becomes the password of the options' user.
  void load_into(Instance& instance, const std::string& verifier);

 private:
  const Options& options_;
  std::optional<saved::MappedFile> file_;
  std::optional<saved::State> state_;
};

/// Throws now what `--save` or `--save-on-failure` would find wrong with its path only after all the work.
void require_saving_possible(const Options& options);

enum class Ending : std::uint8_t { interrupted, clean, failed };

/// Writes the file, if any, that the options name for this ending, once the sessions have been told to end. Returns
/// false, having said why, if it could not.
bool save_state(Instance& instance, const Options& options, Ending ending, bool have_sessions_ended);

}  // namespace pgwisp::server
