#include "protocol/scram.h"

#include <gtest/gtest.h>

#include "base/sql_error.h"
#include "protocol/crypto.h"
#include "protocol/password.h"
#include "protocol/saslprep.h"

namespace pgwisp::protocol {
namespace {

/// The server of the example in RFC 7677.
ScramServer example_server(std::string certificate_hash = "") {
  return {ScramVerifier::derive("pencil", *decode_base64("W22ZaJ0SNY7soEsUEjb6gQ=="), 4096),
          std::move(certificate_hash), "%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0"};
}

TEST(Scram, BothSidesReproduceTheExampleOfTheStandard) {
  ScramServer server = example_server();
  ScramClient client("pencil", "rOprNGfwEbeRWgbNEkqO", "user");
  const std::string proof = client.final_message(server.challenge(scram_mechanism, client.first_message()));
  EXPECT_TRUE(proof.ends_with(",p=dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ="));
  const std::optional<std::string> signature = server.conclude(proof);
  ASSERT_EQ(signature, "v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=");
  EXPECT_TRUE(client.accepts(*signature));
  EXPECT_FALSE(client.accepts("v=" + encode_base64(std::string(32, 'x'))));
}

TEST(Scram, RefusesAWrongPassword) {
  ScramServer server = example_server();
  ScramClient client("pen", "nonce");
  EXPECT_FALSE(server.conclude(client.final_message(server.challenge(scram_mechanism, client.first_message()))));
}

TEST(Scram, RefusesMalformedMessagesAndDowngrades) {
  for (const char* first : {"", "n", "n,,", "n,,n=", "x,,n=,r=a", "n,a=b,n=,r=a", "n,,n=,r=\1", "y,,n=,r=a",
                            "p=tls-server-end-point,,n=,r=a"}) {
    EXPECT_THROW(example_server("hash").challenge(scram_mechanism, first), SqlError) << first;
  }
  EXPECT_THROW(example_server("hash").challenge(scram_plus_mechanism, "n,,n=,r=a"), SqlError);
  EXPECT_THROW(example_server().challenge(scram_plus_mechanism, "p=tls-server-end-point,,n=,r=a"), SqlError);
}

TEST(Scram, RefusesAProofThatIsBoundToAnotherChannel) {
  ScramServer server = example_server("hash");
  ScramClient client("pencil", "a");
  const std::string challenge = server.challenge(scram_plus_mechanism, "p=tls-server-end-point,,n=,r=a");
  EXPECT_THROW(server.conclude(client.final_message(challenge)), SqlError);
}

TEST(Password, VerifiersAreRecognisedAndChecked) {
  const std::string scram = make_scram_verifier("secret");
  const std::string md5 = make_md5_verifier("a", "bc");
  EXPECT_EQ(md5, "md5900150983cd24fb0d6963f7d28e17f72");
  EXPECT_EQ(password_form(scram), PasswordForm::scram);
  EXPECT_EQ(password_form(md5), PasswordForm::md5);
  EXPECT_EQ(password_form(scram.substr(0, scram.size() - 4)), PasswordForm::plain);
  EXPECT_TRUE(password_matches(scram, "secret", "ann"));
  EXPECT_FALSE(password_matches(scram, "Secret", "ann"));
  EXPECT_TRUE(password_matches(md5, "a", "bc"));
  EXPECT_FALSE(password_matches(md5, md5, "bc"));
}

TEST(Password, IsNormalisedWhereThatIsPossible) {
  EXPECT_EQ(saslprep("I\u00ADX"), "IX");
  EXPECT_EQ(saslprep("\u2168"), "IX");
  EXPECT_EQ(saslprep("\u2168\x07"), "\u2168\x07");
  EXPECT_EQ(saslprep("\xff"), "\xff");
  EXPECT_EQ(saslprep("a\u0340"), "a\u0340");
}

}  // namespace
}  // namespace pgwisp::protocol
