#pragma once

namespace pgwisp::client {

class Transport;
struct Url;

/// Sends the start-up packet, answers the server's requests for a password, and reads up to ReadyForQuery.
void log_in(Transport& transport, const Url& url);

}  // namespace pgwisp::client
