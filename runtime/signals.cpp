#include "runtime/signals.h"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

namespace pgwisp {

int open_signals(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : numbers) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

std::optional<ReceivedSignal> take_signal(int descriptor) {
  signalfd_siginfo signal{};
  if (read(descriptor, &signal, sizeof signal) != sizeof signal) return std::nullopt;
  return ReceivedSignal{static_cast<int>(signal.ssi_signo), signal.ssi_code == SI_KERNEL};
}

}  // namespace pgwisp
