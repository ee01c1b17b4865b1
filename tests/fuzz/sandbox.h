#pragma once

#include <string>
#include <string_view>

namespace pgwisp {
class SessionState;
}

/// A server inside the fuzzer's own process.
namespace pgwisp::fuzz {

/// Aborts with the message unless the condition holds.
void require(bool condition, std::string_view message);

/// A framed message, and a Query.
std::string message(char type, std::string_view body);
std::string query(std::string_view text);
/// The packet that logs in to the database that `converse` prepares.
std::string startup_packet();

/// Sends the bytes over a socket pair to a server with a new copy of the fixture, and checks that the replies are
/// well framed. It hangs up on a server that takes long, which must then let go of the connection.
void converse(std::string_view bytes);

/// A session on the calling thread, inside a transaction in the fixture's database.
SessionState& local_session();

}  // namespace pgwisp::fuzz
