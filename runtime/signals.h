#pragma once

#include <initializer_list>
#include <optional>

/// Signals as input on a descriptor. Unlike Asio's signal set, that tells where each one came from.
namespace pgwisp {

struct ReceivedSignal {
  int number;
  /// Then it has gone to the whole process group.
  bool is_from_terminal;
};

/// Blocks the signals in this thread and in those that it starts. The caller owns the descriptor, which is readable
/// while one of them is pending.
int open_signals(std::initializer_list<int> numbers);
/// None if none is pending.
std::optional<ReceivedSignal> take_signal(int descriptor);

}  // namespace pgwisp
