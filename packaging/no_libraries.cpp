// Only for the static program. OpenSSL's configuration may name a provider to load, which would bring in a second C
// library, of whatever version the machine has.
extern "C" void* dlopen(const char* /*file*/, int /*mode*/) { return nullptr; }
