#include "types/text/regex/automaton.h"

#include <algorithm>

#include "conversion/utf8.h"
#include "runtime/interrupts.h"

namespace pgwisp::regex {
namespace {

/// Past this many bytes of states and steps, all are forgotten and made again as needed.
constexpr std::size_t max_states_size = 4 << 20;
constexpr std::size_t map_entry_size = 48;
constexpr std::size_t checkpoint_distance = 128;

// The key of a step that is not in the table is its state's number, its lookarounds and its character.
constexpr int character_bits = 21;
constexpr std::size_t lookaround_bits = 28;

/// No text holds this character, so it stands for the lack of one.
constexpr char32_t edge = 0;

struct Read {
  char32_t character;
  /// On the character's far side.
  std::size_t position;
};

Read read(std::string_view text, std::size_t position, bool forward) {
  if (position == (forward ? text.size() : 0)) return {edge, position};
  const std::size_t begin = forward ? position : utf8::truncate(text, position - 1).size();
  const char* cursor = text.data() + begin;
  const char32_t character = utf8::next(cursor);
  return {character, forward ? static_cast<std::size_t>(cursor - text.data()) : begin};
}

}  // namespace

Automaton::Automaton(const Node& node, Direction direction, Anchoring anchoring, Alphabet alphabet)
    : program_(node, direction),
      direction_(direction),
      anchoring_(anchoring),
      alphabet_(alphabet),
      found_(program_.lookarounds.size()),
      stamps_(program_.instructions.size()) {}

std::size_t Automaton::footprint() const {
  return sizeof(*this) + program_.instructions.size() * (sizeof(Instruction) + sizeof(latest_stamp_)) +
         table_.capacity() * sizeof(Step) + states_size_ +
         (passed_.capacity() + fruitless_.bucket_count()) * map_entry_size;
}

void Automaton::start(const Subject& subject, std::size_t from, std::size_t limit) {
  check_interrupts();
  if (!fruitless_.empty() && (subject.number != subject_.number || limit != limit_)) {
    fruitless_ = std::unordered_set<std::uint64_t>();
  }
  passed_.clear();
  subject_ = subject;
  position_ = from;
  limit_ = limit;
  is_finished_ = false;
  set_checkpoint();
  const Side behind = side_of(read(subject.text, from, direction_ != Direction::forward).character);
  Step& first = first_states_[static_cast<std::size_t>(behind)];
  if (first == unknown) first = intern({static_cast<char32_t>(behind), program_.entry});
  state_ = first;
}

std::optional<std::size_t> Automaton::next() {
  const bool forward = direction_ == Direction::forward;
  while (!is_finished_) {
    if (found_.empty()) skip_known_steps();
    const std::size_t position = position_;
    if (position != limit_ && (forward ? position >= checkpoint_ : position <= checkpoint_)) {
      if (!passes_checkpoint()) finish();
      continue;
    }
    const Read ahead = read(subject_.text, position, forward);
    const Step taken = step(ahead.character);
    state_ = taken & ~flags;
    position_ = ahead.position;
    if ((taken & matched) != 0) passed_.clear();
    if (position == limit_ || (taken & dead) != 0) finish();
    if ((taken & matched) != 0) return position;
  }
  return std::nullopt;
}

/// The inner loop: up to the checkpoint, over ASCII characters whose steps are known and have no flags.
void Automaton::skip_known_steps() {
  const auto* const text = reinterpret_cast<const unsigned char*>(subject_.text.data());
  const Step* const table = table_.data();
  std::size_t state = state_;
  const auto takes = [&](unsigned char byte) {
    const Step known = byte < row_size ? table[state + byte] : unknown;
    if ((known & flags) != 0) return false;
    state = known;
    return true;
  };
  std::size_t position = position_;
  if (direction_ == Direction::forward) {
    while (position < checkpoint_ && takes(text[position])) ++position;
  } else {
    while (position > checkpoint_ && takes(text[position - 1])) --position;
  }
  position_ = position;
  state_ = state;
}

void Automaton::set_checkpoint() {
  const std::size_t offset = position_ % checkpoint_distance;
  if (direction_ == Direction::forward) {
    checkpoint_ = std::min(limit_, position_ - offset + checkpoint_distance);
  } else {
    checkpoint_ = std::max(limit_, position_ - std::min(position_, offset > 0 ? offset : checkpoint_distance));
  }
}

bool Automaton::passes_checkpoint() {
  check_interrupts(checkpoint_distance / 16);
  set_checkpoint();
  if (anchoring_ == Anchoring::floating) return true;
  passed_.push_back(std::uint64_t{position_} << 32 | state_);
  return !fruitless_.contains(passed_.back());
}

void Automaton::finish() {
  is_finished_ = true;
  // A short way is quicker to read again than to remember.
  if (passed_.size() > 1) fruitless_.insert(passed_.begin(), passed_.end());
}

Side Automaton::side_of(char32_t character) const {
  if (!program_.has_constraints) return Side::other;
  if (character == edge) return Side::edge;
  if (character == '\n') return Side::newline;
  return is_word_character(character, alphabet_) ? Side::word : Side::other;
}

Automaton::Step Automaton::step(char32_t character) {
  if (found_.empty() && character < row_size && table_[state_ + character] != unknown) {
    return table_[state_ + character];
  }
  if (states_size_ > max_states_size) forget_states();
  if (found_.size() > lookaround_bits) return explore(character);
  std::uint64_t symbol = character;
  for (std::size_t number = 0; number < found_.size(); ++number) {
    if ((*found_[number])[position_]) symbol |= std::uint64_t{1} << (character_bits + number);
  }
  if (symbol < row_size) {
    if (table_[state_ + symbol] != unknown) return table_[state_ + symbol];
    const Step explored = explore(character);
    return table_[state_ + symbol] = explored;
  }
  const std::uint64_t key = std::uint64_t{state_ / row_size} << (character_bits + lookaround_bits) | symbol;
  if (const auto known = other_steps_.find(key); known != other_steps_.end()) return known->second;
  states_size_ += map_entry_size;
  return other_steps_.emplace(key, explore(character)).first->second;
}

/// Follows the state's instructions as far as they go at this place, and lets those that can take the character.
Automaton::Step Automaton::explore(char32_t character) {
  const State& state = *states_[state_ / row_size];
  const auto behind = static_cast<Side>(state.front());
  const Side ahead = side_of(character);
  const Boundaries here = direction_ == Direction::forward ? between(behind, ahead) : between(ahead, behind);
  pending_.assign(state, 1);
  reached_.assign(1, static_cast<char32_t>(ahead));
  if (anchoring_ == Anchoring::floating) reached_ += static_cast<char32_t>(program_.entry);
  Step outcome = 0;
  int work = 0;
  for (++latest_stamp_; !pending_.empty(); ++work) {
    const char32_t address = pending_.back();
    pending_.pop_back();
    if (std::exchange(stamps_[address], latest_stamp_) == latest_stamp_) continue;
    const Instruction& instruction = program_.instructions[address];
    switch (instruction.kind) {
      case Instruction::accept: outcome |= matched; break;
      case Instruction::character:
        if (instruction.node->characters.contains(character)) reached_ += static_cast<char32_t>(instruction.next);
        break;
      case Instruction::constraint:
        if ((instruction.node->boundaries & here) != 0) pending_ += static_cast<char32_t>(instruction.next);
        break;
      case Instruction::lookaround:
        if ((*found_[instruction.other])[position_] != program_.lookarounds[instruction.other]->negated) {
          pending_ += static_cast<char32_t>(instruction.next);
        }
        break;
      case Instruction::fork: pending_ += {instruction.next, instruction.other}; break;
    }
  }
  check_interrupts(1 + work / 4);
  std::sort(reached_.begin() + 1, reached_.end());
  reached_.erase(std::unique(reached_.begin() + 1, reached_.end()), reached_.end());
  return intern(reached_) | outcome | (reached_.size() == 1 ? dead : 0);
}

Automaton::Step Automaton::intern(const State& state) {
  if (const auto known = numbers_.find(state); known != numbers_.end()) return known->second;
  // In this order, a failed allocation leaves at worst a row that nothing leads to.
  const Step row = states_.size() * row_size;
  table_.resize(row + row_size, unknown);
  states_size_ += row_size * sizeof(Step) + state.size() * sizeof(char32_t) + map_entry_size;
  states_.push_back(nullptr);
  states_.back() = &numbers_.emplace(state, row).first->first;
  return row;
}

/// Keeps only the current one.
void Automaton::forget_states() {
  const State current = *states_[state_ / row_size];
  numbers_.clear();
  states_.clear();
  states_size_ = 0;
  first_states_.fill(unknown);
  table_.clear();
  other_steps_.clear();
  passed_.clear();
  fruitless_.clear();
  state_ = intern(current);
}

}  // namespace pgwisp::regex
