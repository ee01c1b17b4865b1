#include "client/url.h"

#include <gtest/gtest.h>

#include "client/error.h"

namespace pgwisp::client {
namespace {

TEST(Url, ReadsEveryPart) {
  const Url url = Url::parse("postgres://a%40b:p%3A%2Fw@[::1]:6000/app~one?application_name=x%20y&sslmode=prefer");
  EXPECT_EQ(url.host, "::1");
  EXPECT_EQ(url.port, 6000);
  EXPECT_EQ(url.password, "p:/w");
  EXPECT_EQ(url.parameters,
            (std::map<std::string, std::string>{
                {"user", "a@b"}, {"database", "app~one"}, {"application_name", "x y"}, {"client_encoding", "UTF8"}}));
}

TEST(Url, HasDefaultsAndNamesSocketFolders) {
  EXPECT_EQ(Url::parse("postgresql://").port, 5432);
  EXPECT_EQ(Url::parse("postgresql://%2Ftmp/app").host, "/tmp");
  EXPECT_EQ(Url::parse("postgresql:///app?host=/tmp").host, "/tmp");
}

TEST(Url, RefusesWhatItCannotHonour) {
  for (const char* text : {"mysql://h", "postgres://h:0", "postgres://h:5x", "postgres://[::1", "postgres://h/%4",
                           "postgres://h/%00", "postgres://h?=1", "postgres://h?sslmode=require"}) {
    EXPECT_THROW(Url::parse(text), Error) << text;
  }
}

}  // namespace
}  // namespace pgwisp::client
