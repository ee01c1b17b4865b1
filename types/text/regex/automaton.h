#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "types/text/regex/program.h"

namespace pgwisp::regex {

/// A flag for each byte offset of a subject, and for its end.
using Places = std::vector<bool>;

struct Subject {
  std::string_view text;
  /// Tells this subject from earlier ones.
  std::uint64_t number = 0;
};

/// Whether matches begin only where the scan does, or anywhere along it.
enum class Anchoring : std::uint8_t { anchored, floating };

/// Runs a program as a deterministic automaton, whose states are made when a text first reaches them. A known step
/// is one look-up, and a new one takes at worst the program's size, so a scan is linear in the text.
/// It makes one scan at a time, and stays usable after an exception.
class Automaton {
 public:
  Automaton(const Node& node, Direction direction, Anchoring anchoring, Alphabet alphabet);

  /// Before a scan, the owner says where each of these finds its pattern.
  const std::vector<const Node*>& lookarounds() const { return program_.lookarounds; }
  void set_lookaround(std::size_t number, const Places& found) { found_[number] = &found; }

  void start(const Subject& subject, std::size_t from, std::size_t limit);
  /// The next place, up to the limit, at which a match is complete.
  std::optional<std::size_t> next();

  /// Roughly, in bytes.
  std::size_t footprint() const;

 private:
  /// A state's offset in `table_`, with these flags in its low bits.
  using Step = std::uint32_t;
  static constexpr Step unknown = 1;
  /// A match was complete before the character was read.
  static constexpr Step matched = 2;
  static constexpr Step dead = 4;
  static constexpr std::size_t row_size = 128;
  static constexpr Step flags = row_size - 1;

  /// The `Side` that was read last, and then in order the instructions that wait for the next character.
  using State = std::u32string;

  void skip_known_steps();
  bool passes_checkpoint();
  void finish();
  void set_checkpoint();
  Side side_of(char32_t character) const;
  Step step(char32_t character);
  Step explore(char32_t character);
  Step intern(const State& state);
  void forget_states();

  Program program_;
  Direction direction_;
  Anchoring anchoring_;
  Alphabet alphabet_;
  std::vector<const Places*> found_;

  std::unordered_map<State, Step> numbers_;
  std::vector<const State*> states_;
  std::size_t states_size_ = 0;
  std::array<Step, side_count> first_states_{unknown, unknown, unknown, unknown};
  /// A row for each state, with its steps on ASCII characters where no lookaround finds its pattern.
  std::vector<Step> table_;
  std::unordered_map<std::uint64_t, Step> other_steps_;

  /// Scratch for `explore`, in which an instruction has been visited if its stamp is the latest.
  std::vector<std::uint64_t> stamps_;
  std::uint64_t latest_stamp_ = 0;
  State pending_;
  State reached_;

  Subject subject_;
  std::size_t position_ = 0;
  std::size_t limit_ = 0;
  std::size_t checkpoint_ = 0;
  Step state_ = 0;
  bool is_finished_ = true;
  /// The checkpoints, each with its state, that were passed since the latest match; and those from which earlier scans
  /// found none. Without them, a scan for each of many matches could read the rest of the text in vain.
  std::vector<std::uint64_t> passed_;
  std::unordered_set<std::uint64_t> fruitless_;
};

}  // namespace pgwisp::regex
