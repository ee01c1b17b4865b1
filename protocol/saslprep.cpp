#include "protocol/saslprep.h"

#include <unicode/usprep.h>
#include <unicode/ustring.h>

#include <algorithm>

namespace pgwisp::protocol {
namespace {

/// Runs an ICU function once for the size of its result, and once for the result.
template <class String, class Produce>
String collect(UErrorCode& status, const Produce& produce) {
  if (U_FAILURE(status)) return {};
  String result(static_cast<std::size_t>(produce(nullptr, 0)), 0);
  if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
  produce(result.data(), static_cast<int>(result.size()));
  return result;
}

}  // namespace

std::string saslprep(std::string_view password) {
  if (std::ranges::all_of(password, [](unsigned char c) { return c < 0x80; })) return std::string(password);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUStringPrepProfilePointer profile(usprep_openByType(USPREP_RFC4013_SASLPREP, &status));
  const auto wide = collect<std::u16string>(status, [&](char16_t* out, int room) {
    int size = 0;
    u_strFromUTF8(out, room, &size, password.data(), static_cast<int>(password.size()), &status);
    return size;
  });
  const auto prepared = collect<std::u16string>(status, [&](char16_t* out, int room) {
    return usprep_prepare(profile.getAlias(), wide.data(), static_cast<int>(wide.size()), out, room, USPREP_DEFAULT,
                          nullptr, &status);
  });
  const auto narrow = collect<std::string>(status, [&](char* out, int room) {
    int size = 0;
    u_strToUTF8(out, room, &size, prepared.data(), static_cast<int>(prepared.size()), &status);
    return size;
  });
  return U_FAILURE(status) || narrow.empty() ? std::string(password) : narrow;
}

}  // namespace pgwisp::protocol
