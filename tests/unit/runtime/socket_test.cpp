#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <string>

#include "runtime/fiber_scheduler.h"

namespace pgwisp {
namespace {

/// Two fibers on one thread, at the ends of a connection. The near one starts first.
class SocketTest : public testing::Test {
 protected:
  using Side = std::function<void(Fiber&, Socket&)>;

  static void converse(const Side& near, const Side& far) {
    std::array<int, 2> ends{};
    ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    FiberScheduler scheduler;
    for (const int end : ends) {
      scheduler.spawn([&, end](Fiber& fiber) {
        Socket socket(scheduler.event_loop(), fiber, FileDescriptor(end));
        (end == ends[0] ? near : far)(fiber, socket);
      });
    }
  }

  /// Stops short at the end of the stream.
  static std::string receive(Fiber& fiber, Socket& socket, std::size_t wanted) {
    std::string received;
    std::array<char, 4096> space{};
    while (received.size() < wanted) {
      const std::ptrdiff_t size = socket.read(space);
      if (size == Socket::closed) break;
      if (size == 0) fiber.suspend_until(Deadline::max());
      received.append(space.data(), size);
    }
    return received;
  }

  static void send(Fiber& fiber, Socket& socket, std::string_view bytes) {
    while (!bytes.empty()) {
      const std::ptrdiff_t size = socket.write(bytes, {});
      ASSERT_NE(size, Socket::closed);
      if (size == 0) fiber.suspend_until(Deadline::max());
      bytes.remove_prefix(size);
    }
  }

  static void await_hang_up(Fiber& fiber, const Socket& socket) {
    while (!socket.has_hung_up()) fiber.suspend_until(socket.next_hang_up_check());
  }
};

TEST_F(SocketTest, TheEndOfTheStreamIsFoundBehindAShortRead) {
  converse([](Fiber& fiber, Socket& socket) { EXPECT_EQ(receive(fiber, socket, 100), "lastwords"); },
           [](Fiber&, Socket& socket) { EXPECT_EQ(socket.write("last", "words"), 9); });
}

TEST_F(SocketTest, RoundTripsGoOnAfterWritesHadToWait) {
  const std::string large(4 << 20, 'x');
  converse(
      [&](Fiber& fiber, Socket& socket) {
        for (int turn = 0; turn < 3; ++turn) {
          send(fiber, socket, large);
          EXPECT_EQ(receive(fiber, socket, 2), "ok");
        }
      },
      [&](Fiber& fiber, Socket& socket) {
        for (int turn = 0; turn < 3; ++turn) {
          EXPECT_EQ(receive(fiber, socket, large.size()).size(), large.size());
          send(fiber, socket, "ok");
        }
      });
}

TEST_F(SocketTest, AHangUpIsSeenBehindUnreadInput) {
  converse(
      [](Fiber& fiber, Socket& socket) {
        EXPECT_FALSE(socket.has_hung_up());
        send(fiber, socket, "go");
        await_hang_up(fiber, socket);
        EXPECT_EQ(receive(fiber, socket, 100), "unread");
      },
      [](Fiber& fiber, Socket& socket) {
        EXPECT_EQ(receive(fiber, socket, 2), "go");
        send(fiber, socket, "unread");
        sleep_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(5));
      });
}

TEST_F(SocketTest, AWaitMayOutliveItsSocket) {
  converse(
      [](Fiber&, Socket& socket) {
        std::array<char, 1> space{};
        EXPECT_EQ(socket.read(space), 0);
      },
      [](Fiber& fiber, Socket& socket) {
        await_hang_up(fiber, socket);
        EXPECT_EQ(socket.write("late", {}), Socket::closed);
      });
}

}  // namespace
}  // namespace pgwisp
