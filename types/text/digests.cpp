// The direct functions need none of OpenSSL's start-up work, and make no allocation.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>
#include <openssl/sha.h>

#include <boost/crc.hpp>

#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/text/binary_text.h"

namespace pgwisp {
namespace {

constexpr std::size_t piece = 16 << 10;

template <class State, auto Start, auto Add, auto Finish, std::size_t Size>
Bytea digest(Arena& arena, Bytea bytes) {
  char* const result = arena.allocate(Size);
  State state;
  Start(&state);
  for (std::size_t done = 0; done < bytes.size(); done += piece) {
    const std::size_t size = std::min(piece, bytes.size() - done);
    check_interrupts(static_cast<int>(size / 64));
    Add(&state, bytes.data() + done, size);
  }
  Finish(reinterpret_cast<unsigned char*>(result), &state);
  return {result, Size};
}

template <class String>
Text md5(Arena& arena, String bytes) {
  return encode_hex(arena, digest<MD5_CTX, MD5_Init, MD5_Update, MD5_Final, MD5_DIGEST_LENGTH>(arena, bytes.view()));
}

template <std::uint32_t Polynomial>
std::int64_t crc32(Bytea bytes) {
  boost::crc_optimal<32, Polynomial, 0xffff'ffff, 0xffff'ffff, true, true> remainder;
  for (std::size_t done = 0; done < bytes.size(); done += piece) {
    const std::size_t size = std::min(piece, bytes.size() - done);
    check_interrupts(static_cast<int>(size / 64));
    remainder.process_bytes(bytes.data() + done, size);
  }
  return remainder.checksum();
}

constexpr auto functions =
    builtins(function<crc32<0x04c1'1db7>>("crc32"), function<crc32<0x1edc'6f41>>("crc32c"), function<md5<Text>>("md5"),
             function<md5<Bytea>>("md5"),
             function<digest<SHA256_CTX, SHA224_Init, SHA224_Update, SHA224_Final, SHA224_DIGEST_LENGTH>>("sha224"),
             function<digest<SHA256_CTX, SHA256_Init, SHA256_Update, SHA256_Final, SHA256_DIGEST_LENGTH>>("sha256"),
             function<digest<SHA512_CTX, SHA384_Init, SHA384_Update, SHA384_Final, SHA384_DIGEST_LENGTH>>("sha384"),
             function<digest<SHA512_CTX, SHA512_Init, SHA512_Update, SHA512_Final, SHA512_DIGEST_LENGTH>>("sha512"));

}  // namespace

extern constinit const Module digest_module{.functions = functions};

}  // namespace pgwisp
