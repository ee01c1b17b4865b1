#pragma once

#include <string>
#include <string_view>

namespace pgwisp {

/// `algorithm` is md5, sha1, sha224, sha256, sha384 or sha512; another raises 22023.
std::string digest_of(std::string_view algorithm, std::string_view data);

}  // namespace pgwisp
